"""Giving a word or a synset its place: what the kinds that do so share."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from pipeline.errors import InputError
from pipeline.targets import Target
from pipeline.text.normalise import normalise
from pipeline.wordnet.relations import SENSE_RELATIONS, SYNSET_RELATIONS, UPWARD
from wordnet_app.db.pieces import pieces
from wordnet_app.models import Candidate, Decision, Relation, Synset
from wordnet_app.models.proposal import RelationKind
from wordnet_app.review import summaries
from wordnet_app.review.choices import PLACES, SISTER, TOP, Choice, turn_of
from wordnet_app.review.edits import (
    AddWord,
    Annotate,
    Edit,
    FillGap,
    Link,
    LinkWords,
    Merge,
    NewSynset,
    SynsetRef,
    TakeOver,
)
from wordnet_app.review.kinds.base import Kind, Text
from wordnet_app.review.lookup import Lookup
from wordnet_app.wordnet import pivoting
from wordnet_app.wordnet.editing import checks
from wordnet_app.wordnet.pivoting import SOURCE

BETWEEN_WORDS = SENSE_RELATIONS.keys() - SYNSET_RELATIONS.keys() | {"antonym"}


class Placing(Kind):
    acceptance = Candidate.State.PLACED.label
    dismissal: Text = gettext_lazy("Nothing fits")
    dismissed: Text = gettext_lazy("Nothing fits “%(word)s”")
    relations = {*PLACES, *SYNSET_RELATIONS, *SENSE_RELATIONS} - {"instance_hyponym"}
    without_target = (TOP,)
    takes_junk = True
    takes_passages = True

    def check_relation(self, relation: str) -> None:
        if relation not in self.relations:
            message = _(
                "The relation must be hypernym, instance_hypernym, synonym, hyponym or another "
                "of WN-LMF's."
            )
            raise InputError(message)

    def validate(self, choice: Choice, lookup: Lookup) -> None:
        super().validate(choice, lookup)
        aim = choice.aim
        if aim.is_text:
            raise InputError(_("A place is a synset's id, pivot:ID or new:LEMMA."))
        if aim.is_new and normalise(aim.name) in ("", normalise(choice.word)):
            raise InputError(_("After “new:” write another word than “%s”.") % choice.word)
        if choice.relation == SISTER:
            choice.relation, choice.target = _parent_of(choice, lookup)

    def plan(self, lookup: Lookup, choices: Sequence[Choice], earlier: Sequence[Decision]) -> Edit:
        checks.clean_lemma(choices[0].word)
        planner = Planner(lookup, earlier)
        for choice in sorted(choices, key=turn_of):
            planner.add(choice)
        planner.edit.synset = planner.edit.synsets[choices[0]]
        planner.edit.target = planner.targets.get(choices[0].target)
        return planner.edit

    def summary(self, lookup: Lookup, choices: Sequence[Choice], edit: Edit) -> str:
        sentences = []
        for _relation, group in groupby(sorted(choices, key=turn_of), lambda one: one.relation):
            alike = list(group)
            names = "”, “".join(lookup.name(choice.target) for choice in alike)
            sentences.append(summaries.sentence(alike[0], names))
        return "; ".join(sentences)


def _parent_of(choice: Choice, lookup: Lookup) -> tuple[str, str]:
    """The relation and the target that make a word the sister of the choice's target."""
    sister = lookup.own(choice.target, choice.word_pos) if choice.aim.is_new else None
    for link in lookup.links_up(sister or lookup.synset(choice.target)):
        named = Target.pivot if choice.aim.in_pivot else Target.own
        return link.kind, str(named(link.target.uid))
    message = _("“%s” has no hypernym, so it can have no sister.")
    raise InputError(message % lookup.name(choice.target))


def with_a_hypernym(synsets: Iterable[int]) -> set[int]:
    found: set[int] = set()
    for keys in pieces(synsets):
        links = Relation.objects.filter(source__in=keys, kind__in=UPWARD)
        found.update(links.values_list("source", flat=True))
    return found


