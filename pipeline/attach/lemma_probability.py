"""Which words of a text are real lemmas, and of what part of speech: learned from those that the wordnet has.

What a wordnet lacks is mostly names, typos and inflected forms, so it serves as the counter-examples. The few
real lemmas among it then stand out as looking like the words that it has.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from pipeline.attach.cards import Card, Word
from pipeline.attach.matrices import Index
from pipeline.attach.resources import Resources
from pipeline.attach.taxonomy import Taxonomy
from pipeline.text.normalise import search_key

CLASSES = "nvar"
FEWEST_EXAMPLES = 40
SHORTEST = 3  # letters
NAME_SHARE = 0.5  # of a word's uses inside sentences: with more capitals than this, it is a name
LEAST_WORTH = 0.05
JUNK_WEIGHT = 5
ENDINGS = (2, 3, 4)


def out_of_sample(
    features: np.ndarray, labels: np.ndarray, weights: np.ndarray, seed: int
) -> np.ndarray:
    """Each row's chance of being true, by trees that did not see it, as a share of a clear example's chance."""
    from sklearn.ensemble import HistGradientBoostingClassifier

    halves, chances = np.zeros(len(labels), int), np.zeros(len(labels))
    for label in (False, True):
        halves[labels == label] = np.arange((labels == label).sum()) % 2
    for half in (0, 1):
        trees = HistGradientBoostingClassifier(
            learning_rate=0.15,
            max_iter=50,
            max_leaf_nodes=16,
            l2_regularization=5,
            max_bins=63,
            early_stopping=False,
            random_state=seed,
        )
        with threadpool_limits(1):  # again, since the import has only now loaded OpenMP
            trees.fit(features[halves != half], labels[halves != half], weights[halves != half])
            chances[halves == half] = trees.predict_proba(features[halves == half])[:, 1]
    return chances


def as_worth(chances: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """A small wordnet has few of the real lemmas, so chances are measured against those of the ones that it has."""
    usual = np.quantile(chances[labels], 0.6)
    return np.tanh(1.5 * chances / max(usual, 1e-9))


class LemmaProbability:
    def __init__(
        self, resources: Resources, taxonomies: dict[str, Taxonomy], junk: Collection[Word]
    ) -> None:
        self.resources, self.vocabulary, self.taxonomies = (
            resources,
            resources.vocabulary,
            taxonomies,
        )
        self.junk = {resources.language.normalise(word.lemma) for word in junk}

    def words(self) -> Iterator[Card]:
        vocabulary, stop_words = self.vocabulary, self.resources.language.stop_words
        known = self.known.any(axis=1)
        for row in np.flatnonzero(
            vocabulary.is_word & ~known & (self.chances.max(axis=1) > LEAST_WORTH)
        ):
            lemma, pos = vocabulary.lemmas[row], CLASSES[self.chances[row].argmax()]
            if lemma not in stop_words and len(lemma) >= (SHORTEST if lemma.isascii() else 2):
                spelled = vocabulary.text.spelling(lemma, pos)
                if self.taxonomies[pos].inventory.capitalising:
                    spelled = self.resources.language.capitalise(spelled)
                yield Card(
                    Word(spelled, pos),
                    int(vocabulary.counts[row]),
                    worth=float(self.chances[row].max()),
                )

    def part_of_speech(self, lemma: str) -> str:
        """For a phrase, that of its head; for a word that the text lacks, that of known words which end like it."""
        language = self.resources.language
        parts = language.normalise(lemma).split() or [""]
        head = parts[0 if language.head_first else -1]
        row = self.vocabulary.any_row.get(head)
        if row is not None and self.chances[row].any():
            return CLASSES[self.chances[row].argmax()]
        votes = next(
            (self._by_ending[head[-n:]] for n in reversed(ENDINGS) if head[-n:] in self._by_ending),
            None,
        )
        return votes.most_common(1)[0][0] if votes else "n"

    @cached_property
    def _by_ending(self) -> dict[str, Counter[str]]:
        found: dict[str, Counter[str]] = defaultdict(Counter)
        for pos, taxonomy in self.taxonomies.items():
            for lemma, name in taxonomy.inventory.lemma_numbers:
                for size in ENDINGS if not name and " " not in lemma else ():
                    found[lemma[-size:]][pos] += 1
        return found

    @cached_property
    def known(self) -> np.ndarray:
        """(rows, classes): whether the wordnet has it."""
        known = np.zeros((len(self.vocabulary) + 1, len(CLASSES)), bool)
        for column, pos in enumerate(CLASSES):
            known[self.taxonomies[pos].inventory.rows(self.vocabulary), column] = True
        return known[:-1]

    @cached_property
    def chances(self) -> np.ndarray:
        """(rows, classes): how likely each is a real lemma of each part of speech."""
        vocabulary, known = self.vocabulary, self.known
        common = np.where(vocabulary.capitals > NAME_SHARE, 0, 1 - vocabulary.capitals)[:, None]
        if self.taxonomies["n"].inventory.capitalising:
            common = np.ones_like(common)
        tags = np.array(vocabulary.tags)[:, None] == np.array(list(CLASSES))
        learnable = np.minimum(known.sum(axis=0), (~known).all(axis=1).sum()) >= FEWEST_EXAMPLES
        if not learnable.any():
            return 0.5 * common * (tags if vocabulary.tagged else np.array([1, 0, 0, 0]))
        classes = self._classes()
        labels, rows = known.sum(axis=1) > 0, np.flatnonzero(vocabulary.is_word)
        weights = np.where([lemma in self.junk for lemma in vocabulary.lemmas], JUNK_WEIGHT, 1)
        real = np.zeros(len(vocabulary))
        features = np.column_stack([self._spelling(), classes])
        real[rows] = out_of_sample(
            features[rows], labels[rows], weights[rows], self.resources.settings.seed
        )
        real = as_worth(real, labels)[:, None]
        if vocabulary.tagged:
            return np.where(learnable, real, 0.5) * common * tags
        shares = np.maximum(classes, 1e-3) ** 2 * learnable
        return real * np.sqrt(common) * shares / shares.sum(axis=1, keepdims=True)

    def _classes(self) -> np.ndarray:
        """(rows, classes): a linear guess at `known` from the words on either side and from the ending."""
        from sklearn.linear_model import Ridge
        from sklearn.model_selection import KFold, cross_val_predict

        vocabulary = self.vocabulary
        endings = Index([lemma[-n:] for n in (1, *ENDINGS)] for lemma in vocabulary.lemmas).has
        vectors = self.resources.embeddings.counted("position")[:-1, :100]
        features = sparse.hstack(
            [0.3 * endings[:, endings.sum(axis=0) >= 10], vectors], format="csr"
        )
        targets = self.known / np.maximum(self.known.sum(axis=1, keepdims=True), 1)
        return cross_val_predict(
            Ridge(alpha=2, solver="lsqr", tol=1e-3),
            features,
            targets,
            cv=KFold(2, shuffle=True, random_state=0),
        )

    def _spelling(self) -> np.ndarray:
        """(rows, figures): signs of names, inflected forms and typos."""
        vocabulary, language, rows = (
            self.vocabulary,
            self.resources.language,
            self.vocabulary.any_row,
        )
        text, frequency = vocabulary.text, self.resources.frequency
        as_lemma = np.array(
            [
                form.lower() == text.lemmas[n]
                for form, n in zip(text.forms, text.lemma_of.tolist(), strict=True)
            ]
        )
        lower = np.array([form.islower() for form in text.forms])

        def commonest(words: Iterator[str]) -> float:
            return max((frequency[rows[word]] for word in words if word in rows), default=0)

        plain = Counter[str]()
        for lemma, count in zip(vocabulary.lemmas, vocabulary.counts.tolist(), strict=True):
            plain[search_key(lemma).replace("-", "")] += count
        shapes = [
            (
                len(lemma),
                not lemma.isalpha(),
                commonest(base for base, _ in language.bases(lemma)) / count,
                commonest(iter([lemma[:-1]])) / count,
                commonest(iter([lemma[:-2], lemma[:-3]])) / count,
                commonest(lemma[cut:] for cut in range(3, len(lemma) - 3)) > 0,
                count / plain[search_key(lemma).replace("-", "")],
            )
            for lemma, count in zip(vocabulary.lemmas, vocabulary.counts.tolist(), strict=True)
        ]
        forms = vocabulary.by_row(lower & (vocabulary.type_counts > 0))
        unchanged = vocabulary.by_row(as_lemma * vocabulary.type_counts) / vocabulary.counts
        return np.column_stack([shapes, vocabulary.capitals, forms, unchanged, vocabulary.counts])
