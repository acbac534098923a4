"""A pivot wordnet as matrices. Its synsets are called concepts, and its words lemmas."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import regex
from scipy import sparse

from pipeline import languages
from pipeline.attach import matrices as mx
from pipeline.attach.matrices import Matrix
from pipeline.concepts.kept import kept_index
from pipeline.concepts.spelling import SpellingIndex
from pipeline.text.normalise import normalise
from pipeline.wordnet.graph import Graph

PARTS_OF_SPEECH = "nvar"
TOKEN = regex.compile(r"[\p{L}\p{M}]+")
STEM_LETTERS = 6  # so that "protect" meets "protection"
SENSE_DECAY = 1.5  # a lemma's nth sense counts for n to the minus this
OTHER_CASE = 0.2  # what "Turkey" counts for as a reading of "turkey"
ANCESTOR_DECAY, ANCESTOR_LEVELS = 0.8, 5
MOSTLY = 0.7  # of a text's words are known, if it is in the pivot's language
LEADING_WORDS = ("to", "a", "an", "the")  # dictionaries write "to run" and "the Pacific"


def unit_rows(cells: Matrix) -> Matrix:
    return mx.scale_rows(cells, 1 / np.sqrt(np.maximum(cells.power(2).sum(axis=1), 1e-12)))


def rarity(cells: Matrix) -> np.ndarray:
    """Each column's inverse document frequency."""
    rows, columns = cells.shape
    return np.log((rows + 1) / (np.bincount(cells.indices, minlength=columns) + 1))


