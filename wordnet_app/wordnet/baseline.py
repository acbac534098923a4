"""What the change log says of a wordnet: whether it has changed, and what it was when imported."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db.models import JSONField

from wordnet_app.models import Change, Sense, Wordnet
from wordnet_app.models.lexicon import NUMBER_BITS
from wordnet_app.wordnet.loading import stored_rows
from wordnet_app.wordnet.rows import COLUMNS, dumps

Fields = dict[str, Any]
ROW_MODELS = {model._meta.model_name for model in COLUMNS}


class Baseline:
    def __init__(self, wordnet: Wordnet) -> None:
        self.wordnet = wordnet
        self.edits = 0  # undone ones too, so that a number never comes twice
        self.standing = 0  # edits of its words and synsets that have not been undone
        # The changes made or undone since the import, or since an owner set the version.
        self.unreleased: set[int] = set()
        # By model and key, the fields as they were; None for a row that was not there.
        self.original: dict[str, dict[int, Fields | None]] = defaultdict(dict)
        self.regrouped: set[int] = set()  # synsets whose senses have changed
        self.removed: set[str] = set()  # ids of senses
        self.lexicons = set(wordnet.lexicons.values_list("pk", flat=True))
        changes = Change.objects.filter(project=wordnet.project_id, edits_wordnet=True)
        log = changes.order_by("pk").values_list("pk", "steps", "reverts", "reverted_by")
        for key, steps, reverts, reverted_by in log:
            own = [step for step in steps if self._concerns(*step[:2])]
            if not own:
                continue
            self.edits += 1
            self.unreleased ^= {reverts or key}
            for model, row, before, _after in own:
                self._rewind(model, row, before)
            if not reverts and not reverted_by:
                self.standing += any(model != "lexicon" for model, *_ in own)
                for step in own:
                    self._note_standing(*step)

    def _concerns(self, model: str, key: int) -> bool:
        if model == "lexicon":
            return key in self.lexicons
        return model in ROW_MODELS and key >> NUMBER_BITS == self.wordnet.pk

    def _rewind(self, model: str, key: int, before: Fields | None) -> None:
        earlier = self.original[model].setdefault(key, before)
        if earlier is not None and before:
            self.original[model][key] = before | earlier

    def _note_standing(
        self, model: str, key: int, before: Fields | None, after: Fields | None
    ) -> None:
        if model == "lexicon" and "version" in (after or {}):
            self.unreleased.clear()
        elif model == "sense":
            self.regrouped |= {
                fields["synset_id"]
                for fields in (before, after)
                if fields and "synset_id" in fields
            }
            if before and after is None:
                self.removed.add(before["uid"])
            elif before and "entry_id" in before:  # its synset may list its members by entry
                self.regrouped.update(Sense.objects.filter(pk=key).values_list("synset", flat=True))

    def version_of(self, version: str) -> str:
        """The same for two exports only if they hold the same, even from two projects."""
        return f"{version}+{self.wordnet.id_mark}.{self.edits}" if self.unreleased else version

    def original_rows(
        self, model: Any, wordnet: Wordnet, *columns: str
    ) -> Iterator[tuple[Any, ...]]:
        """The rows as they were imported. The first column must be the key."""
        rows = {row[0]: row for row in stored_rows(model, wordnet, *columns)}
        as_text = {field.attname for field in model._meta.fields if isinstance(field, JSONField)}
        for key, fields in self.original[model._meta.model_name].items():
            now = dict(zip(columns, rows.pop(key, (key,)), strict=False))
            was = now | {
                name: dumps(value) if name in as_text else value
                for name, value in (fields or {}).items()
            }
            # A borrowed link may have gone with its pivot.
            if fields is not None and was.keys() >= set(columns):
                rows[key] = tuple(was[column] for column in columns)
        return (rows[key] for key in sorted(rows))
