"""The place that a reviewer is looking at, with the part of the wordnet around it."""

from dataclasses import dataclass, field
from string import ascii_uppercase

from django.utils.translation import gettext_lazy as _

from pipeline.attach.cards import NEW, PIVOT
from pipeline.text.normalise import normalise
from pipeline.wordnet.graph import word_class
from wordnet_app.candidates.targets import senses_of, synsets_named
from wordnet_app.db.hierarchy import links_below
from wordnet_app.models import Project
from wordnet_app.models.proposal import RelationKind
from wordnet_app.review.cards import Card, Place
from wordnet_app.review.deciding import SISTER, TOP
from wordnet_app.wordnet.browsing.synsets import SynsetSummary, alphabetical, read_synsets

CHILDREN, SISTERS, SISTERS_TO_TICK, ELSEWHERE = 12, 6, 18, 5
SORTED_UP_TO = 60  # a larger family keeps the file's order, which spares reading all of it
# Each relation's key, its switch's label, and the verb between the word and its target.
RELATIONS = {
    "hypernym": ("k", _("kind"), _("is a kind of")),
    "synonym": ("y", _("synonym"), _("is the same as")),
    SISTER: ("t", _("sister"), _("is a sister of")),
    "instance_hypernym": ("i", _("instance"), _("is an instance of")),
    "hyponym": ("b", _("broader"), _("is broader than")),
    TOP: ("o", _("top"), ""),
}


@dataclass(eq=False)
class Node:
    target: str
    synset: SynsetSummary | None  # none for a word that is new too
    hint: Place | None = None  # a proposal that the word is the same as it, or broader
    key: str = ""

    @property
    def name(self) -> str:
        return self.synset.name if self.synset else self.target.removeprefix(NEW)

    @property
    def label(self) -> str:
        return self.synset.label if self.synset else self.name

    @property
    def looks_narrower(self) -> bool:
        return bool(
            self.hint
            and self.hint.proposal.relation == RelationKind.HYPONYM
            and self.hint.proposal.is_likely
        )


@dataclass
class Spot:
    relation: str
    focus: Node | None = None
    senses: list[SynsetSummary] = field(default_factory=list)  # that the word has already
    path: list[Node] = field(default_factory=list)  # from the top down to the parent
    before: list[Node] = field(default_factory=list)  # sisters
    after: list[Node] = field(default_factory=list)
    children: list[Node] = field(default_factory=list)
    elsewhere: list[Node] = field(default_factory=list)  # further hyponyms or synonyms to tick
    more_sisters: int = 0
    more_children: int = 0

    @property
    def parent(self) -> Node | None:
        return self.path[-1] if self.path else None

    @property
    def verb(self) -> str:
        return str(RELATIONS[self.relation][2])

    @property
    def switches(self) -> list[tuple[str, str, str]]:
        return [
            (name, key, str(label))
            for name, (key, label, _verb) in RELATIONS.items()
            if self.focus or name == TOP
        ]

    @property
    def narrower(self) -> list[Node]:
        """Those that one key puts below the word, when it is inserted as their parent."""
        if self.relation == RelationKind.HYPONYM:
            return [node for node in self.after if node.looks_narrower]
        return [
            node
            for node in self.children
            if node.looks_narrower and self.relation == RelationKind.HYPERNYM
        ]

    @property
    def in_pivot(self) -> bool:
        return bool(self.focus and self.focus.target.startswith(PIVOT))


def spot_of(project: Project, card: Card, relation: str, target: str, lemma: str = "") -> Spot:
    """Without a relation, the card's first place. A target that is gone gives a spot with no focus."""
    if not relation and card.places:
        relation, target = card.places[0].proposal.relation, card.places[0].proposal.target
    candidate, lemma = card.candidate, lemma or card.candidate.lemma
    new = target.removeprefix(NEW) if target.startswith(NEW) else ""
    senses = senses_of(project, filter(None, [lemma, new]))
    own = senses.get((normalise(lemma), word_class(candidate.pos)), [])
    key = (
        senses.get((normalise(new), candidate.pos), [0])[0]
        if new
        else _key_of(project, card, target)
    )
    known = {place.synset.pk: place.synset for place in card.places if place.synset}
    known |= read_synsets({key, *own} - known.keys() - {0}, paths=True)
    spot = Spot(
        relation if relation in RELATIONS else "",
        senses=[known[one] for one in own if one in known],
    )
    if spot.relation and (new or key in known):
        spot.focus = Node(target, known.get(key))
        if relation != TOP:
            _surround(project, card, spot, spot.focus)
    return spot