class Pivot:
    def __init__(self, graph: Graph, folder: Path | None = None) -> None:
        """`folder` keeps what is slow to build."""
        self.graph, self.folder = graph, folder
        self.language = languages.load(graph.language or "en")
        self.ids = list(graph.synsets)
        self.numbers = {concept: number for number, concept in enumerate(self.ids)}
        nodes = graph.synsets.values()
        self.pos = np.array([node.pos for node in nodes], "U1")
        self.is_instance = np.array([bool(node.instance_of) for node in nodes], bool)
        above = [[self.numbers[id] for id in n.hypernyms + n.instance_of] for n in nodes]
        self.parents = mx.from_lists(above, len(self.ids))
        self.children = self.parents.T.tocsr()
        self.lemmas = list(dict.fromkeys(lemma for lemma, _ in graph.senses))
        self.lemma_numbers = {lemma: number for number, lemma in enumerate(self.lemmas)}
        self._spellings: dict[str, list[int]] = defaultdict(list)
        for number, lemma in enumerate(self.lemmas):
            self._spellings[normalise(lemma)].append(number)
        self._index_senses()
        self._index_terms()

    def _index_senses(self) -> None:
        """Matrices (lemmas, concepts), and `members` the other way."""
        lemmas, concepts, ranks, counts, is_first = [], [], [], [], []
        for (lemma, _), synsets in self.graph.senses.items():
            for rank, synset in enumerate(synsets, 1):
                lemmas.append(self.lemma_numbers[lemma])
                concepts.append(self.numbers[synset])
                ranks.append(rank)
                counts.append(self.graph.counts.get((lemma, synset), 0))
                is_first.append(self.graph.synsets[synset].lemmas[0] == lemma)
        shape = len(self.lemmas), len(self.ids)
        self.senses = mx.matrix(lemmas, concepts, shape)
        self.members = self.senses.T.tocsr()
        self.first_members = mx.matrix(lemmas, concepts, shape, is_first)
        self.counts = mx.matrix(lemmas, concepts, shape, counts)
        by_order = mx.matrix(lemmas, concepts, shape, np.power(ranks, -SENSE_DECAY))
        # How likely a lemma of a known part of speech means each concept.
        self.by_order = self._shares_within_pos(by_order)
        self.by_count = self._shares_within_pos(self.counts + by_order)

    def _shares_within_pos(self, senses: Matrix) -> Matrix:
        parts = [mx.shares(mx.scale_columns(senses, self.pos == pos)) for pos in PARTS_OF_SPEECH]
        return sum(parts[1:], parts[0])

    def _index_terms(self) -> None:
        """A term is the stem of a word in a gloss or a lemma."""
        texts = [node.gloss for node in self.graph.synsets.values()] + self.lemmas
        sources = [self.language.code, *texts]
        self._terms = kept_index(
            self.folder, "terms", sources, lambda: mx.Index(self._terms_in(texts))
        )
        terms = self._terms.has
        glosses, self.lemma_terms = terms[: len(self.ids)], terms[len(self.ids) :]
        self.term_weights = rarity(glosses)
        self.gloss_uses = np.bincount(glosses.indices, minlength=glosses.shape[1])
        own = mx.binary(self.members @ self.lemma_terms)
        described = glosses + 0.5 * mx.binary(own + self.parents @ own)
        # (concepts, terms): of the gloss, the concept's words and its hypernyms' words.
        self.descriptions = unit_rows(mx.scale_columns(described, self.term_weights))

    def _stems(self, token: str) -> list[str]:
        if token in self.language.stop_words:
            return []
        bases = (base for base, _ in self.language.bases(token) if base in self._spellings)
        return [next(bases, token)[:STEM_LETTERS]]

    def _terms_in(self, texts: Iterable[str]) -> Iterator[list[str]]:
        stems = cache(self._stems)
        for text in texts:
            yield [stem for token in TOKEN.findall(text.lower()) for stem in stems(token)]

    def terms_of(self, texts: Iterable[str]) -> Matrix:
        """(texts, terms)"""
        return self._terms.find(self._terms_in(texts))

    def look_up(self, translation: str) -> dict[int, float]:
        """The lemmas that a translation may be, with a weight for each."""
        key = normalise(translation)
        first, _, rest = key.partition(" ")
        readings = [key, key.replace("-", " "), key.replace(" ", "-"), key.replace(" ", "")]
        if first in LEADING_WORDS:
            readings.append(rest)
        found = next(filter(None, map(self._spellings.get, readings)), [])
        same_case = {n for n in found if self.lemmas[n].islower() == translation.islower()}
        return {n: 1 if n in same_case or not same_case else OTHER_CASE for n in found}

    def lemmas_in(self, text: str) -> list[int]:
        """The lemmas among a phrase's words and pairs of words, in order."""
        tokens, found = TOKEN.findall(text.lower()), []
        for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
            if token not in self.language.stop_words:
                bases = [base for base, _ in self.language.bases(token)]
                forms = [f"{token} {following}", token, *bases]
                found += [self.lemma_numbers[f] for f in forms if f in self.lemma_numbers][:1]
        return found

    def is_in_its_language(self, text: str) -> bool:
        tokens = TOKEN.findall(text.lower())
        stop_words = sum(token in self.language.stop_words for token in tokens)
        return stop_words + len(self.lemmas_in(text)) >= MOSTLY * len(tokens)

    @cached_property
    def by_term(self) -> Matrix:
        """(terms, concepts): the senses of the lemmas that have a term, the commoner ones first."""
        lemmas = mx.scale_rows(mx.shares(self.lemma_terms), 1 + self.counts.sum(axis=1))
        return mx.shares(lemmas.T.tocsr() @ self.by_count).sqrt()

    @cached_property
    def ancestry(self) -> Matrix:
        """(concepts, concepts): each with its ancestors. Two rows' cosine is their kinship."""
        found = level = sparse.eye_array(len(self.ids), dtype=np.float32, format="csr")
        for _ in range(ANCESTOR_LEVELS):
            level = ANCESTOR_DECAY * level @ mx.shares(self.parents)
            found = found + level
        return unit_rows(mx.scale_columns(found, rarity(found)))

    @cached_property
    def in_pos(self) -> Matrix:
        """(concepts, 4): a 1 for each one's part of speech, in the order of PARTS_OF_SPEECH."""
        return Matrix(self.pos[:, None] == list(PARTS_OF_SPEECH), dtype=np.float32)

    @cached_property
    def plain_lemmas(self) -> np.ndarray:
        """Single words that are no names. A word's spelling and vector are compared with these."""
        any_case = self.language.capitalises_nouns
        is_plain = [" " not in one and (any_case or one == one.lower()) for one in self.lemmas]
        return np.flatnonzero(is_plain)

    @cached_property
    def spelling(self) -> SpellingIndex:
        return SpellingIndex(self.written(self.plain_lemmas), self.folder)

    def written(self, lemmas: Sequence[int] | np.ndarray) -> list[str]:
        return [self.lemmas[lemma] for lemma in lemmas]

    @cached_property
    def priors(self) -> dict[str, np.ndarray]:
        """What makes a concept likely to have a word, whichever it is. Each is (concepts,)."""
        lemma_counts = self.counts.sum(axis=1)
        gloss_uses = mx.row_maxima(mx.scale_columns(self.lemma_terms, self.gloss_uses))
        gloss_uses *= mx.row_sizes(self.lemma_terms) == 1
        is_name = np.array([lemma != lemma.lower() for lemma in self.lemmas], np.float32)
        is_phrase = np.array([" " in lemma for lemma in self.lemmas], np.float32)
        hyponyms = mx.row_sizes(self.children)
        return {
            "tagged uses": np.log1p(self.counts.sum(axis=0)),
            "tagged uses of its lemmas": np.log1p(
                mx.row_maxima(mx.scale_columns(self.members, lemma_counts))
            ),
            "uses in glosses": np.log1p(gloss_uses @ self.by_count),
            "first senses": np.log1p(self.by_order.sum(axis=0)),
            "members": np.log1p(mx.row_sizes(self.members)),
            "names": mx.shares(self.members) @ is_name,
            "phrases": mx.shares(self.members) @ is_phrase,
            "instance": self.is_instance,
            "hyponyms": np.log1p(hyponyms),
            "their hyponyms": np.log1p(self.children @ hyponyms),
            "sisters": np.log1p(self.parents @ hyponyms),
            "gloss length": np.log1p(mx.row_sizes(self.descriptions)),
        }
