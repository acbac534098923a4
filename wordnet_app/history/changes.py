"""The one door to the wordnet: what is written through an Editor is logged, and can be undone."""

import secrets
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from types import SimpleNamespace
from typing import Any, TypeVar

from django.apps import apps
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F, Model
from django.utils import timezone
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.text.normalise import search_key
from wordnet_app.db import bulk
from wordnet_app.db.pieces import pieces
from wordnet_app.models import Change, Entry, Lexicon, Project, Sense, Synset, Wordnet
from wordnet_app.models.lexicon import Row
from wordnet_app.models.storable import storable

M = TypeVar("M", bound=Model)
R = TypeVar("R", bound=Row)
Fields = dict[str, Any]
Step = list[Any]  # [model, key, fields before, fields after], as the log has them
WORDNET_MODELS = frozenset({"lexicon", "entry", "sense", "synset", "relation", "senserelation"})
# Each is called at the end of every change, to keep what it holds true to the wordnet.
FOLLOWERS = ("wordnet_app.wordnet.pivots.follow_undo", "wordnet_app.review.following.follow")


def lock(project: Project) -> None:
    """Make the project's other writers wait for the end of this transaction."""
    found = Project.objects.whole().filter(pk=project.pk)
    if not found.select_for_update(no_key=True).values("pk"):
        raise InputError(_("This project has been deleted."))


def next_revision(project: Project) -> None:
    """Outdate all that is cached of the wordnet. Call it in the transaction that alters it."""
    Project.objects.filter(pk=project.pk).update(revision=F("revision") + 1)
    project.refresh_from_db(fields=["revision"])


def fields_of(row: Model) -> Fields:
    return {
        field.attname: getattr(row, field.attname)
        for field in row._meta.concrete_fields
        if not field.primary_key
    }


def step_of(row: Model, before: Fields | None, after: Fields | None) -> Step:
    return [row._meta.model_name, row.pk, before, after]