class Planner:
    """Turns one candidate's choices into steps, each choice building on those before it."""

    def __init__(self, lookup: Lookup, earlier: Sequence[Decision]) -> None:
        self.lookup = lookup
        self.earlier = earlier
        self.edit = Edit()
        self.targets: dict[str, SynsetRef] = {}
        self.refs: dict[int, SynsetRef] = {}
        # Where the choices so far have put the word.
        self.latest: SynsetRef | None = None
        # The synset that is being placed, until it has a parent or has been merged.
        self.loose: SynsetRef | None = None
        self.merged = False
        self.noted: set[tuple[SynsetRef, str]] = set()

    def add(self, choice: Choice) -> None:
        if not self.edit.synsets:
            self.loose = self._loose_synset(choice)
        if choice.relation == TOP:
            synset = self.loose or self._new(choice)
        elif choice.relation == RelationKind.SYNONYM:
            synset = self._join(choice)
        elif choice.relation in UPWARD:
            synset = self._put_below(choice)
        elif choice.relation == RelationKind.HYPONYM:
            synset = self._put_above(choice)
        else:
            synset = self._relate(choice)
        self._annotate(synset, choice)
        self.latest = self.edit.synsets[choice] = synset

    def _ref(self, synset: Synset) -> SynsetRef:
        """One for each synset, so that every later step follows it if it is merged."""
        return self.refs.setdefault(synset.pk, SynsetRef(synset))

    def _loose_synset(self, choice: Choice) -> SynsetRef | None:
        """The candidate's own, or one that its word got as another's `new:` target."""
        if choice.candidate.synset:
            return self._ref(choice.candidate.synset)
        keys = set(self.lookup.synsets_of(choice.word, choice.word_pos))
        keys -= with_a_hypernym(keys)
        if not keys:
            return None
        for synset in Synset.objects.filter(pk__in=keys).order_by("pk"):
            is_linked = synset.ili or synset.counterpart_id
            # One that somebody has put somewhere on purpose is a sense in its own right.
            placings = synset.decisions.exclude(relation__in=["synonym", "hyponym"])
            if synset.extra.get("dc:source") == SOURCE and not is_linked and not placings.exists():
                return self._ref(synset)
        return None

    def _join(self, choice: Choice) -> SynsetRef:
        synset = self._existing(choice)
        if synset is None and choice.aim.is_new:
            synset = self.latest or self.loose or self._new(choice)
            self._add_word(synset, checks.clean_lemma(choice.aim.name), choice)
        elif synset is None:
            concept = SynsetRef(self.lookup.synset(choice.target))
            synset = self.loose or self._new(choice, pos=concept.row.pos)
            self._check_joins_once(choice)
            self.edit.steps.append(TakeOver(synset, concept))
            self._settle(choice, synset)
        elif self.loose is None:
            self._add_word(synset, choice.word, choice)
        elif self.loose.stored != synset.stored:
            self._check_joins_once(choice)
            self.edit.steps.append(Merge(self.loose, synset))
            self._settle(choice, synset)
        return synset

    def _check_joins_once(self, choice: Choice) -> None:
        """A second merge would join two synsets of which nobody said that they are the same."""
        joined = any(decision.relation == RelationKind.SYNONYM for decision in self.earlier)
        if choice.candidate.synset_id and (self.merged or joined):
            raise InputError(_("“%s” can be the same as only one synset.") % choice.word)
        self.merged = True

    def _settle(self, choice: Choice, synset: SynsetRef) -> None:
        """A word's further places are further senses. A synset's are further links."""
        self.loose = synset if choice.candidate.synset_id else None

    def _put_below(self, choice: Choice) -> SynsetRef:
        parent = self._target(choice)
        if same := self._placed_below(parent):
            return same
        synset = self.loose
        if synset is None:
            return self._new(choice, parent=parent)
        self.edit.steps.append(Link(synset, choice.relation, parent))
        self._settle(choice, synset)
        return synset

    def _placed_below(self, parent: SynsetRef) -> SynsetRef | None:
        """A child of this parent that the word has been put in, which says the same."""
        placed = [*self.edit.synsets.values(), *self._earlier_synsets()]
        for synset in placed:
            links = self.lookup.links_up(synset.row) if synset.stored else []
            if any(link.target == parent.stored for link in links):
                return synset
        return None

    def _earlier_synsets(self) -> list[SynsetRef]:
        return [self._ref(one.synset) for one in self.earlier if one.synset_id]

    def _own_synset(self, choice: Choice) -> SynsetRef | None:
        """The one that a hyponym or a further relation is about."""
        if synset := self.latest or self.loose:
            return synset
        adds_a_sense = choice.another_sense or choice.candidate.state in Candidate.OPEN
        earlier = [] if adds_a_sense else self._earlier_synsets()
        return earlier[-1] if earlier else None

    def _put_above(self, choice: Choice) -> SynsetRef:
        child = self._target(choice)
        links = self.lookup.links_up(child.row) if child.stored else []
        synset = self._own_synset(choice)
        needs_a_parent = synset is None or (synset is self.loose and self._has_no_parent(synset))
        if links and needs_a_parent:
            parent = self.edit.inherited_parent = self._ref(links[0].target)
            synset = synset or self._placed_below(parent) or self._new(choice)
            self.edit.steps.append(Link(synset, "hypernym", parent, optional=True))
        synset = synset or self._new(choice)
        is_instance = any(link.kind == "instance_hypernym" for link in links)
        relation = "instance_hypernym" if is_instance else "hypernym"
        self.edit.steps.append(Link(child, relation, synset))
        return synset

    def _has_no_parent(self, synset: SynsetRef) -> bool:
        if any(isinstance(step, Link) and step.source is synset for step in self.edit.steps):
            return False
        return not (synset.stored and self.lookup.links_up(synset.row))

    def _relate(self, choice: Choice) -> SynsetRef:
        """Any other relation, such as the `similar` that places an adjective."""
        other = self._target(choice)
        synset = self._own_synset(choice) or self._new(choice)
        if choice.relation in BETWEEN_WORDS:
            lemma = choice.aim.name if choice.aim.is_new else str(other)
            self.edit.steps.append(LinkWords(synset, choice.word, choice.relation, other, lemma))
        else:
            self.edit.steps.append(Link(synset, choice.relation, other))
        return synset

    def _existing(self, choice: Choice) -> SynsetRef | None:
        """The target's synset, if the wordnet has one or an earlier step makes it."""
        if choice.target not in self.targets:
            if choice.aim.is_synset and choice.relation in PLACES:
                checks.check_pos(choice.word, choice.word_pos, self.lookup.synset(choice.target))
            if stored := self.lookup.own(choice.target, choice.word_pos):
                self.targets[choice.target] = self._ref(stored)
        return self.targets.get(choice.target)

    def _target(self, choice: Choice) -> SynsetRef:
        """The target's synset, which is made if need be."""
        if existing := self._existing(choice):
            return existing
        made = self.targets[choice.target] = SynsetRef(lemma=self.lookup.name(choice.target))
        if choice.aim.is_new:
            self.edit.steps.append(NewSynset(made, choice.word_pos))
            return made
        concept = self.lookup.synset(choice.target)
        is_instance = any(one.kind == "instance_hypernym" for one in self.lookup.links_up(concept))
        if is_instance and choice.relation in UPWARD:
            raise checks.below_instance(concept)
        self.edit.steps.append(TakeOver(made, SynsetRef(concept)))
        return made

    def _new(self, choice: Choice, parent: SynsetRef | None = None, pos: str = "") -> SynsetRef:
        synset = SynsetRef(lemma=choice.word)
        relation = choice.relation if parent else "hypernym"
        step = NewSynset(synset, pos or choice.word_pos, choice.gloss, parent, relation)
        self.edit.steps.append(step)
        self.noted.add((synset, choice.gloss))
        if parent is None and choice.aim.is_new and choice.relation == RelationKind.SYNONYM:
            self.loose = synset
        return synset

    def _add_word(self, synset: SynsetRef, lemma: str, choice: Choice) -> None:
        self.edit.steps.append(AddWord(synset, lemma, choice.word_pos))
        if synset.stored and pivoting.UNLEXICALISED.items() <= synset.row.extra.items():
            self.edit.steps.append(FillGap(synset))

    def _annotate(self, synset: SynsetRef, choice: Choice) -> None:
        """Each text once, though every choice from a card carries it."""
        gloss = "" if (synset, choice.gloss) in self.noted else choice.gloss
        example = "" if (synset, choice.example) in self.noted else choice.example
        if gloss or example:
            self.edit.steps.append(Annotate(synset, choice.word, gloss, example))
            self.noted |= {(synset, gloss), (synset, example)}