def _key_of(project: Project, card: Card, target: str) -> int:
    proposed = {place.proposal.target: place.synset for place in card.places}
    synset = proposed.get(target) or synsets_named(project, [target]).get(target)
    return synset.pk if synset else 0


def _surround(project: Project, card: Card, spot: Spot, focus: Node) -> None:
    above = spot.relation == RelationKind.HYPONYM
    hyponyms, synonyms = card.places_as(RelationKind.HYPONYM), card.places_as(RelationKind.SYNONYM)
    if focus.synset:
        hints = (
            hyponyms
            if above
            else sorted(synonyms + hyponyms, key=lambda place: -place.proposal.confidence)
        )
        _add_family(project, spot, focus.synset, hints)
    if above:
        near = {node.target for node in (focus, *spot.before, *spot.after, *spot.path)}
        others = [
            place
            for place in hyponyms
            if place.proposal.target not in near and not place.is_below(focus.synset)
        ]
        spot.elsewhere = [
            Node(place.proposal.target, place.synset, place) for place in others[:ELSEWHERE]
        ]
    elif spot.relation == RelationKind.SYNONYM:
        others = [
            place
            for place in synonyms
            if not place.synset and place.proposal.target != focus.target
        ]
        spot.elsewhere = [Node(place.proposal.target, None, place) for place in others]
    nodes = [*spot.before, *spot.children, *spot.after, *spot.elsewhere]
    for node, key in zip(nodes, ascii_uppercase, strict=False):
        node.key = key


def _add_family(project: Project, spot: Spot, synset: SynsetSummary, hints: list[Place]) -> None:
    above, parent = spot.relation == RelationKind.HYPONYM, synset.path[-1] if synset.path else None
    hinted = {place.synset.pk: place for place in reversed(hints) if place.synset}
    children, sisters = _children(synset), _children(parent) or [synset.pk]
    first_children = [] if above else _likeliest(children, hints)[:CHILDREN]
    if above:
        near = list(dict.fromkeys([synset.pk, *_likeliest(sisters, hints)]))[:SISTERS_TO_TICK]
    else:
        near = sisters if len(sisters) <= SORTED_UP_TO else _around(sisters, synset.pk)
    shown = read_synsets([*first_children, *near]) | {synset.pk: synset}
    prefix = PIVOT if synset.wordnet_id == project.pivot_id else ""

    def nodes(keys: list[int]) -> list[Node]:
        return [
            Node(prefix + shown[key].uid, shown[key], hinted.get(key))
            for key in keys
            if key in shown
        ]

    def in_order(keys: list[int]) -> list[int]:
        return [one.pk for one in alphabetical(shown[key] for key in keys if key in shown)]

    if not above and len(sisters) <= SORTED_UP_TO:
        near = _around(in_order(near), synset.pk)
    at = near.index(synset.pk) if synset.pk in near else 0
    plain = in_order([key for key in first_children if key not in hinted])
    spot.path = [Node(prefix + step.uid, step) for step in synset.path]
    spot.before, spot.after = nodes(near[:at]), nodes(near[at + 1 :])
    spot.children = nodes([key for key in first_children if key in hinted] + plain)
    spot.more_sisters, spot.more_children = (
        len(sisters) - len(near),
        len(children) - len(first_children),
    )


def _children(synset: SynsetSummary | None) -> list[int]:
    return sorted(set(links_below(synset.pk).values_list("source", flat=True))) if synset else []


def _likeliest(keys: list[int], hints: list[Place]) -> list[int]:
    hinted = [place.synset.pk for place in hints if place.synset and place.synset.pk in keys]
    return list(dict.fromkeys(hinted + keys))


def _around(keys: list[int], key: int) -> list[int]:
    at = keys.index(key) if key in keys else 0
    start = max(0, min(at - SISTERS // 2, len(keys) - SISTERS - 1))
    return keys[start : start + SISTERS + 1]
