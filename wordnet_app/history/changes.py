"""The one door to the wordnet: whatever is written through an Editor is logged, and so can be reverted."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, TypeVar

from django.contrib.auth.models import User
from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from pipeline.text.normalise import search_key
from wordnet_app.db.pending import Pending, batches
from wordnet_app.history.recall import Recall
from wordnet_app.models import Change, Entry, Lexicon, Project, Sense, Synset, Wordnet
from wordnet_app.models.lexicon import Row

M = TypeVar("M", bound=Model)
WORDNET_MODELS = frozenset({"lexicon", "entry", "sense", "synset", "relation", "senserelation"})


def lock(project: Project) -> None:
    """Make the project's other writers wait for the end of this transaction."""
    Project.objects.select_for_update(no_key=True).values("pk").get(pk=project.pk)


def fields_of(row: Model) -> dict[str, Any]:
    return {
        field.attname: getattr(row, field.attname)
        for field in row._meta.concrete_fields
        if not field.primary_key
    }


class Editor:
    def __init__(self, change: Change) -> None:
        self.change = change
        self.project = change.project
        self.words: set[str] = set()
        self.pending = Pending()

    @cached_property
    def wordnet(self) -> Wordnet:
        return Wordnet.objects.get(
            pk=Project.objects.values("wordnet").filter(pk=self.project.pk)[:1]
        )

    @cached_property
    def lexicon(self) -> Lexicon:
        return self.wordnet.lexicon

    @cached_property
    def recall(self) -> Recall:
        return Recall(self.wordnet.pk)

    @cached_property
    def provenance(self) -> dict[str, str]:
        """The attributes of a new synset, sense or link. A caller may add dc:source."""
        contributor = {"dc:contributor": self.change.user.username} if self.change.user else {}
        return contributor | {"dc:date": timezone.localdate().isoformat()}

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """If the block fails, it alone is taken back, and the change can go on."""
        logged, words = len(self.change.steps), self.words
        self.words = set()
        try:
            with transaction.atomic():
                yield
            words |= self.words
        except Exception:
            del self.change.steps[logged:]
            self.recall.forget()
            raise
        finally:
            self.words = words

    def describe(self, summary: str, *lemmas: str) -> None:
        """Say what was done, and name the words under which the history should find it."""
        self.change.summary = summary
        self.words.update(map(search_key, lemmas))

    def create(self, row: M) -> M:
        """Save a new row. A row of the wordnet gets its key and id here."""
        if isinstance(row, Row):
            self._number(row)
        return self.restore(row)

    def create_all(self, rows: Sequence[Model]) -> None:
        """Rows of one model. Those outside the wordnet get their keys from the database, here in one query."""
        if rows and not isinstance(rows[0], Row):
            for row in type(rows[0])._default_manager.bulk_create(rows, batch_size=1000):
                self._log(row, None, fields_of(row))
        else:
            for row in rows:
                self.create(row)

    def restore(self, row: M) -> M:
        """Save a row under the key and id that it has."""
        if row.pk is None:
            row.save()
        else:
            self.pending.insert(row, fields_of(row))
        self._log(row, None, fields_of(row))
        return row

    def update(self, row: Model, **values: Any) -> None:
        """Give lists and dicts as new objects: one that was altered in place looks unchanged."""
        before = fields_of(row)
        for name, value in values.items():
            setattr(row, name, value)
        if isinstance(row, Entry):
            row.key = search_key(row.lemma)
        if after := {
            name: value for name, value in fields_of(row).items() if value != before[name]
        }:
            self.pending.update(row, after)
            self._log(row, {name: before[name] for name in after}, after)

    def update_all(self, rows: Iterable[Model], **values: Any) -> None:
        for row in rows:
            self.update(row, **values)

    def delete(self, row: Model) -> None:
        self.delete_all([row])

    def delete_all(self, rows: Iterable[Model]) -> None:
        """Rows of one model."""
        rows = list(dict.fromkeys(rows))
        for row in rows:
            self._log(row, fields_of(row), None)
        for keys in batches(row.pk for row in rows):
            type(rows[0])._default_manager.filter(pk__in=keys).delete()

    def _number(self, row: Row) -> None:
        number = self.wordnet.next_number
        self.wordnet.next_number += 1
        row.pk, row.wordnet_id, row.lexicon_id = (
            self.wordnet.key_of(number),
            self.wordnet.pk,
            self.lexicon.pk,
        )
        if isinstance(row, Entry | Sense | Synset):
            row.uid = f"{self.lexicon.uid}-{self.wordnet.id_mark}-{number}"
        if isinstance(row, Entry):
            row.key = search_key(row.lemma)
        if isinstance(row, Synset):
            row.position = number

    def _log(self, row: Model, before: dict[str, Any] | None, after: dict[str, Any] | None) -> None:
        self.change.steps.append([row._meta.model_name, row.pk, before, after])
        if isinstance(row, Row):
            self.recall.notice(row, created=before is None)
        if isinstance(row, Entry):
            self.words.add(row.key)

    def finish(self) -> None:
        if "wordnet" in self.__dict__:
            self.wordnet.save(update_fields=["next_number"])
        if steps := self.change.steps:
            gained: Counter[str] = Counter()
            for model, _key, before, after in steps:
                gained[model] += (before is None) - (after is None)
            self.change.edits_wordnet = not WORDNET_MODELS.isdisjoint(gained)
            self.change.synsets_gained, self.change.senses_gained = (
                gained["synset"],
                gained["sense"],
            )
            self.change.words = "\n".join(["", *sorted(self.words), ""])
            self.change.save()
        else:
            self.change.delete()


@contextmanager
def changing(project: Project, user: User | None, action: str, **evidence: Any) -> Iterator[Editor]:
    """One transaction and one entry in the log. Read what you check inside it: nobody else writes meanwhile."""
    with transaction.atomic():
        lock(project)
        editor = Editor(
            Change.objects.create(project=project, user=user, action=action, evidence=evidence)
        )
        with connection.execute_wrapper(editor.pending):
            yield editor
            editor.finish()
