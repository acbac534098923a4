"""What evidence is drawn from, besides the wordnet's own links."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.cards import Word
from pipeline.attach.embeddings import Embeddings
from pipeline.attach.glosses import Glosses
from pipeline.attach.metric import Adapted
from pipeline.attach.settings import Settings
from pipeline.attach.taxonomy import Inventory, Taxonomy
from pipeline.errors import InputError
from pipeline.languages import Language
from pipeline.progress import Progress
from pipeline.text.corpus import Text
from pipeline.vectors.files import Vectors, read_vectors
from pipeline.vectors.relatives import ends
from pipeline.vectors.vocabulary import Vocabulary

Pair = tuple[str, str, float]  # hyponym, hypernym, confidence
FEWEST_WORDS = 10
COMMON = 1e-3  # a word with this share of the text counts half in a gloss or phrase


@dataclass(frozen=True)
class Extras:
    """Evidence that a run can do without."""

    pairs: Iterable[
        Pair
    ] = ()  # what written patterns found; a generator of them runs while word2vec trains
    vectors_file: Path | None = None  # the user's own


@dataclass
class Resources:
    """The text's side, shared by every part of speech."""

    vocabulary: Vocabulary
    language: Language
    settings: Settings
    embeddings: Embeddings
    pairs: Sequence[Pair] = ()
    own_vectors: Vectors | None = None  # the user's

    @classmethod
    def of(
        cls, text: Text, language: Language, settings: Settings, folder: Path, progress: Progress
    ) -> "Resources":
        """word2vec starts to train at once."""
        progress("Counting words")
        vocabulary = Vocabulary(text, settings.min_frequency)
        if (words := int(vocabulary.is_word.sum())) < FEWEST_WORDS:
            raise InputError(
                f"The text is too small to learn from: it has {len(text.tokens):,} tokens. It needs {FEWEST_WORDS} "
                f"different words that are used at least {settings.min_frequency} times, and has {words}. "
                "Add more text."
            )
        return cls(
            vocabulary,
            language,
            settings,
            Embeddings(vocabulary, language, settings, folder, progress),
        )

    def add(
        self, extras: Extras, known: Iterable[Taxonomy], words: list[Word], progress: Progress
    ) -> None:
        """Of a file of vectors, only those of known and asked words are kept."""
        self.pairs = list(extras.pairs)
        if extras.vectors_file:
            progress("Reading your vectors")
            wanted = {lemma for taxonomy in known for lemma in taxonomy.inventory.lemmas}
            wanted |= {self.language.normalise(word.lemma) for word in words}
            self.own_vectors = read_vectors(extras.vectors_file, wanted, self.language.normalise)

    @property
    def fingerprint(self) -> tuple:
        """All that a trained model depends on, but for the wordnet."""
        paper = self.settings.k, self.settings.m, self.settings.d
        own = self.own_vectors and (self.own_vectors.total, self.own_vectors.vectors.shape[1])
        return self.embeddings.fingerprint, paper, bool(self.pairs), own

    def base_form(self, token: str) -> str:
        form = self.language.normalise(token)
        return self._base_forms.get(form, form)

    @cached_property
    def _base_forms(self) -> dict[str, str]:
        text = self.vocabulary.text
        rarest_first = np.argsort(self.vocabulary.type_counts, kind="stable")[-500_000:].tolist()
        lemma_of = text.lemma_of.tolist()
        return {
            self.language.normalise(text.forms[number]): text.lemmas[lemma_of[number]]
            for number in rarest_first
        }

    @cached_property
    def frequency(self) -> np.ndarray:
        """(rows + 1,)"""
        return np.append(self.vocabulary.counts, 0).astype(np.float32)

    @cached_property
    def weight(self) -> np.ndarray:
        """How much each row tells about a phrase that it is in: (rows + 1,)."""
        share = self.frequency / len(self.vocabulary.text.tokens)
        return COMMON / (COMMON + share) * np.append(self.vocabulary.is_word, False)

    def single(self, rows: np.ndarray) -> mx.Matrix:
        """(words, rows + 1): a 1 for each word that has a row."""
        return mx.matrix(
            np.arange(len(rows)), rows, (len(rows), len(self.weight)), rows < len(self.vocabulary)
        )

    def parts(self, lemmas: Sequence[str], rows: np.ndarray) -> mx.Matrix:
        """(words, rows + 1): a word's own row or, where it has none, those of the words that it is made of."""
        lists = [
            self._parts(lemma) if row == len(self.vocabulary) else []
            for lemma, row in zip(lemmas, rows, strict=True)
        ]
        return self.single(rows) + mx.scale_columns(
            mx.from_lists(lists, len(self.weight)), self.weight
        )

    def _parts(self, lemma: str) -> list[int]:
        rows, words = self.vocabulary.any_row, lemma.replace("-", " ").split()
        return [
            rows[word] for word in (words if len(words) > 1 else ends(lemma, rows)) if word in rows
        ]

    def gloss_parts(self, glosses: Glosses) -> mx.Matrix:
        """(glosses, rows + 1). A gloss says the most at its start."""
        rows = np.array(
            [self.vocabulary.any_row.get(word, len(self.vocabulary)) for word in glosses.words], int
        )[glosses.word]
        weights = self.weight[rows] / np.sqrt(4 + glosses.position)
        return mx.matrix(glosses.gloss, rows, (len(glosses.sizes), len(self.weight)), weights)


class FeatureContext:
    """The resources as one inventory sees it."""

    def __init__(self, resources: Resources, inventory: Inventory) -> None:
        self.resources, self.inventory = resources, inventory
        vocabulary = resources.vocabulary
        self.rows = inventory.rows(vocabulary)
        self.used = self.rows < len(vocabulary)
        self.glosses = Glosses(
            [inventory.graph.synsets[s].gloss for s in inventory.ids], resources.base_form
        )
        self.parts = mx.shares(resources.parts(inventory.lemmas, self.rows))
        self._spaces: WeakKeyDictionary[Taxonomy, Adapted] = WeakKeyDictionary()

    @cached_property
    def gloss_parts(self) -> mx.Matrix:
        return self.resources.gloss_parts(self.glosses)

    def space(self, known: Taxonomy) -> Adapted:
        """The text's vectors, adapted to this state of the wordnet."""
        if known not in self._spaces:
            self._spaces[known] = Adapted(self.resources.embeddings.joint, self.rows, known)
        return self._spaces[known]
