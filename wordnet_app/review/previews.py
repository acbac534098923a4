"""The place that a reviewer is looking at, with the part of the wordnet around it."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from pipeline.errors import InputError
from pipeline.targets import Target
from pipeline.wordnet.relations import UPWARD
from wordnet_app.db.hierarchy import links_below
from wordnet_app.models import Project
from wordnet_app.models.proposal import RelationKind, relation_label
from wordnet_app.review.cards import Card, Place
from wordnet_app.review.choices import PLACES, SISTER, TOP, Choice
from wordnet_app.review.lookup import Lookup
from wordnet_app.wordnet.browsing.synsets import SynsetSummary, alphabetical, read_synsets

CHILDREN, SISTERS, SISTERS_TO_TICK, ELSEWHERE = 12, 6, 16, 5
SORTED_UP_TO = 60  # a larger family keeps the file's order, which spares reading all of it
# The rest of the alphabet ticks suggestions.
LETTERS = "ABCDEFGHIJKLMNOPQRST"


class Switch(NamedTuple):
    """A way to stand to the chosen synset. `verb` reads between the word and it."""

    relation: str
    key: str
    label: str | Promise
    verb: str | Promise


KIND = Switch("hypernym", "k", _("kind"), _("is a kind of"))
MANNER = Switch("hypernym", "k", _("way to"), _("is a way to"))
SYNONYM = Switch("synonym", "y", _("synonym"), _("is the same as"))
SIBLING = Switch(SISTER, "t", _("sister"), _("is a sister of"))
INSTANCE = Switch("instance_hypernym", "i", _("instance"), _("is an instance of"))
BROADER = Switch("hyponym", "b", _("broader"), _("is broader than"))
ON_TOP = Switch(TOP, "o", _("top"), _("becomes a top synset"))
SIMILAR = Switch("similar", "k", _("similar"), _("is similar to"))
ANTONYM = Switch("antonym", "t", _("antonym"), _("is the opposite of"))
PERTAINYM = Switch("pertainym", "i", _("pertains"), _("pertains to"))
ALONE = Switch(TOP, "o", _("on its own"), _("gets a synset of its own"))
# The first of each is how a synset that is searched for is taken.
SWITCHES = {
    "n": [KIND, SYNONYM, SIBLING, INSTANCE, BROADER, ON_TOP],
    "v": [MANNER, SYNONYM, SIBLING, BROADER, ON_TOP],
    "a": [SIMILAR, SYNONYM, ANTONYM, PERTAINYM, ALONE],
    "r": [SYNONYM, ANTONYM, PERTAINYM, ALONE],
}
# The part of speech that each pertains to.
PERTAINS_TO = {"a": "n", "r": "a"}


def switches_of(pos: str, synset: SynsetSummary | None) -> list[Switch]:
    """Those that fit a word of this part of speech and this synset."""
    switches = SWITCHES.get(pos, SWITCHES["n"])
    if synset is None or pos not in PERTAINS_TO:
        return switches
    if synset.pos.replace("s", "a") == PERTAINS_TO[pos]:
        return [PERTAINYM, ALONE]
    if synset.path:  # some wordnets do give adjectives a hierarchy
        return [KIND, SYNONYM, SIBLING, BROADER, ON_TOP]
    return [switch for switch in switches if switch is not PERTAINYM]


@dataclass(eq=False)
class Node:
    target: str
    synset: SynsetSummary | None  # none for a word that is new too
    hint: Place | None = None  # a proposal that the word is the same as it, or broader
    key: str = ""

    @property
    def name(self) -> str:
        return self.synset.name if self.synset else Target.parse(self.target).name

    @property
    def label(self) -> str:
        return self.synset.label if self.synset else self.name

    @property
    def looks_narrower(self) -> bool:
        proposal = self.hint.proposal if self.hint else None
        return bool(proposal and proposal.relation == RelationKind.HYPONYM and proposal.is_likely)


@dataclass
class PlacementPreview:
    relation: str
    pos: str
    focus: Node | None = None
    in_pivot: bool = False
    senses: list[SynsetSummary] = field(default_factory=list)  # that the word has already
    path: list[Node] = field(default_factory=list)  # from the top down to the parent
    before: list[Node] = field(default_factory=list)  # sisters
    after: list[Node] = field(default_factory=list)
    children: list[Node] = field(default_factory=list)
    elsewhere: list[Node] = field(default_factory=list)  # further hyponyms to tick
    more_sisters: int = 0
    more_children: int = 0

    @property
    def parent(self) -> Node | None:
        return self.path[-1] if self.path else None

    @property
    def switches(self) -> list[Switch]:
        switches = switches_of(self.pos, self.focus.synset if self.focus else None)
        return [switch for switch in switches if self.focus or switch.relation == TOP]

    @property
    def verb(self) -> str:
        for switch in *self.switches, *SWITCHES["n"], *SWITCHES["a"]:
            if switch.relation == self.relation:
                return str(switch.verb)
        return relation_label(self.relation)

    @property
    def narrower(self) -> list[Node]:
        """Those that one key puts below the word, when it is inserted as their parent."""
        below = {"hyponym": self.after, "hypernym": self.children}.get(self.relation, [])
        return [node for node in below if node.looks_narrower]

    @property
    def nodes(self) -> list[Node]:
        """Those beside and below the focus, as they are drawn."""
        return [*self.before, *self.children, *self.after, *self.elsewhere]

    @property
    def hypernym(self) -> Node | None:
        """The one that the word would have."""
        if self.relation in UPWARD:
            return self.focus
        return self.parent if self.relation in PLACES else None


def preview_of(project: Project, card: Card, choice: Choice) -> PlacementPreview:
    """A target that is gone gives a preview with no focus."""
    lookup = Lookup(project, [choice])
    key = 0
    with suppress(InputError):
        target = choice.target
        stored = target and (lookup.own(target, choice.word_pos) or lookup.find(target))
        key = stored.pk if stored else 0
    own = [] if card.candidate.synset_id else lookup.synsets_of(choice.word, choice.word_pos)
    known = {place.synset.pk: place.synset for place in card.places if place.synset}
    known |= read_synsets({key, *own} - known.keys() - {0}, paths=True)

    preview = PlacementPreview(choice.relation, choice.word_pos)
    preview.senses = [known[one] for one in own if one in known]
    if preview.relation and (choice.aim.is_new or key in known):
        preview.focus = Node(choice.target, known.get(key))
        preview.in_pivot = key in known and known[key].wordnet_id == project.pivot_id
        if preview.relation != TOP:
            _surround(card, preview, preview.focus)
    return preview


def _surround(card: Card, preview: PlacementPreview, focus: Node) -> None:
    hints = card.places_as(RelationKind.HYPONYM)
    if preview.relation != RelationKind.HYPONYM:
        hints = card.places_as(RelationKind.SYNONYM) + hints
        hints.sort(key=lambda place: -place.proposal.confidence)
    if focus.synset:
        _add_family(preview, focus.synset, hints)
    if preview.relation == RelationKind.HYPONYM:
        near = {node.target for node in (focus, *preview.nodes, *preview.path)}
        for place in hints:
            if place.proposal.target not in near and not place.is_below(focus.synset):
                preview.elsewhere.append(Node(place.proposal.target, place.synset, place))
        del preview.elsewhere[ELSEWHERE:]
    for node, key in zip(preview.nodes, LETTERS, strict=False):
        node.key = key


def _add_family(preview: PlacementPreview, synset: SynsetSummary, hints: list[Place]) -> None:
    """Above a synset, its sisters are there to be ticked. Otherwise its family is to step to."""
    is_above = preview.relation == RelationKind.HYPONYM
    hinted = {place.synset.pk: place for place in reversed(hints) if place.synset}
    all_children = _children(synset)
    all_sisters = (_children(synset.path[-1]) if synset.path else []) or [synset.pk]
    is_sorted = not is_above and len(all_sisters) <= SORTED_UP_TO
    if is_above:
        children = []
        sisters = list(dict.fromkeys([synset.pk, *_likeliest(all_sisters, hints)]))
        del sisters[SISTERS_TO_TICK:]
    else:
        children = _likeliest(all_children, hints)[:CHILDREN]
        sisters = all_sisters if is_sorted else _around(all_sisters, synset.pk)
    shown = read_synsets([*children, *sisters]) | {synset.pk: synset}
    target_of = Target.pivot if preview.in_pivot else Target.own

    def nodes(keys: list[int]) -> list[Node]:
        found = [shown[key] for key in keys if key in shown]
        return [Node(str(target_of(one.uid)), one, hinted.get(one.pk)) for one in found]

    def in_order(keys: Iterable[int]) -> list[int]:
        return [one.pk for one in alphabetical(shown[key] for key in keys if key in shown)]

    if is_sorted:
        sisters = _around(in_order(sisters), synset.pk)
    at = sisters.index(synset.pk) if synset.pk in sisters else 0
    likely = [key for key in children if key in hinted]
    preview.path = [Node(str(target_of(step.uid)), step) for step in synset.path]
    preview.before = nodes(sisters[:at])
    preview.after = nodes(sisters[at + 1 :])
    preview.children = nodes(likely + in_order(set(children) - set(likely)))
    preview.more_sisters = len(all_sisters) - len(sisters)
    preview.more_children = len(all_children) - len(children)


def _children(synset: SynsetSummary) -> list[int]:
    return sorted(set(links_below(synset.pk).values_list("source", flat=True)))


def _likeliest(keys: list[int], hints: list[Place]) -> list[int]:
    hinted = [place.synset.pk for place in hints if place.synset and place.synset.pk in keys]
    return list(dict.fromkeys(hinted + keys))


def _around(keys: list[int], key: int) -> list[int]:
    at = keys.index(key) if key in keys else 0
    start = max(0, min(at - SISTERS // 2, len(keys) - SISTERS - 1))
    return keys[start : start + SISTERS + 1]
