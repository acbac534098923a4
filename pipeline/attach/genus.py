"""Which words of a gloss name its hypernym, the genus term: "a small *rain gauge* that floats".

It is learned from the wordnet's own glosses, so no language needs rules.
"""

from collections.abc import Sequence

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.context import FeatureContext
from pipeline.attach.glosses import Glosses
from pipeline.attach.matrices import Matrix
from pipeline.attach.taxonomy import Taxonomy

# In tokens. A genus term hardly ever ends later in a gloss, or is longer.
LATEST_END, LONGEST_TERM = 12, 3
# The text's commonest words are told apart as a term's neighbours; any other is known by its class.
CUES = 200
TRAINING_GLOSSES = 8000
# The very commonest are function words, even if the wordnet has them as nouns ("a", "in").
FUNCTION_WORDS = 40
# So many words have a weight of their own as a term: "kind" is seldom the genus, "device" often.
WEIGHTED_WORDS = 5000
# A token's class: 0 past the gloss's end, 1 to 8 by the parts of speech that it has, or this.
FUNCTION = 9


class Terms:
    """Each run of tokens near the start of a gloss that spells a lemma of the inventory."""

    def __init__(self, glosses: Glosses, heads: Sequence[str], context: FeatureContext) -> None:
        """`heads` are those of the words that the glosses define."""
        self.glosses, self.context = glosses, context
        numbers = context.inventory.lemma_numbers
        words = glosses.words
        self.token_lemma = np.array([numbers.get((word, False), -1) for word in words], np.int32)
        self.token_lemma = self.token_lemma[glosses.word]
        early = glosses.position < LATEST_END
        ends = [np.flatnonzero(early & (self.token_lemma >= 0))]
        lemmas = [self.token_lemma[ends[0]]]
        for size in range(2, LONGEST_TERM + 1):
            end = np.flatnonzero(early & (glosses.position >= size - 1))
            lemma = self._phrases(end, size)
            ends.append(end[lemma >= 0])
            lemmas.append(lemma[lemma >= 0])
        self.size = np.repeat(np.arange(1, LONGEST_TERM + 1), [len(end) for end in ends])
        self.end, self.lemma = np.concatenate(ends), np.concatenate(lemmas)
        self.gloss = glosses.gloss[self.end]
        head_words = np.array([glosses.numbers.get(head, -1) for head in heads], np.int32)
        self.is_head = glosses.word[self.end] == head_words[self.gloss]

        vocabulary = context.resources.vocabulary
        self.token_row = vocabulary.any_rows(words)[glosses.word]
        senses = context.inventory.graph.senses
        rivals = [pos for pos in "nva" if pos != context.inventory.pos]
        other_classes = [
            ((word, rivals[0]) in senses) + 2 * ((word, rivals[1]) in senses) for word in words
        ]
        self.token_classes = np.array(other_classes, np.int32)[glosses.word]

    def _phrases(self, end: np.ndarray, size: int) -> np.ndarray:
        """The lemma that the `size` tokens up to each `end` spell, or -1."""
        glosses, phrases = self.glosses, self.context.phrases
        runs = glosses.word[end[:, None] + np.arange(1 - size, 1)]
        may_begin = np.array([word in phrases.first_words for word in glosses.words], bool)
        may_end = np.array([word in phrases.last_words for word in glosses.words], bool)
        possible = np.flatnonzero(may_begin[runs[:, 0]] & may_end[runs[:, -1]])
        spellings = np.array(glosses.words, object)[runs[possible]]
        found = np.full(len(end), -1)
        found[possible] = [phrases.numbers.get(tuple(run), -1) for run in spellings.tolist()]
        return found

    def describe(self, known: Taxonomy) -> tuple[np.ndarray, Matrix]:
        """The terms that the wordnet has, and their one-hot features."""
        glosses = self.glosses
        terms = np.flatnonzero(known.present[self.lemma])
        end, size = self.end[terms], self.size[terms]
        start = end - size + 1
        is_known = np.append(known.present, False)[self.token_lemma]
        word_class = 1 + is_known + 2 * self.token_classes
        word_class[self.token_row < FUNCTION_WORDS] = FUNCTION
        cue = np.where(self.token_row < CUES, FUNCTION + self.token_row, word_class)
        next_class = glosses.beside(word_class, 1)

        def count_before(marked: np.ndarray) -> np.ndarray:
            running = np.cumsum(marked) - marked
            return np.minimum(running[start] - running[glosses.starts[start]], 3)

        content = is_known & (word_class != FUNCTION)
        earlier_words = count_before(content & (self.token_classes < 2))
        earlier_phrases = count_before(content & (next_class == FUNCTION))
        is_late = earlier_phrases > 0
        # Longer terms are written later, and so prevail.
        longest_to, longest_from = np.zeros((2, len(glosses.word)), np.int32)
        longest_to[end] = longest_from[start] = size
        within = (longest_to[end] > size) + 2 * (longest_from[start] > size)

        cues, classes = FUNCTION + CUES, FUNCTION + 1
        # Each feature is a pair of small numbers, with how many values the first can take.
        pairs = [
            (LATEST_END, glosses.position[start], size),
            (4, earlier_words, earlier_phrases),
            (cues, glosses.beside(cue, -1)[start], is_late),
            (cues, glosses.beside(cue, 1)[end], is_late),
            (cues, glosses.beside(cue, 2)[end], next_class[end]),
            (cues, glosses.beside(cue, -2)[start], is_late),
            (classes, word_class[end], next_class[end]),
            (4, within, size),
            (2, self.is_head[terms], size),
            (WEIGHTED_WORDS + 1, np.minimum(self.token_row[end], WEIGHTED_WORDS), size > 1),
        ]
        columns, width = np.empty((len(terms), len(pairs)), np.int32), 0
        for number, (values, first, second) in enumerate(pairs):
            columns[:, number] = width + first * classes + second
            width += values * classes
        return terms, mx.from_ranked(columns, np.ones(columns.shape, np.float32), width)


