"""Finding changes, and saying what one did."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime, time
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _

from pipeline.text.normalise import search_key
from pipeline.wordnet.relations import DOWNWARD, SYNSET_INVERSES
from wordnet_app.db.summaries import read_summaries
from wordnet_app.history.reverting.effects import Effect, effects_of
from wordnet_app.models import (
    Change,
    Entry,
    Lexicon,
    Project,
    Relation,
    Sense,
    SenseRelation,
    Synset,
)

MOST_LINES = 200


def find_changes(
    project: Project, word: str = "", person: User | None = None, day: date | None = None
) -> QuerySet:
    """Newest first, without their steps."""
    changes = project.changes.filter(part_of=None).order_by("-pk")
    changes = changes.select_related("user").defer("steps", "words")
    if key := search_key(word):
        naming = project.changes.filter(words__contains=f"\n{key}\n")
        changes = changes.filter(pk__in=naming.values(act=Coalesce("part_of", "pk")))
    if person:
        changes = changes.filter(user=person)
    if day:
        ends = (
            datetime.combine(day, moment, timezone.get_current_timezone())
            for moment in (time.min, time.max)
        )
        changes = changes.filter(made__range=tuple(ends))
    return changes.annotate(undone=Exists(Change.objects.filter(reverts=OuterRef("pk"))))


def people_of(project: Project) -> QuerySet[User]:
    """Those who have made a change, members or not."""
    return User.objects.filter(Exists(project.changes.filter(user=OuterRef("pk")))).order_by(
        "username"
    )


class Line(NamedTuple):
    """One difference. An addition has no `before`, and a removal no `after`."""

    subject: str
    what: str
    before: str
    after: str
    synset: int | None = None  # the subject, if it is still there
    kind: str = ""  # of a relation, in place of `what`


def differences(change: Change) -> tuple[list[Line], bool]:
    """What the change did to the wordnet, and whether there is more than is listed."""
    models = (Lexicon, Entry, Sense, Synset, Relation, SenseRelation)
    effects = [effect for effect in effects_of(change).values() if effect.model in models]
    teller = _Teller(effects[: 3 * MOST_LINES])
    lines = [line for effect in teller.effects for line in teller.lines(effect)]
    more = len(lines) > MOST_LINES or len(effects) > len(teller.effects) or change.parts.exists()
    return lines[:MOST_LINES], more


def _concept_in(fields: dict[str, Any]) -> str:
    if fields.get("ili") == "in":
        return _("proposed to CILI")
    link = fields.get("concept") or {}
    return f"{link.get('words', '')} {link.get('ili') or link.get('offset', '')}".strip()


class _Teller:
    """Names rows as they are now or, if they are gone, as the log has them."""

    def __init__(self, effects: list[Effect]) -> None:
        self.effects = effects
        self.rows: dict[int, dict[str, Any]] = defaultdict(dict)
        for model in (Sense, Relation):
            keys = [
                effect.key
                for effect in effects
                if effect.model is model and effect.before and effect.after
            ]
            self.rows |= {row["id"]: row for row in model.objects.filter(pk__in=keys).values()}
        states = [
            self._state(effect, fields)
            for effect in effects
            for fields in (effect.before, effect.after)
            if fields
        ]
        ends = {
            state.get(name)
            for state in states
            for name in ("source_id", "target_id", "synset_id", "entry_id")
        }
        keys = [*filter(None, ends), *(effect.key for effect in effects if effect.model is Synset)]
        self.present = read_summaries(keys)
        self.names = dict(Entry.objects.filter(pk__in=keys).values_list("pk", "lemma"))
        self.names |= dict(Sense.objects.filter(pk__in=keys).values_list("pk", "entry__lemma"))
        self._name_from_log()
        self.names |= {key: synset.name for key, synset in self.present.items()}
        self.told: set[tuple] = set()

    def _state(self, effect: Effect, fields: dict[str, Any]) -> dict[str, Any]:
        return self.rows.get(effect.key, {}) | fields

    def _name_from_log(self) -> None:
        states = [(one, self._state(one, one.before or one.after or {})) for one in self.effects]
        self.names |= {
            one.key: state["lemma"]
            for one, state in states
            if one.model is Entry and "lemma" in state
        }
        for one, state in states:
            if one.model is Sense and (lemma := self.names.get(state.get("entry_id", 0))):
                self.names[one.key] = self.names[state["uid"]] = lemma
                self.names.setdefault(state["synset_id"], lemma)

    def name(self, key: Any) -> str:
        return self.names.get(key) or (key if isinstance(key, str) else _("(since removed)"))

    def _line(self, key: int, what: str, before: str, after: str, kind: str = "") -> Line:
        return Line(self.name(key), what, before, after, key if key in self.present else None, kind)

    def lines(self, effect: Effect) -> Iterator[Line]:
        before, after = effect.before or {}, effect.after or {}
        if effect.model is Lexicon:
            old, new = before | before.get("extra", {}), after | after.get("extra", {})
            names = [
                name for name in old | new if name != "extra" and old.get(name) != new.get(name)
            ]
            yield from (
                Line(_("the lexicon"), name, str(old.get(name, "")), str(new.get(name, "")))
                for name in names
            )
        elif effect.model is Entry and "lemma" in before and "lemma" in after:
            yield Line(after["lemma"], _("spelling"), before["lemma"], after["lemma"])
        elif effect.model is Synset and not (before and after):
            yield self._line(effect.key, _("synset"), before.get("uid", ""), after.get("uid", ""))
        elif effect.model in (Sense, Relation, SenseRelation):
            yield from self._links(effect)
        if effect.model is Synset:
            yield from self._concept(effect)
        if effect.model is Relation and before and after and "origin" in after:
            yield from self._confirmation(effect)
        if effect.model in (Synset, Sense):
            for field, what in (("definitions", _("gloss")), ("examples", _("example"))):
                old, new = (
                    [passage["text"] for passage in fields.get(field, ())]
                    for fields in (before, after)
                )
                lost, gained = (
                    [text for text in old if text not in new],
                    [text for text in new if text not in old],
                )
                if lost or gained:
                    yield self._line(effect.key, what, "; ".join(lost), "; ".join(gained))

    def _concept(self, effect: Effect) -> Iterator[Line]:
        old, new = _concept_in(effect.before or {}), _concept_in(effect.after or {})
        if old != new:
            yield self._line(effect.key, _("concept"), old, new)

    def _confirmation(self, effect: Effect) -> Iterator[Line]:
        """For a hypernym that is borrowed no longer, or again."""
        row = self._state(effect, effect.after or {})
        if "source_id" in row:
            own = self.name(row["target_id"])
            borrowed = _("%s (borrowed)") % own
            is_borrowed = row["origin"] == Relation.Origin.BORROWED
            old, new = (own, borrowed) if is_borrowed else (borrowed, own)
            # Its inverse comes or goes with it, and needs no line.
            self.told.add((row["source_id"], row["kind"], row["target_id"], not is_borrowed))
            yield self._line(row["source_id"], "", old, new, row["kind"])

    def _links(self, effect: Effect) -> Iterator[Line]:
        for fields, added in ((effect.before, False), (effect.after, True)):
            if not fields or fields.keys().isdisjoint(
                ("synset_id", "source_id", "target_id", "target")
            ):
                continue
            row = self._state(effect, fields)
            source = row.get("synset_id") or row.get("source_id")
            target = (
                row.get("entry_id")
                or row.get("target_id")
                or row.get("outside")
                or row.get("target")
            )
            kind = row.get("kind", "")
            if kind in DOWNWARD:
                source, kind, target = target, SYNSET_INVERSES[kind], source
            said = {
                (source, kind, target, added),
                (target, SYNSET_INVERSES.get(kind), source, added),
            }
            if source and target and self.told.isdisjoint(said):
                self.told.add((source, kind, target, added))
                text = self.name(target)
                yield self._line(
                    source, _("word"), "" if added else text, text if added else "", kind
                )
