"""What the change log says about a wordnet as a whole: whether it has changed, and what it was when imported."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db.models import JSONField

from wordnet_app.models import Change, Wordnet
from wordnet_app.models.lexicon import NUMBER_BITS
from wordnet_app.services.loading import stored_rows
from wordnet_app.services.storing import COLUMNS, dumps

Fields = dict[str, Any]
ROW_MODELS = {model._meta.model_name for model in COLUMNS}


class Past:
    def __init__(self, wordnet: Wordnet) -> None:
        self.wordnet = wordnet
        self.edits = 0  # undone ones too, so that a number never comes twice
        self.changed = False  # since it was imported, or since its owner last set its version
        self.original: dict[str, dict[int, Fields | None]] = defaultdict(dict)  # model, key -> the fields that were
        self.regrouped: set[int] = set()  # synsets that have gained or lost a sense
        self.removed: set[str] = set()  # ids of senses
        lexicons = set(wordnet.lexicons.values_list("pk", flat=True))
        changes = Change.objects.filter(project=wordnet.project_id, edits_wordnet=True).order_by("pk")
        for steps, reverts, reverted_by in changes.values_list("steps", "reverts", "reverted_by"):
            own = [
                (model, key, before, after)
                for model, key, before, after in steps
                if (key >> NUMBER_BITS == wordnet.pk if model in ROW_MODELS else model == "lexicon" and key in lexicons)
            ]
            self.edits += bool(own)
            for step in own:
                self._rewind(*step[:3])
                if not reverts and not reverted_by:
                    self._count(*step)

    def _rewind(self, model: str, key: int, before: Fields | None) -> None:
        earlier = self.original[model].setdefault(key, before)
        if earlier is not None and before:
            self.original[model][key] = before | earlier

    def _count(self, model: str, key: int, before: Fields | None, after: Fields | None) -> None:
        self.changed = not (model == "lexicon" and "version" in (after or {}))
        if model == "sense":
            self.regrouped |= {fields["synset_id"] for fields in (before, after) if fields and "synset_id" in fields}
            if before and after is None:
                self.removed.add(before["uid"])

    def version_of(self, version: str) -> str:
        """The same for two exports only if they hold the same, even if they come from two projects."""
        return f"{version}+{self.wordnet.id_mark}.{self.edits}" if self.changed else version

    def original_rows(self, model: Any, wordnet: Wordnet, *columns: str) -> Iterator[tuple[Any, ...]]:
        """The rows as they were imported. The first column must be the key."""
        rows = {row[0]: row for row in stored_rows(model, wordnet, *columns)}
        as_text = {field.attname for field in model._meta.fields if isinstance(field, JSONField)}
        for key, fields in self.original[model._meta.model_name].items():
            now = dict(zip(columns, rows.pop(key, (key,)), strict=False))
            was = now | {name: dumps(value) if name in as_text else value for name, value in (fields or {}).items()}
            if fields is not None and was.keys() >= set(columns):  # a borrowed link may have gone with its pivot
                rows[key] = tuple(was[column] for column in columns)
        return (rows[key] for key in sorted(rows))
