"""Synsets with their words, in two queries, or four with a pivot. Nearly every page reads some."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.text import Truncator
from orjson import loads

from wordnet_app.db.extensions import added_glosses
from wordnet_app.db.keyed import rows_for

SYNSETS = """
    SELECT id, wordnet_id, uid, pos, definitions, members, counterpart_id,
        (SELECT min(id) FROM wordnet_app_synset WHERE counterpart_id = synset.id),
        EXISTS (
            SELECT 1 FROM wordnet_app_lexicon
            WHERE wordnet_id = synset.wordnet_id AND extends <> ''
        )
    FROM wordnet_app_synset AS synset WHERE id IN ({keys})
"""
SENSES = """
    SELECT synset_id, sense.uid, entry.uid, lemma, entry_id, sense.id
    FROM wordnet_app_sense AS sense JOIN wordnet_app_entry AS entry ON entry.id = entry_id
    WHERE synset_id IN ({keys}) ORDER BY sense.id
"""


class Member(NamedTuple):
    lemma: str
    entry: int
    sense: int


@dataclass(eq=False)
class SynsetSummary:
    """A synset of a wordnet or of its pivot."""

    pk: int
    wordnet_id: int
    uid: str
    pos: str
    gloss: str
    members: list[Member]
    # For a linked synset, its concept in the pivot. For a concept, the synset linked to it.
    concept: "SynsetSummary | None" = field(default=None, repr=False)
    holder: "SynsetSummary | None" = field(default=None, repr=False)
    # Filled in on request, and only for the synsets that were asked for.
    path: list["SynsetSummary"] = field(default_factory=list, repr=False)  # from the top down
    parents: list["SynsetSummary"] = field(default_factory=list, repr=False)
    is_instance: bool = False
    children: list["SynsetSummary"] = field(default_factory=list, repr=False)
    child_count: int = 0

    @property
    def lemmas(self) -> list[str]:
        return [member.lemma for member in self.members]

    @property
    def name(self) -> str:
        """Its first word; for one without words, whatever else tells it apart."""
        if self.members:
            return self.members[0].lemma
        if self.concept:
            return f"[{self.concept.name}]"
        return f"[{Truncator(self.gloss).chars(30) or self.uid}]"

    @property
    def label(self) -> str:
        return ", ".join(self.lemmas) or self.name

    @property
    def meaning(self) -> str:
        """Its gloss, then its concept's words and gloss, for where there is room for text alone."""
        if not self.concept:
            return self.gloss
        concept = ": ".join(filter(None, [self.concept.label, self.concept.gloss]))
        own = self.gloss if self.gloss != self.concept.gloss else ""
        return f"{own} ≡ {concept}".strip()

    @property
    def more_children(self) -> int:
        return self.child_count - len(self.children)


def read_summaries(keys: Collection[int]) -> dict[int, SynsetSummary]:
    shown, linked = _read(keys)
    others, _ = _read({key for pair in linked.values() for key in pair if key} - shown.keys())
    others |= shown
    for key, (concept, holder) in linked.items():
        shown[key].concept, shown[key].holder = others.get(concept), others.get(holder)
    return shown


def _read(keys: Collection[int]) -> tuple[dict[int, SynsetSummary], dict[int, tuple[int, int]]]:
    senses = defaultdict(list)
    for synset, *sense in rows_for(SENSES, keys):
        senses[synset].append(sense)
    shown, linked = {}, {}
    awaiting_gloss = []
    for row in rows_for(SYNSETS, keys):
        key, wordnet, uid, pos, definitions, order, concept, holder, is_extended = row
        gloss = next((definition["text"] for definition in loads(definitions)), "")
        members = _in_order(senses[key], loads(order))
        shown[key] = SynsetSummary(key, wordnet, uid, pos, gloss, members)
        if concept or holder:
            linked[key] = concept, holder
        if is_extended and not gloss:
            awaiting_gloss.append(shown[key])
    for wordnet in {synset.wordnet_id for synset in awaiting_gloss}:
        glosses = added_glosses(wordnet)
        for synset in awaiting_gloss:
            if synset.wordnet_id == wordnet:
                synset.gloss = glosses.get(synset.uid, "")
    return shown, linked


def _in_order(senses: list[Sequence], order: list[str]) -> list[Member]:
    """A stated order names senses or entries. Those that it leaves out come last."""
    place = {uid: number for number, uid in enumerate(order)}
    senses.sort(key=lambda sense: place.get(sense[0], place.get(sense[1], len(order))))
    return [Member(*sense[2:]) for sense in senses if sense[2]]
