"""A concept of the pivot, and the language's words for it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from pipeline.dictionaries import DictionarySense
from pipeline.errors import InputError
from pipeline.questions import ConceptSubject
from pipeline.targets import Target
from pipeline.text.normalise import normalise, search_key
from wordnet_app.candidates.targets import synsets_named, synsets_of_words
from wordnet_app.db.pieces import pieces
from wordnet_app.history.changes import Editor
from wordnet_app.models import Candidate, Decision, Project, Sense, Synset
from wordnet_app.models.proposal import CONCEPT, RelationKind
from wordnet_app.review.choices import ACCEPT, Choice
from wordnet_app.review.edits import (
    AddWord,
    Annotate,
    Edit,
    FillGap,
    NewSynset,
    Step,
    SynsetRef,
    TakeOver,
)
from wordnet_app.review.kinds.base import Kind
from wordnet_app.review.lookup import Lookup
from wordnet_app.review.touched import Touched
from wordnet_app.sources.text import lines_of
from wordnet_app.sources.translations import sense_of
from wordnet_app.wordnet import gaps, pivoting
from wordnet_app.wordnet.browsing.synsets import SynsetSummary, read_synsets
from wordnet_app.wordnet.editing.checks import clean_lemma

if TYPE_CHECKING:
    from pipeline.text.concordance import Line
    from wordnet_app.review.cards import Card, Place

GAP = "gap"
WORDS_SHOWN = 9
# Corpus lines are looked up only for the first few words, so that the card comes at once.
WORDS_WITH_LINES, LINES_EACH = 4, 2
CHARACTERS_BEFORE = 45
CHILDREN_SHOWN, EXAMPLES_SHOWN = 6, 3


class Offer(NamedTuple):
    """A proposed word, with what the dictionary and the text say of it."""

    place: "Place"
    sense: DictionarySense | None
    lines: list["Line"]
    # The synsets that the word is in already.
    meanings: list[SynsetSummary]

    @property
    def is_ticked(self) -> bool:
        return self.place.proposal.is_likely


@dataclass
class MarkGap(Step):
    synset: SynsetRef
    concept: SynsetRef

    @property
    def sentence(self) -> str:
        return self._worded(_("The language has no word for “%(concept)s”"))

    def apply(self, editor: Editor) -> None:
        self.synset.stored = gaps.make_gap(editor, self.concept.row)


class Concept(Kind):
    name = CONCEPT
    subject = ConceptSubject
    label = gettext_lazy("Concepts")
    question = gettext_lazy("Which words mean this?")
    acceptance = gettext_lazy("has its words")
    dismissal = gettext_lazy("None of these")
    dismissed = gettext_lazy("None of the proposed words means “%(word)s”")
    template = "review/kinds/concept.html"
    relations = (RelationKind.SYNONYM.value, GAP)
    without_target = (GAP,)
    takes_passages = True

    def validate(self, choice: Choice, lookup: Lookup) -> None:
        super().validate(choice, lookup)
        if choice.relation == GAP:
            choice.target = ""
        elif choice.aim.is_new or choice.aim.is_own:
            # A sheet's cell may hold the word alone.
            if choice.aim.is_own and lookup.find(choice.target):
                raise InputError(_("Give a word for the concept, as new:LEMMA, and not a synset."))
            choice.target = str(Target.new(clean_lemma(choice.aim.name)))
        else:
            raise InputError(_("Give a word for the concept, as new:LEMMA."))

    def plan(self, lookup: Lookup, choices: Sequence[Choice], earlier: Sequence[Decision]) -> Edit:
        target = str(Target.pivot(choices[0].candidate.concept))
        concept = SynsetRef(lookup.synset(target))
        synset = SynsetRef(lookup.own(target, concept.row.pos))
        lemmas = [choice.aim.name for choice in choices if choice.relation != GAP]
        if not lemmas:
            return Edit([MarkGap(synset, concept)], synset)
        if len(lemmas) < len(choices):
            raise InputError(_("A concept with a word is no gap."))

        steps: list[Step] = []
        if synset.stored is None:
            synset.lemma = lemmas[0]
            steps += [NewSynset(synset, concept.row.pos), TakeOver(synset, concept)]
            steps += [AddWord(synset, lemma, concept.row.pos) for lemma in lemmas[1:]]
        else:
            steps += [AddWord(synset, lemma, synset.row.pos) for lemma in lemmas]
            if pivoting.UNLEXICALISED.items() <= synset.row.extra.items():
                steps.append(FillGap(synset))
        if choices[0].gloss or choices[0].example:
            steps.append(Annotate(synset, lemmas[0], choices[0].gloss, choices[0].example))
        return Edit(steps, synset)

    def summary(self, lookup: Lookup, choices: Sequence[Choice], edit: Edit) -> str:
        if choices[0].relation == GAP:
            return super().summary(lookup, choices, edit)
        words = "”, “".join(choice.aim.name for choice in choices)
        return _("“%(words)s” for “%(concept)s”") % {"words": words, "concept": choices[0].word}

    def context(self, project: Project, card: "Card", query: QueryDict) -> dict[str, Any]:
        target = str(Target.pivot(card.candidate.concept))
        row = synsets_named(project, [target]).get(target)
        if row is None:
            return {}
        concept = read_synsets([row.pk], paths=True, children=CHILDREN_SHOWN)[row.pk]
        held = set(map(normalise, concept.holder.lemmas if concept.holder else ()))
        places = [one for one in card.places if normalise(one.proposal.aim.name) not in held]
        offers = _offers(project, card.candidate, places[:WORDS_SHOWN])
        examples = [example["text"] for example in row.examples[:EXAMPLES_SHOWN]]
        return {"concept": concept, "examples": examples, "offers": offers}

    def affected(self, project: Project, touched: Touched) -> Iterable[Candidate]:
        ids = set()
        for effect in touched.effects[Synset]:
            link = (effect.before or {}).get("concept") or {}
            ids.add(link.get("id", ""))
        for keys in pieces(touched.synsets - touched.deleted if project.pivot_id else ()):
            linked = Synset.objects.filter(pk__in=keys, counterpart__isnull=False)
            ids.update(linked.values_list("counterpart__uid", flat=True))
        for some in pieces(ids - {""}):
            yield from project.candidates.exclude(concept="").filter(concept__in=some)

    def resolved(self, project: Project, candidates: Sequence[Candidate]) -> set[Candidate]:
        """The concept has a word, or is marked as a gap."""
        targets = {one: str(Target.pivot(one.concept)) for one in candidates}
        concepts = synsets_named(project, targets.values())
        holders = pivoting.counterparts(project.wordnet_id, [row.pk for row in concepts.values()])
        done: set[int] = set()
        for keys in pieces(synset.pk for synset in holders.values()):
            done.update(Sense.objects.filter(synset__in=keys).values_list("synset", flat=True))
            done.update(gaps.gaps_of(project).filter(pk__in=keys).values_list("pk", flat=True))
        covered = {concept for concept, synset in holders.items() if synset.pk in done}
        return {
            one
            for one, target in targets.items()
            if target in concepts and concepts[target].pk in covered
        }

    def lapsed(self, touched: Touched, acceptances: Sequence[Decision]) -> list[Decision]:
        gone = touched.deleted | touched.unlinked
        return [
            one
            for one in acceptances
            if one.synset_id in gone or touched.has_left(search_key(one.aim.name), one.synset_id)
        ]


def _offers(project: Project, card: Candidate, places: list["Place"]) -> list[Offer]:
    lemmas = [place.proposal.aim.name for place in places]
    known = synsets_of_words(project, lemmas)
    synsets = read_synsets(key for keys in known.values() for key in keys)
    offers = []
    for number, (place, lemma) in enumerate(zip(places, lemmas, strict=True)):
        label = card.detail.get("senses", {}).get(lemma, "")
        sense = sense_of(project, lemma, card.pos, label)
        if sense is None and card.pos == "a":
            sense = sense_of(project, lemma, "v", label)
        lines = lines_of(project, lemma, card.pos, LINES_EACH) if number < WORDS_WITH_LINES else []
        meanings = [synsets[key] for key in known.get((normalise(lemma), card.pos), ())]
        offers.append(Offer(place, sense, [_shortened(line) for line in lines], meanings))
    return offers


def _shortened(line: "Line") -> "Line":
    """So that the word itself is in sight on one line of the card."""
    if len(line.before) <= CHARACTERS_BEFORE:
        return line
    _cut_word, _space, rest = line.before[-CHARACTERS_BEFORE:].partition(" ")
    return line._replace(before=f"… {rest}")


def senses_used(project: Project, words: Sequence[Candidate]) -> set[Candidate]:
    """Those of these dictionary senses that were ticked on a concept's card."""
    targets = {str(Target.new(word.lemma)) for word in words if word.sense}
    used = set()
    for some in pieces(targets):
        ticked = project.decisions.filter(candidate__kind=CONCEPT, verdict=ACCEPT, target__in=some)
        for target, pos, detail in ticked.values_list(
            "target", "candidate__pos", "candidate__detail"
        ):
            lemma = Target.parse(target).name
            used.add((lemma, pos, detail.get("senses", {}).get(lemma)))
    return {word for word in words if (word.lemma, word.pos, word.sense) in used}
