"""What the dictionary and the encoder say against the senses of a wordnet that follows a pivot."""

from collections.abc import Iterator, Mapping

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.cards import Place, Reason, Word
from pipeline.audit.detector import can_learn, fault_scores, held_out_logits
from pipeline.audit.kinship import Kinship, cells, dots
from pipeline.audit.mistakes import Mistakes
from pipeline.audit.suspects import (
    FAINT_MEND,
    MISSING_SENSE,
    MOST_SUSPECTS,
    REMOVE,
    WRONG_MEMBER,
    Suspect,
    log_odds,
)
from pipeline.concepts.ranker import ConceptRanker, RankedConcept, Translating
from pipeline.questions import SenseSubject, WordSubject
from pipeline.targets import Target
from pipeline.wordnet.graph import Graph

MOST_WORDS = 30_000
MENDS = 4
FAINT = 0.01
MOST_MISTAKES = 6000
# The least share of linked senses that are taken to be wrong: see docs/auditing.md.
ERROR_RATE = 0.015
# The ranker gives the chance that the wordnet has a sense, and a wordnet lacks many that are right.
UNLISTED = 0.3  # in log odds


class LinkedWords:
    """The words of linked synsets, and their likeliest concepts with their links hidden."""

    def __init__(self, ranker: ConceptRanker, graph: Graph, translating: Translating) -> None:
        self.ranker, self.graph, self.pivot = ranker, graph, ranker.pivot
        self.links: Mapping[str, str] = {
            synset: concept
            for synset, concept in translating.links.items()
            if synset in graph.synsets and concept in self.pivot.numbers
        }
        self.gaps = set(translating.gaps)
        self.holders = {concept: synset for synset, concept in reversed(list(self.links.items()))}
        known = ranker.known
        # Nothing can contradict a word of which nothing is known.
        is_heard_of = (mx.row_sizes(known.translations) > 0) | bool(ranker.evidence.encoded)
        rows = np.flatnonzero(known.is_linked & is_heard_of)[:MOST_WORDS]
        self.words = [known.words[row] for row in rows]
        self.own, self.translations = known.links[rows], known.translations[rows]
        self.ranked = ranker.concepts_for(self.words)

    def _others(self, word: int) -> list[RankedConcept]:
        """Those that the word does not have."""
        own = {self.pivot.ids[concept] for concept in mx.in_row(self.own, word)} | self.gaps
        return [one for one in self.ranked[word] if one.concept not in own]

    def _target(self, concept: str) -> str:
        return self.holders.get(concept) or str(Target.pivot(concept))

    def _translated_as(self, word: int) -> tuple[str, ...]:
        best = mx.ranked_row(self.translations, word)[:MENDS]
        return tuple(self.pivot.lemmas[lemma] for lemma, _ in best)

    def missing_senses(self) -> Iterator[Suspect]:
        """A likely concept, through a translation that none of the word's senses accounts for."""
        pivot = self.pivot
        explained = mx.binary(self.own @ pivot.members)
        for number, word in enumerate(self.words):
            translations = set(mx.in_row(self.translations, number).tolist())
            accounted = set(mx.in_row(explained, number).tolist())
            found = []
            for one in self._others(number):
                concept = pivot.numbers[one.concept]
                lemmas = mx.in_row(pivot.members, concept).tolist()
                if one.probability < FAINT or accounted & set(lemmas):
                    continue
                if through := sorted(translations & set(lemmas)):
                    own = mx.in_row(self.own, number)
                    near = dots(pivot.ancestry, own, pivot.ancestry, np.full(len(own), concept))
                    found.append((one.probability * (1 - near.max()), one, through))
            if found:
                found.sort(key=lambda each: -each[0])
                total = sum(chance for chance, _, _ in found) + FAINT
                mends = [
                    Place("synonym", self._target(one.concept), chance / total, one.reasons)
                    for chance, one, _ in found[:MENDS]
                ]
                score = log_odds(found[0][0]) + UNLISTED
                reason = Reason("unexplained_translation", tuple(pivot.written(found[0][2])))
                subject = WordSubject(word.lemma, word.pos)
                yield Suspect(MISSING_SENSE, subject, score, mends, [reason])

    def wrong_members(self, seed: int) -> list[Suspect] | None:
        """None where there is too little to learn from."""
        own_words = mx.row_of_cells(self.own)
        own_concepts = self.own.indices
        index, wrong = self._mistakes(own_concepts, np.random.default_rng(seed))
        is_false = cells(self.own, own_words[index], wrong) == 0
        words = np.concatenate([own_words, own_words[index][is_false]])
        concepts = np.concatenate([own_concepts, wrong[is_false]])
        right = np.concatenate([own_concepts, own_concepts[index][is_false]])
        is_mistake = concepts != right
        if not can_learn(is_mistake):
            return None
        features = np.column_stack(list(self._features(words, concepts, right)))
        logits = held_out_logits(features, is_mistake, words, trees=80)
        counts = len(own_words), is_mistake.sum()
        ratios = logits - np.log(counts[1] / counts[0])
        scores = fault_scores(ratios[~is_mistake], ratios[is_mistake], *counts, ERROR_RATE)
        found = []
        for sense in np.argsort(-scores)[:MOST_SUSPECTS]:
            word, concept = own_words[sense], self.pivot.ids[own_concepts[sense]]
            if subject := self._sense(self.words[word], concept):
                translations = self._translated_as(word)
                reason = Reason(
                    "other_translations" if translations else "far_in_meaning", translations
                )
                score = float(scores[sense])
                found.append(Suspect(WRONG_MEMBER, subject, score, self._mends(word), [reason]))
        return found

    def _mistakes(
        self, right: np.ndarray, random: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray]:
        """Among the concepts that the wordnet has, since the others are far more obscure."""
        pivot = self.pivot
        held = np.unique([pivot.numbers[concept] for concept in self.links.values()]).astype(int)
        places = {pivot.ids[concept]: place for place, concept in enumerate(held)}
        above = [self.graph.synsets[self.holders[concept]].hypernyms for concept in places]
        parents = [[places[self.links[id]] for id in own if id in self.links] for own in above]
        kinship = Kinship(mx.from_lists(parents, len(held)), pivot.members[held])
        index, wrong = Mistakes(kinship, pivot.lemmas, random).instead_of(
            np.searchsorted(held, right)
        )
        possible = np.flatnonzero(pivot.pos[held[wrong]] == pivot.pos[right[index]])
        chosen = random.permutation(possible)[:MOST_MISTAKES]
        return index[chosen], held[wrong[chosen]]

    def _features(
        self, words: np.ndarray, concepts: np.ndarray, right: np.ndarray
    ) -> Iterator[np.ndarray]:
        pivot, ancestry = self.pivot, self.pivot.ancestry
        likely = mx.matrix(
            [word for word, ranked in enumerate(self.ranked) for _ in ranked],
            [pivot.numbers[one.concept] for ranked in self.ranked for one in ranked],
            self.own.shape,
            [one.probability for ranked in self.ranked for one in ranked],
        )
        pairs = [(self.words[w], pivot.ids[c]) for w, c in zip(words, concepts, strict=True)]
        chances = np.array(self.ranker.probabilities(pairs))
        yield chances
        yield chances / (mx.row_maxima(likely)[words] + FAINT)
        yield mx.row_maxima(likely)[words]
        yield dots(ancestry, concepts, mx.shares(likely) @ ancestry, words)
        yield dots(pivot.members, concepts, self.translations, words)
        yield dots(pivot.members, concepts, likely @ pivot.members, words)
        yield dots(pivot.descriptions, concepts, mx.shares(likely) @ pivot.descriptions, words)
        yield mx.row_sizes(self.translations)[words]
        yield mx.row_sizes(self.own)[words]
        # What the word's other senses leave unexplained.
        explained = self.own.multiply(likely).sum(axis=1)[words] - cells(likely, words, right)
        yield np.round(likely.sum(axis=1)[words] - explained, 3)

    def _sense(self, word: Word, concept: str) -> SenseSubject | None:
        for synset in self.graph.senses.get((word.lemma, word.pos), ()):
            if self.links.get(synset) == concept:
                return SenseSubject(synset, word.lemma)
        return None

    def _mends(self, word: int) -> list[Place]:
        """Moving it, as far as it has a likely concept that it lacks, or else removing it."""
        others = [one for one in self._others(word)[:MENDS] if one.probability >= FAINT]
        total = max(1, sum(one.probability for one in others))
        mends = [
            Place("synonym", self._target(concept), chance / total, reasons, operation="replace")
            for concept, chance, reasons in others
        ]
        rest = max(FAINT_MEND, 1 - sum(mend.confidence for mend in mends))
        mends.append(Place(REMOVE, "", rest, operation="remove"))
        return sorted(mends, key=lambda mend: -mend.confidence)
