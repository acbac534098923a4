"""A word's likeliest concepts, and a concept's likeliest words, by one model."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.cards import PLACES_PER_RELATION, Reason, Word
from pipeline.concepts.evidence import Evidence
from pipeline.concepts.features import CANDIDATES, batches, find_candidates, pick
from pipeline.concepts.model import Model
from pipeline.concepts.nominating import Nominator
from pipeline.concepts.pivot import PARTS_OF_SPEECH
from pipeline.concepts.reasons import Reasons
from pipeline.concepts.word_classes import WordClasses
from pipeline.dictionaries.records import DictionarySense
from pipeline.messages import gettext as _
from pipeline.progress import Progress, silent
from pipeline.vectors.neighbours import largest
from pipeline.wordnet.graph import Graph

FAINT_CLASS = 0.05  # a part of speech that is less likely than this is not tried


@dataclass(frozen=True)
class Translating:
    """What a project that translates a pivot wordnet has."""

    pivot: Graph
    links: Mapping[str, str]  # the wordnet's synsets to the pivot's
    dictionary: Sequence[DictionarySense] = ()
    gaps: Collection[str] = ()  # the pivot's synsets for which the language has no word
    unchecked: Collection[Word] = ()  # accepted in bulk, and so not learned from
    reviewed: Collection[
        Word
    ] = ()  # cards that someone has decided, rejected a place of or skipped


class RankedConcept(NamedTuple):
    concept: str
    probability: float
    reasons: tuple[Reason, ...]


class RankedWord(NamedTuple):
    lemma: str
    probability: float
    reasons: tuple[Reason, ...]
    sense: str = ""


class ConceptRanker:
    """Every probability is that the word means the concept, judged with its own links hidden."""

    def __init__(self, evidence: Evidence, model: Model, progress: Progress = silent) -> None:
        self.evidence, self.model, self.progress = evidence, model, progress
        self.pivot, self.known = evidence.pivot, evidence.known
        self.reasons = Reasons(self.known)

    def concepts_for(
        self, words: Sequence[Word], count: int = PLACES_PER_RELATION
    ) -> list[list[RankedConcept]]:
        """Best first. A word without a part of speech may get concepts of several."""
        found: list[list[RankedConcept]] = [[] for _ in words]
        readings = list(self._readings(words))
        ranked = self._rank([reading for _, reading, _ in readings], count)
        for (number, _reading, chance), concepts in zip(readings, ranked, strict=True):
            found[number] += [
                one._replace(probability=one.probability * chance) for one in concepts
            ]
        return [sorted(own, key=lambda one: -one.probability)[:count] for own in found]

    def words_for(self, concepts: Sequence[str], count: int = 10) -> list[list[RankedWord]]:
        """Best first, from the dictionary, the wordnet and the text. Its own words are left out."""
        numbers = [self.pivot.numbers[concept] for concept in concepts]
        nominated = self._nominator.words_for(numbers)
        pairs = [
            (word, concept)
            for concept, words in zip(concepts, nominated, strict=True)
            for word in words
        ]
        scored = iter(self._score_pairs(pairs))
        found = []
        for words in nominated:
            ranked = [RankedWord(word.lemma, *next(scored)[1:], word.sense) for word in words]
            distinct: dict[str, RankedWord] = {}
            for word in sorted(ranked, key=lambda one: -one.probability):
                distinct.setdefault(self.known.normalise(word.lemma), word)
            found.append(list(distinct.values())[:count])
        return found

    def probabilities(self, pairs: Sequence[tuple[Word, str]]) -> list[float]:
        """Of any words with any concepts, such as the senses that the wordnet has."""
        return [one.probability for one in self._score_pairs(pairs)]

    def _score_pairs(self, pairs: Sequence[tuple[Word, str]]) -> list[RankedConcept]:
        asked: dict[Word, set[str]] = {}
        for word, concept in pairs:
            asked.setdefault(word, set()).add(concept)
        readings = []
        for word, chances in zip(asked, self._chances(list(asked)), strict=True):
            for pos, chance in zip(PARTS_OF_SPEECH, chances.tolist(), strict=True):
                own = [id for id in sorted(asked[word]) if self.pivot.graph.synsets[id].pos == pos]
                # A few at a time, so that the word's usual candidates are there to compare with.
                for start in range(0, len(own), CANDIDATES // 4):
                    readings.append((word, pos, chance, own[start : start + CANDIDATES // 4]))
        words = [replace(word, pos=pos) for word, pos, _, _ in readings]
        ranked = self._rank(words, CANDIDATES // 4, [own for *_, own in readings])
        found = {
            (word, one.concept): one._replace(probability=one.probability * chance)
            for (word, _, chance, _), concepts in zip(readings, ranked, strict=True)
            for one in concepts
        }
        return [found.get(pair, RankedConcept(pair[1], 0.0, ())) for pair in pairs]

    def _readings(self, words: Sequence[Word]) -> Iterator[tuple[int, Word, float]]:
        """Each word's number, with the word in each likely part of speech and its chance."""
        for number, chances in enumerate(self._chances(words).tolist()):
            for pos, chance in zip(PARTS_OF_SPEECH, chances, strict=True):
                if chance >= FAINT_CLASS:
                    yield number, replace(words[number], pos=pos), chance

    def _chances(self, words: Sequence[Word]) -> np.ndarray:
        """(words, 4): of each part of speech."""
        stated = np.array([word.pos for word in words], "U1")
        chances = (stated[:, None] == list(PARTS_OF_SPEECH)).astype(float)
        if open_words := [word for word in words if not word.pos]:
            chances[stated == ""] = self._word_classes.chances(open_words)
        return chances

    def _rank(
        self, words: Sequence[Word], count: int, only: Sequence[Sequence[str]] | None = None
    ) -> list[list[RankedConcept]]:
        """The best `count` concepts of each word, or of those that `only` lists for it."""
        pivot = self.pivot
        ranked: list[list[RankedConcept]] = [[] for _ in words]
        for numbers in batches(words, _("Ranking concepts"), self.progress):
            required = None
            if only is not None:
                lists = [[pivot.numbers[id] for id in only[number]] for number in numbers]
                required = mx.from_lists(lists, len(pivot.ids))
            found = find_candidates(self.evidence, [words[number] for number in numbers], required)
            probabilities = self.model.probabilities(found.features, found.mask)
            if required is not None:
                probabilities *= pick(required, found.concepts)
            slots, best = largest(probabilities, count)
            concepts = np.take_along_axis(found.concepts, slots, axis=1)
            reasons = self.reasons.of(found.routes, concepts)
            for row, slot in zip(*np.nonzero(best), strict=True):
                concept, why = pivot.ids[concepts[row, slot]], reasons[row * best.shape[1] + slot]
                ranked[numbers[row]].append(RankedConcept(concept, float(best[row, slot]), why))
        return ranked

    @cached_property
    def _word_classes(self) -> WordClasses:
        return WordClasses(self.known)

    @cached_property
    def _nominator(self) -> Nominator:
        return Nominator(self.evidence)
