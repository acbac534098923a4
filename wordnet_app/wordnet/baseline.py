"""What the change log says of a wordnet: whether it has changed, and what it was when imported."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db.models import JSONField, QuerySet

from wordnet_app.models import Change, Sense, Wordnet
from wordnet_app.models.change import UPDATING, Update
from wordnet_app.models.lexicon import NUMBER_BITS
from wordnet_app.wordnet.loading import stored_rows
from wordnet_app.wordnet.rows import COLUMNS, dumps

Fields = dict[str, Any]
ROW_MODELS = {model._meta.model_name for model in COLUMNS}
LOGGED = ("pk", "stamp", "steps", "reverts", "reverted_by", "part_of")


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
        updates = Update.objects.standing().filter(change__in=changes, baseline__isnull=False)
        releases: dict[int, Any] = dict(updates.values_list("change", "baseline"))
        acts = set(updates.acts())
        export_is_found = False
        for change in changes.order_by("pk").values_list(*LOGGED, named=True).iterator():
            if not (own := self._own(change.steps)):
                continue
            self.edits += 1
            self.mark = f"{wordnet.id_mark}.{self.edits}.{change.stamp}".rstrip(".")
            is_release = (change.part_of or change.pk) in acts
            if not is_release or export_is_found:
                self._go_back(change, own)
            elif change.pk in releases:
                self._start_from(releases[change.pk], change.pk)
                self._go_back_over_meanwhile(changes, change, releases[change.pk])
            if not change.reverts and not change.reverted_by:
                is_edit = any(model != "lexicon" for model, *_ in own)
                self.standing += is_edit and not (is_release and change.part_of)
                for step in () if is_release else own:
                    self._note_standing(*step)
            if change.stamp and self.mark in exported_as.split("+")[1:]:
                self.original.clear()
                export_is_found = True

    def _own(self, steps: list[list[Any]]) -> list[list[Any]]:
        return [step for step in steps if self._concerns(*step[:2])]

    def _go_back(self, change: Any, own: list[list[Any]]) -> None:
        self.unreleased ^= {change.reverts or change.pk}
        for model, row, before, _after in own:
            self._rewind(model, row, before)

    def _go_back_over_meanwhile(self, changes: QuerySet, update: Any, release: Fields) -> None:
        """What others did while an update was worked out counts as done after it."""
        act = update.part_of or update.pk
        others = changes.filter(pk__lt=update.pk).exclude(pk=act).exclude(part_of=act)
        last = others.order_by("-pk").values_list(*LOGGED, named=True)
        for change in reversed(list(last[: release.get("meanwhile", 0)])):
            own = self._own(change.steps)
            self._go_back(change, own)
            for step in () if change.reverts or change.reverted_by else own:
                self._note_standing(*step)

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
    updates = wordnet.project.changes.filter(action=UPDATING, reverted_by=None)
    former: dict[str, tuple[str, int]] = {}
    present: dict[tuple[str, int], str] = {}
    for steps in updates.order_by("pk").values_list("steps", flat=True).iterator(10):
        for model, key, before, after in steps:
            if before and after and "uid" in after:
                former[before["uid"]] = model, key
                present[model, key] = after["uid"]
    return {id: present[row] for id, row in former.items()}
