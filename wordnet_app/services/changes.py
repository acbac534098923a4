"""The one door to the wordnet: whatever is written through an Editor is logged, and so can be reverted."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, TypeVar

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Model
from django.utils import timezone

from pipeline.text.normalise import search_key
from wordnet_app.models import Change, Entry, Lexicon, Project, Sense, Synset, Wordnet
from wordnet_app.models.lexicon import Row

M = TypeVar("M", bound=Model)
KEYS_A_QUERY = 5000
WORDNET_MODELS = frozenset({"lexicon", "entry", "sense", "synset", "relation", "senserelation"})


def batches(keys: Iterable[Any]) -> Iterator[list[Any]]:
    """A query can name only so many values."""
    keys = list(keys)
    return (keys[start : start + KEYS_A_QUERY] for start in range(0, len(keys), KEYS_A_QUERY))


def lock(project: Project) -> None:
    """Make the project's other writers wait for the end of this transaction."""
    Project.objects.select_for_update(no_key=True).values("pk").get(pk=project.pk)


def fields_of(row: Model) -> dict[str, Any]:
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields if not field.primary_key}


class Editor:
    def __init__(self, change: Change) -> None:
        self.change = change
        self.project = change.project
        self.words: set[str] = set()

    @cached_property
    def wordnet(self) -> Wordnet:
        return Wordnet.objects.get(pk=Project.objects.values("wordnet").filter(pk=self.project.pk)[:1])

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
        """If the block fails, it alone is taken back, and the change can go on."""
        logged, words = len(self.change.steps), self.words
        self.words = set()
        try:
            with transaction.atomic():
                yield
            words |= self.words
        except Exception:
            del self.change.steps[logged:]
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
        """As `create`, in one query, for rows of one model."""
        for row in rows:
            if isinstance(row, Row):
                self._number(row)
        self.restore_all(rows)

    def restore(self, row: M) -> M:
        """Save a row under the key and id that it has."""
        row.save(force_insert=True)
        self._log(row, None, fields_of(row))
        return row

    def restore_all(self, rows: Sequence[Model]) -> None:
        if rows:
            type(rows[0])._default_manager.bulk_create(rows, batch_size=1000)
        for row in rows:
            self._log(row, None, fields_of(row))

    def update(self, row: Model, **values: Any) -> None:
        """Give lists and dicts as new objects: one that was altered in place looks unchanged."""
        if after := self._set(row, values):
            row.save(update_fields=after)

    def update_all(self, rows: Iterable[Model], **values: Any) -> None:
        """Give the same values to rows of one model."""
        changed = [row for row in rows if self._set(row, values)]
        if changed and isinstance(changed[0], Entry):
            values["key"] = changed[0].key
        for keys in batches(row.pk for row in changed):
            type(changed[0])._default_manager.filter(pk__in=keys).update(**values)

    def delete(self, row: Model) -> None:
        self.delete_all([row])

    def delete_all(self, rows: Iterable[Model]) -> None:
        """Rows of one model."""
        rows = list(dict.fromkeys(rows))
        for row in rows:
            self._log(row, fields_of(row), None)
        for keys in batches(row.pk for row in rows):
            type(rows[0])._default_manager.filter(pk__in=keys).delete()

    def _set(self, row: Model, values: dict[str, Any]) -> dict[str, Any]:
        before = fields_of(row)
        for name, value in values.items():
            setattr(row, name, value)
        if isinstance(row, Entry):
            row.key = search_key(row.lemma)
        if after := {name: value for name, value in fields_of(row).items() if value != before[name]}:
            self._log(row, {name: before[name] for name in after}, after)
        return after

    def _number(self, row: Row) -> None:
        number = self.wordnet.next_number
        self.wordnet.next_number += 1
        row.pk, row.wordnet, row.lexicon = self.wordnet.key_of(number), self.wordnet, self.lexicon
        if isinstance(row, Entry | Sense | Synset):
            row.uid = f"{self.lexicon.uid}-{self.wordnet.id_mark}-{number}"
        if isinstance(row, Entry):
            row.key = search_key(row.lemma)
        if isinstance(row, Synset):
            row.position = number

    def _log(self, row: Model, before: dict[str, Any] | None, after: dict[str, Any] | None) -> None:
        self.change.steps.append([row._meta.model_name, row.pk, before, after])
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
            self.change.synsets_gained, self.change.senses_gained = gained["synset"], gained["sense"]
            self.change.words = "\n".join(["", *sorted(self.words), ""])
            self.change.save()
        else:
            self.change.delete()


@contextmanager
def changing(project: Project, user: User | None, action: str, **evidence: Any) -> Iterator[Editor]:
    """One transaction and one entry in the log. Read what you check inside it: nobody else writes meanwhile."""
    with transaction.atomic():
        lock(project)
        editor = Editor(Change.objects.create(project=project, user=user, action=action, evidence=evidence))
        yield editor
        editor.finish()
