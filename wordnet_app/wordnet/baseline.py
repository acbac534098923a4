"""What the change log says of a wordnet: whether it has changed, and what it was when imported."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db.models import JSONField

from wordnet_app.models import Change, Sense, Wordnet
from wordnet_app.models.change import Update
from wordnet_app.models.lexicon import NUMBER_BITS
from wordnet_app.wordnet.loading import stored_rows
from wordnet_app.wordnet.rows import COLUMNS, dumps

Fields = dict[str, Any]
ROW_MODELS = {model._meta.model_name for model in COLUMNS}


class Baseline:
    """The wordnet as imported, or as in the last release that it was updated from.

    If `exported_as` is the version of one of its own exports, it is the wordnet as it was then.
    """

    def __init__(self, wordnet: Wordnet, exported_as: str = "") -> None:
        self.wordnet = wordnet
        self.edits = 0  # undone ones too, so that a number never comes twice
        self.mark = ""  # of the last of them
        self.standing = 0  # edits of its words and synsets that have not been undone
        # The changes made or undone since the import, or since an owner set the version.
        self.unreleased: set[int] = set()
        # By model and key, the fields as they were; None for a row that was not there.
        self.original: dict[str, dict[int, Fields | None]] = defaultdict(dict)
        self.regrouped: set[int] = set()  # synsets whose senses have changed
        self.removed: set[str] = set()  # ids of senses
        self.lexicons = set(wordnet.lexicons.values_list("pk", flat=True))
        changes = Change.objects.filter(project=wordnet.project_id, edits_wordnet=True)
        updates = Update.objects.filter(change__in=changes.standing(), baseline__isnull=False)
        releases: dict[int, Any] = dict(updates.values_list("change", "baseline"))
        export_is_found = False
        log = changes.order_by("pk").values_list("pk", "stamp", "steps", "reverts", "reverted_by")
        for key, stamp, steps, reverts, reverted_by in log.iterator():
            own = [step for step in steps if self._concerns(*step[:2])]
            if not own:
                continue
            self.edits += 1
            self.mark = f"{wordnet.id_mark}.{self.edits}.{stamp}".rstrip(".")
            if key in releases and not export_is_found:
                self._start_from(releases[key], key)
            else:
                self.unreleased ^= {reverts or key}
                for model, row, before, _after in own:
                    self._rewind(model, row, before)
            if not reverts and not reverted_by:
                self.standing += any(model != "lexicon" for model, *_ in own)
                for step in () if key in releases else own:
                    self._note_standing(*step)
            if stamp and self.mark in exported_as.split("+")[1:]:
                self.original.clear()
                export_is_found = True

    def _start_from(self, release: Fields, change: int) -> None:
        """`release` is an Update's baseline. The update left all orders and references true."""
        lexicon = min(self.lexicons)
        self.original.clear()
        self.original["lexicon"][lexicon] = release["lexicon"]
        for model, number, fields in release["rows"]:
            for name, value in list((fields or {}).items()):
                if name.endswith("_id") and value:
                    fields[name] = self.wordnet.key_of(value)
            owners = {"wordnet_id": self.wordnet.pk, "lexicon_id": lexicon}
            self.original[model][self.wordnet.key_of(number)] = fields and fields | owners
        self.unreleased = {change} if release["rows"] else set()
        self.regrouped.clear()
        self.removed.clear()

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
        return f"{version}+{self.mark}" if self.unreleased else version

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


def former_ids(wordnet: Wordnet) -> dict[str, str]:
    """The ids that updates have replaced, each with the present one."""
    updates = Update.objects.filter(change__in=wordnet.project.changes.standing())
    former: dict[str, tuple[str, int]] = {}
    present: dict[tuple[str, int], str] = {}
    for steps in updates.order_by("change").values_list("change__steps", flat=True):
        for model, key, before, after in steps:
            if before and after and "uid" in after:
                former[before["uid"]] = model, key
                present[model, key] = after["uid"]
    return {id: present[row] for id, row in former.items()}
