"""Known words whose uses fit none of their senses.

The ranker places each common word as if it were new. Taking a sense from a word that has several
shows what a place looks like that the remaining senses do not explain.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.cards import Place, Reason
from pipeline.attach.folds import HYPERNYM, NEW_SYNSET, SYNONYM, Task
from pipeline.attach.matrices import Matrix
from pipeline.attach.network import sigmoid
from pipeline.attach.placing import Attacher
from pipeline.audit.detector import FEWEST_EXAMPLES, can_learn, fault_scores, held_out_logits
from pipeline.audit.hiding import Ranking, rank_hidden
from pipeline.audit.kinship import Kinship, cells, dots
from pipeline.audit.lines import unlike_lines
from pipeline.audit.suspects import MISSING_SENSE, MOST_SUSPECTS, Suspect
from pipeline.messages import gettext as _
from pipeline.progress import Progress
from pipeline.questions import WordSubject
from pipeline.vectors.neighbours import largest

FEWEST_USES = 15  # with fewer, one odd sentence looks like a sense
MOST_WORDS = 10_000
# The best of a word's places are looked at, and the first that it does not have are judged.
SEEN, JUDGED = 14, 5
# A sense is taken away with this times its share of the word's uses, as far as its number tells.
TAKING = 1.5
# The least share of common words that lack a sense within reach: see docs/auditing.md.
ERROR_RATE = 0.008


@dataclass
class Cases:
    """Each word as the wordnet has it, and then words with one sense taken away."""

    words: np.ndarray  # rows of the ranking
    taken: np.ndarray  # the synset, or -1
    senses: Matrix  # (cases, synsets) that are left


@dataclass
class Openings:
    """The places that the ranker gives a case's word, and that it does not have."""

    cases: np.ndarray
    synsets: np.ndarray
    is_new: np.ndarray  # a new synset below it, rather than joining it
    chances: np.ndarray
    ranks: np.ndarray


def row_maxima(values: np.ndarray, table: Matrix) -> np.ndarray:
    """Of a value for each cell. No row is empty."""
    return np.maximum.reduceat(values, table.indptr[:-1])