class Editor:
    """Each method has written when it returns. Those ending in `_all` take a few statements."""

    def __init__(self, change: Change) -> None:
        self.change = change
        self.project = change.project
        self.words: set[str] = set()
        self._updated: list[tuple[Model, Fields]] = []  # each with its fields before

    @cached_property
    def wordnet(self) -> Wordnet:
        current = Project.objects.filter(pk=self.project.pk).values("wordnet")
        return Wordnet.objects.get(pk=current[:1])

    @cached_property
    def lexicon(self) -> Lexicon:
        return self.wordnet.lexicon

    @cached_property
    def provenance(self) -> dict[str, str]:
        """The attributes of a new synset, sense or link. A caller may add dc:source."""
        contributor = {"dc:contributor": self.change.user.username} if self.change.user else {}
        return contributor | {"dc:date": timezone.localdate().isoformat()}

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """If the block fails, it alone is taken back, in memory too, and the change can go on."""
        logged, updated = len(self.change.steps), len(self._updated)
        summary, number = self.change.summary, self.wordnet.next_number
        earlier_words, self.words = self.words, set()
        try:
            with transaction.atomic():
                yield
            earlier_words |= self.words
        except Exception:
            del self.change.steps[logged:]
            while len(self._updated) > updated:
                _assign(*self._updated.pop())
            self.change.summary, self.wordnet.next_number = summary, number
            raise
        finally:
            self.words = earlier_words

    def describe(self, summary: str, *lemmas: str) -> None:
        """Say what was done, and name the words under which the history should find it."""
        self.change.summary = storable(summary)
        self.words.update(map(search_key, storable(lemmas)))

    def number(self, row: R) -> R:
        """Give a new row of the wordnet its key and id, so that others can point to it unsaved."""
        number = self.wordnet.next_number
        self.wordnet.next_number += 1
        row.pk = self.wordnet.key_of(number)
        row.wordnet_id = self.wordnet.pk
        row.lexicon_id = self.lexicon.pk
        if isinstance(row, Entry | Sense | Synset):
            row.uid = f"{self.lexicon.uid}-{self.wordnet.id_mark}-{number}"
        if isinstance(row, Entry):
            row.key = search_key(row.lemma)
        if isinstance(row, Synset):
            row.position = number
        return row

    def create(self, row: M) -> M:
        self.create_all([row])
        return row

    def create_all(self, rows: Iterable[Model]) -> None:
        """Save new rows, of any models. A row that has a key keeps it, and its id."""
        rows = list(rows)
        for row in rows:
            if isinstance(row, Row) and row.pk is None:
                self.number(row)
        for model, alike in _by_model(rows).items():
            model._default_manager.bulk_create(alike, batch_size=bulk.ROWS_A_STATEMENT)
        for row in rows:
            self._log(row, None, fields_of(row))

    def update(self, row: Model, **values: Any) -> None:
        """Give lists and dicts as new objects: one that was altered in place looks unchanged."""
        self.update_each([(row, values)])

    def update_all(self, rows: Iterable[Model], **values: Any) -> None:
        self.update_each((row, values) for row in rows)

    def update_each(self, updates: Iterable[tuple[Model, Fields]]) -> None:
        """Give each row values of its own."""
        alike: dict[tuple[type[Model], tuple[str, ...]], list[Model]] = defaultdict(list)
        for row, values in updates:
            old = fields_of(row)
            _assign(row, values)
            if isinstance(row, Entry):
                row.key = search_key(row.lemma)
            after = {name: value for name, value in fields_of(row).items() if value != old[name]}
            if after:
                before = {name: old[name] for name in after}
                alike[type(row), tuple(after)].append(row)
                self._updated.append((row, before))
                self._log(row, before, after)
        for (model, names), rows in alike.items():
            bulk.update(model, names, rows)

    def carry_out(self, steps: list[Step]) -> None:
        """At most one for each row. Only a row of the wordnet is created with the key given."""
        alike = defaultdict(list)
        for step in steps:
            name, _key, before, after = step
            alike[name, before is None, None if after is None else tuple(after)].append(step)
        for (name, is_new, fields), some in alike.items():
            model: Any = apps.get_model("wordnet_app", name)
            if fields is None:
                for keys in pieces(key for _name, key, *_fields in some):
                    self.delete_all(model.objects.filter(pk__in=keys))
            elif is_new and not issubclass(model, Row):
                self.create_all(model(**after) for *_row, after in some)
            else:
                # Model objects would take several times as long as the writing does.
                rows: list[Any] = [
                    SimpleNamespace(pk=key, **after) for _name, key, _old, after in some
                ]
                write = bulk.create if is_new else bulk.update
                write(model, fields, rows)
                self.change.steps += some
                if model is Entry:
                    self.words.update(row.key for row in rows if is_new)

    def delete(self, row: Model) -> None:
        self.delete_all([row])

    def delete_all(self, rows: Iterable[Model]) -> None:
        rows = list(dict.fromkeys(rows))
        for row in rows:
            self._log(row, fields_of(row), None)
        for model, alike in _by_model(rows).items():
            for keys in pieces(row.pk for row in alike):
                model._default_manager.filter(pk__in=keys).delete()

    def _log(self, row: Model, before: Fields | None, after: Fields | None) -> None:
        self.change.steps.append(step_of(row, before, after))
        if isinstance(row, Entry):
            self.words.add(row.key)

    def finish(self) -> None:
        change = self.change
        if not change.steps:
            change.delete()
            return
        gained: Counter[str] = Counter()
        for model, _key, before, after in change.steps:
            gained[model] += (before is None) - (after is None)
        change.edits_wordnet = not WORDNET_MODELS.isdisjoint(gained)
        change.stamp = secrets.token_hex(3)
        change.synsets_gained = gained["synset"]
        change.senses_gained = gained["sense"]
        change.words = "\n".join(["", *sorted(self.words), ""])
        change.save()
        if change.edits_wordnet:
            self.wordnet.save(update_fields=["next_number"])
            next_revision(self.project)


def _assign(row: Model, values: Fields) -> None:
    for name, value in values.items():
        setattr(row, name, value)


def _by_model(rows: Iterable[Model]) -> dict[type[Model], list[Model]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[type(row)].append(row)
    return grouped


@contextmanager
def changing(project: Project, user: User | None, action: str, **evidence: Any) -> Iterator[Editor]:
    """One transaction and one entry in the log.

    Read what you check inside it: nobody else writes meanwhile.
    """
    with transaction.atomic():
        lock(project)
        evidence = storable(evidence)
        change = Change.objects.create(project=project, user=user, action=action, evidence=evidence)
        editor = Editor(change)
        yield editor
        if change.steps:
            for follower in FOLLOWERS:
                import_string(follower)(editor)
        editor.finish()
