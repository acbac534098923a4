"""Which words of a text are real lemmas, and of what part of speech: learned from the wordnet's."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

import numpy as np
from scipy import sparse

from pipeline.attach.cards import Card, Word
from pipeline.attach.matrices import Index
from pipeline.attach.offering.trees import FEWEST_EXAMPLES, LEAST_PROBABILITY, commonest, like_known
from pipeline.attach.offering.variants import are_variants
from pipeline.attach.resources import Resources
from pipeline.attach.taxonomy import Taxonomy
from pipeline.text.normalise import search_key
from pipeline.vectors.vocabulary import NAME_SHARE

CLASSES = "nvar"
# In letters. Other scripts write a word in fewer.
SHORTEST_ASCII, SHORTEST_OTHER = 3, 2
ENDINGS = (2, 3, 4)
# The rules of thumb below were set by reading the first cards of three corpora.
# The probability left to a word that is spelled like one in the wordnet: the lemmatiser keeps
# "tigers" whole if the wordnet has the name "Tigers".
LOOKALIKE = 0.05
# To one that may be a form or a spelling of another word, as "longships" is.
INFLECTED = 0.35
# And to one that the wordnet has only inside phrases, like "sapiens".
PIECE = 0.35
# From the first share of its uses beside one content word to the second, a word goes from being
# free to being a piece of a phrase, like "nervosa".
FREE, BOUND = 0.45, 0.8
# A typo is one slip from a word that is so many times as common. Short words differ by one anyway.
TYPO_RATIO, SHORTEST_TYPO, TYPO = 8, 6, 0.4


class LemmaProbability:
    def __init__(
        self, resources: Resources, taxonomies: dict[str, Taxonomy], junk: Collection[Word]
    ) -> None:
        self.resources, self.taxonomies = resources, taxonomies
        self.vocabulary = resources.vocabulary
        self.junk = {resources.language.normalise(word.lemma) for word in junk}

    def words(self) -> Iterator[Card]:
        """The text's likely lemmas that the wordnet lacks."""
        vocabulary, language = self.vocabulary, self.resources.language
        best = self.chances.max(axis=1)
        is_new = vocabulary.is_word & ~self.known.any(axis=1)
        freedom = self._freedom()
        rows = np.flatnonzero(is_new & (best * freedom > LEAST_PROBABILITY))
        variants = are_variants(rows, np.flatnonzero(self.known.any(axis=1)), self.resources)
        for row, is_variant in zip(rows.tolist(), variants.tolist(), strict=True):
            lemma, pos = vocabulary.lemmas[row], CLASSES[self.chances[row].argmax()]
            shortest = SHORTEST_ASCII if lemma.isascii() else SHORTEST_OTHER
            chance = float(best[row] * freedom[row] * self._originality(row, is_variant))
            if lemma in language.stop_words or len(lemma) < shortest or chance <= LEAST_PROBABILITY:
                continue
            yield Card(Word(self._spelled(row, pos), pos), int(vocabulary.counts[row]), [], chance)

    def _spelled(self, row: int, pos: str) -> str:
        vocabulary, language = self.vocabulary, self.resources.language
        spelled = vocabulary.text.spelling(vocabulary.lemmas[row], pos)
        if self.taxonomies[pos].inventory.capitalising:
            return language.capitalise(spelled)
        # The bare form may be mostly a title, as "Portal" is, though "portalen" is commoner.
        is_common = vocabulary.capitals[row] < NAME_SHARE and not language.capitalises_nouns
        return language.lower(spelled) if is_common and spelled.istitle() else spelled

    def _freedom(self) -> np.ndarray:
        """(rows,): 0 for a word that is only ever a piece of a phrase, and 1 for a free one."""
        vocabulary = self.vocabulary
        rows, positions = vocabulary.uses
        used, group, uses = np.unique(rows, return_inverse=True, return_counts=True)
        bound = np.zeros(len(vocabulary))
        for offset in -1, 1:
            beside, times = commonest(group, vocabulary.at(positions + offset))
            share = times / uses * self.resources.is_content[beside]
            bound[used] = np.maximum(bound[used], share)
        return np.interp(bound, [FREE, BOUND], [1, 0])

    def _originality(self, row: int, is_variant: bool) -> float:
        """Less than 1 if it is probably a known word in another shape."""
        lemma, language = self.vocabulary.lemmas[row], self.resources.language
        # In tagged text a known noun may be a new verb.
        if self.is_held(lemma) and not self.vocabulary.tagged:
            return LOOKALIKE
        bases = [base for base, _ in language.bases(lemma)]
        if is_variant or any(base in self._in_text or self.is_held(base) for base in bases):
            return INFLECTED
        # The lemmatiser takes Norwegian "benken", the bench, for a form of the verb "benke".
        form = self.vocabulary.text.forms[self.vocabulary.commonest_type[row]]
        readings = [base for base, _ in language.bases(language.normalise(form)) if base != lemma]
        if any(map(self.is_held, readings)):
            return INFLECTED
        if lemma in self._in_phrases and not self.is_held(lemma):
            return PIECE
        if len(lemma) >= SHORTEST_TYPO:
            rival = self._uses_of_commonest(_slips(lemma))
            if rival > TYPO_RATIO * self.vocabulary.counts[row]:
                return TYPO
        return 1

    def is_held(self, key: str) -> bool:
        """Whether the wordnet has it, but for capitals, spaces or hyphens."""
        return _squeezed(key) in self._held

    @cached_property
    def _in_phrases(self) -> set[str]:
        phrases = (lemma for lemma in self.taxonomies["n"].inventory.lemmas if " " in lemma)
        return {word for phrase in phrases for word in phrase.split()}

    @cached_property
    def _held(self) -> set[str]:
        inventories = [taxonomy.inventory for taxonomy in self.taxonomies.values()]
        return {_squeezed(lemma) for inventory in inventories for lemma in inventory.lemmas}

    @cached_property
    def _in_text(self) -> set[str]:
        return set(self.vocabulary.text.lemmas)

    def _uses_of_commonest(self, words: Iterable[str]) -> float:
        rows = self.vocabulary.any_row
        found = [self.vocabulary.counts[rows[word]] for word in words if word in rows]
        return max(found, default=0)

    def part_of_speech(self, lemma: str) -> str:
        """A phrase has its head's. A word that the text lacks has that of words that end alike."""
        language = self.resources.language
        parts = language.normalise(lemma).split() or [""]
        head = parts[0 if language.head_first else -1]
        row = self.vocabulary.any_row.get(head)
        if row is not None and self.chances[row].any():
            return CLASSES[self.chances[row].argmax()]
        for size in reversed(ENDINGS):
            if head[-size:] in self._by_ending:
                return self._by_ending[head[-size:]].most_common(1)[0][0]
        return "n"

    @cached_property
    def _by_ending(self) -> dict[str, Counter[str]]:
        found: dict[str, Counter[str]] = defaultdict(Counter)
        for pos, taxonomy in self.taxonomies.items():
            for lemma, is_name in taxonomy.inventory.lemma_numbers:
                if not is_name and " " not in lemma:
                    for size in ENDINGS:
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
    def classes(self) -> np.ndarray:
        """(rows, classes): `known` for the wordnet's words, and `chances` for the others."""
        return np.where(self.known.any(axis=1, keepdims=True), self.known, self.chances)

    @cached_property
    def chances(self) -> np.ndarray:
        """(rows, classes): how likely each is a real lemma of each part of speech."""
        vocabulary, is_known = self.vocabulary, self.known.sum(axis=1) > 0
        no_name = np.where(vocabulary.capitals > NAME_SHARE, 0, 1 - vocabulary.capitals)[:, None]
        if self.taxonomies["n"].inventory.capitalising:
            no_name = np.ones_like(no_name)
        tags = np.array(vocabulary.tags)[:, None] == np.array(list(CLASSES))
        learnable = np.minimum(self.known.sum(axis=0), (~is_known).sum()) >= FEWEST_EXAMPLES
        if not learnable.any():
            return 0.5 * no_name * (tags if vocabulary.tagged else np.array([1, 0, 0, 0]))
        guessed_classes = self._guess_classes()
        features = np.column_stack([self._spelling_features(), guessed_classes])
        junk = np.array([lemma in self.junk for lemma in vocabulary.lemmas])
        rows, seed = np.flatnonzero(vocabulary.is_word), self.resources.settings.seed
        is_lemma = np.zeros((len(vocabulary), 1))
        is_lemma[rows, 0] = like_known(features[rows], is_known[rows], junk[rows], seed)
        if vocabulary.tagged:
            return np.where(learnable, is_lemma, 0.5) * no_name * tags
        shares = np.maximum(guessed_classes, 1e-3) ** 2 * learnable
        return is_lemma * np.sqrt(no_name) * shares / shares.sum(axis=1, keepdims=True)

    def _guess_classes(self) -> np.ndarray:
        """(rows, classes): a linear guess at `known`, from the words beside it and its ending."""
        from sklearn.linear_model import Ridge
        from sklearn.model_selection import KFold, cross_val_predict

        lemmas = self.vocabulary.lemmas
        endings = Index([lemma[-size:] for size in (1, *ENDINGS)] for lemma in lemmas).has
        common_endings = endings[:, endings.sum(axis=0) >= 10]
        vectors = self.resources.embeddings.counted("position")[:-1, :100]
        features = sparse.hstack([0.3 * common_endings, vectors], format="csr")
        targets = self.known / np.maximum(self.known.sum(axis=1, keepdims=True), 1)
        halves = KFold(2, shuffle=True, random_state=0)
        ridge = Ridge(alpha=2, solver="lsqr", tol=1e-3)
        return cross_val_predict(ridge, features, targets, cv=halves)

    def _spelling_features(self) -> np.ndarray:
        """(rows, features): signs of names, inflected forms and typos."""
        vocabulary, language = self.vocabulary, self.resources.language
        text, uses_of = vocabulary.text, self._uses_of_commonest
        counts = vocabulary.counts.tolist()
        plain_keys = [search_key(lemma).replace("-", "") for lemma in vocabulary.lemmas]
        uses_of_plain_key: Counter[str] = Counter()
        for key, count in zip(plain_keys, counts, strict=True):
            uses_of_plain_key[key] += count
        shapes = []
        for lemma, key, count in zip(vocabulary.lemmas, plain_keys, counts, strict=True):
            is_compound = uses_of(lemma[cut:] for cut in range(3, len(lemma) - 3)) > 0
            shapes.append(
                (
                    len(lemma),
                    not lemma.isalpha(),
                    uses_of(base for base, _ in language.bases(lemma)) / count,
                    uses_of([lemma[:-1]]) / count,
                    uses_of([lemma[:-2], lemma[:-3]]) / count,
                    is_compound,
                    count / uses_of_plain_key[key],
                )
            )
        lemmas_of_forms = zip(text.forms, text.lemma_of.tolist(), strict=True)
        is_base = np.array([form.lower() == text.lemmas[lemma] for form, lemma in lemmas_of_forms])
        is_lower = np.array([form.islower() for form in text.forms])
        forms = vocabulary.by_row(is_lower & (vocabulary.type_counts > 0))
        uninflected = vocabulary.by_row(is_base * vocabulary.type_counts) / vocabulary.counts
        return np.column_stack([shapes, vocabulary.capitals, forms, uninflected, vocabulary.counts])


def _squeezed(key: str) -> str:
    return key.replace("-", "").replace(" ", "")


def _slips(word: str) -> Iterator[str]:
    """What was meant, if a letter was added, two were swapped, or a double one was left single."""
    for at in range(1, len(word) - 1):
        yield word[:at] + word[at + 1 :]
        yield word[:at] + word[at + 1] + word[at] + word[at + 2 :]
        yield word[:at] + word[at] + word[at:]
