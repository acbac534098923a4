"""What evidence is drawn from, besides the wordnet: the text, its vectors and any extras."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.cards import Word
from pipeline.attach.embeddings import Embeddings
from pipeline.attach.glosses import Glosses
from pipeline.attach.occurrences import Occurrences
from pipeline.attach.settings import Settings
from pipeline.attach.taxonomy import Taxonomy
from pipeline.encoder.vectors import Encoder
from pipeline.errors import InputError
from pipeline.languages import Language
from pipeline.messages import gettext as _
from pipeline.progress import Progress
from pipeline.text.corpus import Text
from pipeline.vectors.files import Vectors, read_vectors
from pipeline.vectors.vocabulary import Vocabulary

Pair = tuple[str, str, float]  # hyponym, hypernym, confidence
FEWEST_WORDS = 10
# A word with this share of the text counts half in a gloss or phrase (Arora et al. 2017).
COMMON = 1e-3
# Only so many of the commonest forms are mapped to their lemmas, to bound memory.
MOST_FORMS = 500_000
# A gloss says the most at its start: a token's weight is 1 / sqrt(this + its position).
GLOSS_FADING = 4
# In a language with no list of stop words, so many of the commonest tokens stand in for it.
GUESSED_STOP_WORDS = 30


@dataclass(frozen=True)
class Extras:
    """Evidence that a run can do without."""

    # What written patterns found. A generator of them runs while word2vec trains.
    pairs: Iterable[Pair] = ()
    vectors_file: Path | None = None  # the user's own
    encoder: Encoder | None = None


@dataclass
class Resources:
    """The text's side, shared by every part of speech."""

    vocabulary: Vocabulary
    language: Language
    settings: Settings
    embeddings: Embeddings
    pairs: Sequence[Pair] = ()
    own_vectors: Vectors | None = None  # the user's
    encoder: Encoder | None = None

    @classmethod
    def of(
        cls, text: Text, language: Language, settings: Settings, folder: Path, progress: Progress
    ) -> "Resources":
        """word2vec starts to train at once."""
        progress(_("Counting words"))
        vocabulary = Vocabulary(text, settings.min_frequency)
        if (words := int(vocabulary.is_word.sum())) < FEWEST_WORDS:
            raise InputError(
                _(
                    "The text is too small to learn from: it has %(tokens)s tokens. It needs "
                    "%(fewest)s different words that are used at least %(uses)s times, and has "
                    "%(words)s. Add more text.",
                    tokens=f"{len(text.tokens):,}",
                    fewest=FEWEST_WORDS,
                    uses=settings.min_frequency,
                    words=words,
                )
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
        self.pairs, self.encoder = list(extras.pairs), extras.encoder
        if extras.vectors_file:
            progress(_("Reading your vectors"))
            wanted = {lemma for taxonomy in known for lemma in taxonomy.inventory.lemmas}
            wanted |= {self.language.normalise(word.lemma) for word in words}
            self.own_vectors = read_vectors(extras.vectors_file, wanted, self.language.normalise)

    @property
    def fingerprint(self) -> tuple:
        """All that a trained model depends on, but for the wordnet."""
        own = self.own_vectors and (self.own_vectors.total, self.own_vectors.vectors.shape[1])
        encoder = self.encoder and self.encoder.fingerprint
        return self.embeddings.fingerprint, bool(self.pairs), own, encoder

    def base_form(self, token: str) -> str:
        form = self.language.normalise(token)
        return self._base_forms.get(form, form)

    @cached_property
    def _base_forms(self) -> dict[str, str]:
        text = self.vocabulary.text
        rarest_first = np.argsort(self.vocabulary.type_counts, kind="stable")[-MOST_FORMS:].tolist()
        lemma_of = text.lemma_of.tolist()
        return {
            self.language.normalise(text.forms[number]): text.lemmas[lemma_of[number]]
            for number in rarest_first
        }

    @cached_property
    def occurrences(self) -> Occurrences:
        return Occurrences(self.vocabulary, self.base_form)

    @cached_property
    def frequency(self) -> np.ndarray:
        """(rows + 1,)"""
        return np.append(self.vocabulary.counts, 0).astype(np.float32)

    @cached_property
    def weight(self) -> np.ndarray:
        """How much each row tells about a phrase that it is in: (rows + 1,)."""
        share = self.frequency / len(self.vocabulary.text.tokens)
        return COMMON / (COMMON + share) * np.append(self.vocabulary.is_word, False)

    @cached_property
    def is_content(self) -> np.ndarray:
        """(rows + 1,): false for punctuation and function words."""
        vocabulary, stop_words = self.vocabulary, self.language.stop_words
        is_stop_word = np.array([lemma in stop_words for lemma in vocabulary.lemmas], bool)
        if not stop_words:
            is_stop_word[:GUESSED_STOP_WORDS] = True
        return np.append(vocabulary.is_word & ~is_stop_word, False)

    def gloss_parts(self, glosses: Glosses) -> mx.Matrix:
        """The weight of each of the text's words in each gloss: (glosses, rows + 1)."""
        rows = self.vocabulary.any_rows(glosses.words)[glosses.word]
        weights = self.weight[rows] / np.sqrt(GLOSS_FADING + glosses.position)
        return mx.matrix(glosses.gloss, rows, (len(glosses.sizes), len(self.weight)), weights)