class GenusModel:
    """Logistic regression on where a term stands, given one state of the wordnet."""

    def __init__(self, own: Terms, known: Taxonomy) -> None:
        from sklearn.linear_model import LogisticRegression

        self.known = known
        terms, features = own.describe(known)
        linked = np.flatnonzero((mx.row_sizes(known.parents) > 0) & (own.glosses.sizes > 0))
        linked = linked[:: max(1, len(linked) // TRAINING_GLOSSES)]
        sample = np.flatnonzero(np.isin(own.gloss[terms], linked))
        # A gloss often passes over its synset's hypernym, and names the next.
        above = (known.parents + known.parents @ known.parents) @ known.members
        is_genus = mx.holds(above, own.gloss[terms[sample]], own.lemma[terms[sample]])
        self.weights = np.zeros(features.shape[1], np.float32)
        self.bias = np.log((is_genus.sum() + 0.1) / ((~is_genus).sum() + 1))
        if 0 < is_genus.sum() < len(is_genus):
            fitted = LogisticRegression(C=0.5, solver="liblinear", tol=0.003, random_state=0)
            fitted.fit(features[sample], is_genus)
            self.weights, self.bias = fitted.coef_[0].astype(np.float32), fitted.intercept_[0]
        self.of_synsets = mx.scale_rows(self._chances(own, terms, features), known.alive)

    def of(self, found: Terms) -> Matrix:
        """(glosses, lemmas): the chance that each lemma is the genus term."""
        return self._chances(found, *found.describe(self.known))

    def _chances(self, found: Terms, terms: np.ndarray, features: Matrix) -> Matrix:
        odds = np.exp(features @ self.weights + self.bias)
        shape = len(found.glosses.sizes), len(self.known.present)
        # A gloss seldom has two, so its terms compete.
        return mx.shares(mx.matrix(found.gloss[terms], found.lemma[terms], shape, odds), 1)