class MissingSenseFinder:
    def __init__(self, attacher: Attacher, seed: int, progress: Progress) -> None:
        self.attacher, self.known, self.progress = attacher, attacher.known, progress
        self.context = attacher.ranker.context
        self.random = np.random.default_rng(seed)
        self.kinship = Kinship(self.known.parents, self.known.members)
        self.uses = self.context.resources.frequency[self.context.rows]

    def suspects(self) -> list[Suspect] | None:
        """None where there is too little to learn from."""
        common = self._common_words()
        if (mx.row_sizes(self.known.senses)[common] > 1).sum() < FEWEST_EXAMPLES:
            return None
        model = self.attacher.kept.trained(Task.WORD)
        if model is None:
            return None
        stage = _("Placing known words anew")
        ranking = rank_hidden(self.attacher.ranker, model, Task.WORD, common, stage, self.progress)
        lemmas = common[np.argsort(ranking.rows[common])]
        chances = sigmoid(ranking.logits) * model.learned

        self.progress(_("Looking for uses that no sense explains"))
        cases = self._cases(lemmas)
        openings = self._openings(cases, ranking, chances)
        taken, words = cases.taken[openings.cases], cases.words[openings.cases]
        is_restored = self._restores(openings, taken)
        if not can_learn(is_restored):
            return None
        features = np.column_stack(list(self._features(lemmas, cases, openings, ranking, chances)))
        logits = held_out_logits(features, is_restored, words, is_restored | (taken < 0))
        counts = len(lemmas), is_restored.sum()
        ratios = logits - np.log(counts[1] / counts[0])
        # The wordnet's own words come first, so their scores keep their rows.
        scores = fault_scores(ratios[taken < 0], ratios[is_restored], *counts, ERROR_RATE)

        by_word: dict[int, list[int]] = {}
        own = np.flatnonzero(taken < 0)
        for row in own[np.argsort(-scores[own])].tolist():
            lemma = lemmas[words[row]]
            if not self._is_explained(lemma, openings.synsets[row]):
                by_word.setdefault(lemma, []).append(row)
        surest = list(by_word.items())[:MOST_SUSPECTS]
        return [self._suspect(lemma, rows, openings, scores, ranking) for lemma, rows in surest]

    def _common_words(self) -> np.ndarray:
        inventory, language = self.known.inventory, self.context.resources.language
        used = np.flatnonzero((self.uses >= FEWEST_USES) & ~inventory.is_name)
        found = []
        for number in used[np.argsort(-self.uses[used], kind="stable")].tolist():
            lemma = inventory.lemmas[number]
            # The uses of "legs" are those of "leg".
            bases = {base for base, _kinds in language.bases(lemma)} - {lemma}
            is_form = any((base, False) in inventory.lemma_numbers for base in bases)
            if len(lemma) > 1 and lemma not in language.stop_words and not is_form:
                found.append(number)
        return np.array(found[:MOST_WORDS], int)

    def _is_explained(self, lemma: int, synset: int) -> bool:
        """By the word with a capital, or by a phrase that it only modifies: "vending machine"."""
        lemmas, heads = self.known.inventory.lemmas, self.context.structure.heads
        word = lemmas[lemma]
        return any(
            lemmas[member] == word or (word in lemmas[member].split() and heads[member] != word)
            for member in mx.in_row(self.known.members, synset)
        )

    def _cases(self, lemmas: np.ndarray) -> Cases:
        senses = self.known.senses[lemmas]
        word = mx.row_of_cells(senses)
        shares = cells(self.known.ordered, lemmas[word], senses.indices)
        is_taken = (mx.row_sizes(senses)[word] > 1) & (
            self.random.random(len(word)) < TAKING * shares
        )
        words = np.concatenate([np.arange(len(lemmas)), word[is_taken]])
        taken = np.concatenate([np.full(len(lemmas), -1), senses.indices[is_taken]])
        shape = len(words), senses.shape[1]
        gone = mx.matrix(np.flatnonzero(taken >= 0), taken[taken >= 0], shape)
        return Cases(words, taken, mx.binary(senses[words] - gone))

    def _openings(self, cases: Cases, ranking: Ranking, chances: np.ndarray) -> Openings:
        below = np.minimum(chances[:, :, HYPERNYM], chances[:, :, NEW_SYNSET])
        below[self.known.is_instance[ranking.synsets]] = 0
        slots, best = largest(np.hstack([chances[:, :, SYNONYM], below]), SEEN)
        is_new, slots = np.divmod(slots, below.shape[1])
        synsets = np.take_along_axis(ranking.synsets, slots, axis=1)
        case = np.repeat(np.arange(len(cases.words)), SEEN)
        synsets, is_new, best = (table[cases.words].ravel() for table in (synsets, is_new, best))
        has_it = cells(cases.senses, case, synsets) > 0
        has_its_like = is_new * cells(cases.senses @ self.known.parents, case, synsets) > 0
        is_open = ~has_it & ~has_its_like & (best > 1e-4)
        ranks = np.cumsum(is_open.reshape(-1, SEEN), axis=1).ravel()
        kept = is_open & (ranks <= JUDGED)
        return Openings(case[kept], synsets[kept], is_new[kept] > 0, best[kept], ranks[kept])

    def _restores(self, openings: Openings, taken: np.ndarray) -> np.ndarray:
        """Whether an opening is the sense that was taken. A synset with no other word went too."""
        synsets = np.maximum(taken, 0)
        was_alone = mx.row_sizes(self.known.members)[synsets] == 1
        is_parent = cells(self.known.parents, synsets, openings.synsets) > 0
        is_same = openings.synsets == taken
        return (taken >= 0) & np.where(openings.is_new, was_alone & is_parent, is_same)

    def _features(
        self,
        lemmas: np.ndarray,
        cases: Cases,
        openings: Openings,
        ranking: Ranking,
        chances: np.ndarray,
    ) -> Iterator[np.ndarray]:
        known, kinship, ancestry = self.known, self.kinship, self.kinship.ancestry
        as_synonym, as_hypernym = (
            mx.from_ranked(ranking.synsets, chances[:, :, output], len(known.alive))
            for output in (SYNONYM, HYPERNYM)
        )
        region = mx.shares(as_synonym + as_hypernym) @ ancestry

        def support(words: np.ndarray, synsets: np.ndarray) -> list[np.ndarray]:
            """What the ranker gives a synset itself, its parent and its part of the hierarchy."""
            return [
                cells(as_synonym, words, synsets),
                dots(known.parents, synsets, as_hypernym, words),
                dots(ancestry, synsets, region, words),
            ]

        # The place itself. The word's own membership would tell that the sense was taken.
        words, synsets = cases.words[openings.cases], openings.synsets
        is_member = cells(known.senses, lemmas[words], synsets)
        for_opening = support(words, synsets)
        yield from (openings.chances, openings.is_new, openings.ranks, *for_opening)
        yield cells(as_hypernym, words, synsets)
        yield mx.row_sizes(known.members)[synsets] - is_member
        yield mx.row_sizes(known.children)[synsets]

        # How well the word's senses explain its uses.
        senses = cases.senses
        of_senses = support(cases.words[mx.row_of_cells(senses)], senses.indices)
        best = [row_maxima(values, senses)[openings.cases] for values in of_senses]
        yield from best
        yield openings.chances / (best[0] + best[1] + 0.01)
        yield for_opening[2] - best[2]
        yield dots(senses @ ancestry, openings.cases, region, words)
        yield mx.row_sizes(senses)[openings.cases]
        yield row_maxima(mx.row_sizes(known.members)[senses.indices], senses)[openings.cases]

        # How far the place is from the nearest of them.
        each = senses[openings.cases]
        opening = mx.row_of_cells(each)
        up, down = kinship.path(synsets[opening], each.indices)
        closeness = dots(ancestry, synsets[opening], ancestry, each.indices)
        synonyms = kinship.shared_words(synsets[opening], each.indices) - is_member[opening]
        for values in closeness, -up, -down, -up - down, synonyms:
            yield row_maxima(values, each)

        for trait in self._traits(lemmas):
            yield trait[words]
        yield chances[:, :, :2].max(axis=(1, 2))[words]
        yield chances[:, :, :2].sum(axis=(1, 2))[words]

    def _traits(self, lemmas: np.ndarray) -> Iterator[np.ndarray]:
        """Its uses may be those of a name, or of another part of speech."""
        inventory, vocabulary = self.known.inventory, self.context.resources.vocabulary
        capital = np.array([form[:1].isupper() for form in vocabulary.text.forms])
        capitals = np.bincount(vocabulary.row_of_type, vocabulary.type_counts * capital)
        yield self.uses[lemmas]
        yield capitals[self.context.rows[lemmas]] / self.uses[lemmas]
        for pos in "nvar".replace(inventory.pos, ""):
            words = [(inventory.written[lemma], pos) for lemma in lemmas]
            yield np.array([len(inventory.graph.senses.get(word, ())) for word in words])

    def _suspect(
        self, lemma: int, rows: list[int], openings: Openings, scores: np.ndarray, ranking: Ranking
    ) -> Suspect:
        inventory = self.known.inventory
        targets = openings.synsets[rows].tolist()
        why = ranking.why(lemma, targets)
        odds = np.exp(scores[rows] - scores[rows[0]])
        mends = []
        for row, target, share in zip(rows, targets, odds / (odds.sum() + 0.5), strict=True):
            relation = "hypernym" if openings.is_new[row] else "synonym"
            mends.append(Place(relation, inventory.ids[target], float(share), why[target]))
        lines = unlike_lines(self.context, self.known, lemma, targets[0])
        return Suspect(
            MISSING_SENSE,
            WordSubject(inventory.written[lemma], inventory.pos),
            float(scores[rows[0]]),
            mends,
            [Reason("unexplained_uses")],
            int(self.uses[lemma]),
            {"lines": lines},
        )
