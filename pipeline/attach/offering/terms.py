"""Which of the text's phrases are terms: those that are used like the wordnet's own."""

from collections.abc import Iterator

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.cards import Card, Word
from pipeline.attach.offering.lemmas import LemmaProbability
from pipeline.attach.offering.trees import FEWEST_EXAMPLES, LEAST_PROBABILITY, commonest, like_known
from pipeline.attach.resources import Resources
from pipeline.vectors.vocabulary import CHUNK, NAME_SHARE, Vocabulary, chunks

# Of a long text, spread evenly through it.
SEARCHED_CHUNKS = 12
# A phrase that looks like a term is still often only a phrase: its score is raised to this power
# and multiplied by this. Both were set by reading the first cards of three corpora.
TERM_POWER, TERM_PRIORITY = 3, 0.3
# The commonest tokens are told apart as a phrase's neighbours: "a", "called", "is".
CUES = 24
# Uses within so many tokens count as one passage.
PASSAGE = 2000


def terms(resources: Resources, lemmas: LemmaProbability) -> Iterator[Card]:
    """Noun phrases of two words, or of two with a function word between."""
    found = [phrases for size in (2, 3) if (phrases := Phrases(resources, size)).counts.size]
    if not found:
        return
    keys = [key for phrases in found for key in phrases.keys]
    counts = np.concatenate([phrases.counts for phrases in found])
    nouns = lemmas.taxonomies["n"].inventory
    known = np.array([(key, False) in nouns.lemma_numbers for key in keys])
    if min(known.sum(), (~known).sum()) >= FEWEST_EXAMPLES:
        features = np.vstack([phrases.features(lemmas) for phrases in found])
        features = np.column_stack([features, _records_of_parts(found, known)])
        junk = np.array([key in lemmas.junk for key in keys])
        chances = like_known(features, known, junk, resources.settings.seed) ** TERM_POWER
    else:
        chances = np.concatenate([phrases.guess(lemmas) for phrases in found])
    for number in np.flatnonzero(chances > LEAST_PROBABILITY):
        if not any(map(lemmas.is_held, _singulars(keys[number], resources))):
            word = Word(resources.vocabulary.text.spelling(keys[number], "n"), "n")
            yield Card(word, int(counts[number]), [], TERM_PRIORITY * float(chances[number]))


def _singulars(key: str, resources: Resources) -> Iterator[str]:
    """The phrase, and what it would be if one of its words were inflected."""
    yield key
    words = key.split()
    for position, word in enumerate(words):
        for base in resources.base_form(word), *dict(resources.language.bases(word)):
            yield " ".join([*words[:position], base, *words[position + 1 :]])


def _records_of_parts(found: list["Phrases"], known: np.ndarray) -> np.ndarray:
    """For the head and the modifier: how many other phrases it is in, and what share are terms.

    "Young" and "main" begin hundreds of phrases, and hardly any term.
    """
    columns = []
    for part in ("head", "modifier"):
        rows = np.concatenate([getattr(phrases, part) for phrases in found])
        others = np.bincount(rows)[rows] - 1
        other_terms = np.bincount(rows, known)[rows] - known
        # Coarse, or trees would read a phrase's own label from what was taken off for it.
        columns += [others, np.round(np.log2((other_terms + 0.5) / (others + 5)))]
    return np.column_stack(columns)


class Phrases:
    """The runs of `size` tokens that begin and end with a content word and are common enough."""

    def __init__(self, resources: Resources, size: int) -> None:
        self.resources, self.size = resources, size
        vocabulary, language = resources.vocabulary, resources.language
        text = vocabulary.text
        parts = list(chunks(len(text.tokens) - size + 1, CHUNK))
        searched = parts[:: -(-len(parts) // SEARCHED_CHUNKS)]
        starts = np.concatenate([self._starts(vocabulary, part) for part in searched])
        codes = vocabulary.at(starts[:, None] + np.arange(size))
        codes = codes @ (len(vocabulary) + 1) ** np.arange(size)
        _, phrase, counts = np.unique(codes, return_inverse=True, return_counts=True)
        common = counts[phrase] >= resources.settings.min_frequency
        # For each use: where it starts, and which phrase it is of.
        self.starts = starts[common]
        _, first_use, self.phrase, self.uses = np.unique(
            codes[common], return_index=True, return_inverse=True, return_counts=True
        )
        self.counts = self.uses * len(parts) // len(searched)
        first, last = (vocabulary.at(self.starts[first_use] + at) for at in (0, size - 1))
        self.head, self.modifier = (first, last) if language.head_first else (last, first)

        # Each word in its commonest form, but the head as its lemma.
        words = []
        for position in range(size):
            types, _ = commonest(self.phrase, text.tokens[self.starts + position])
            words.append([text.forms[number] for number in types.tolist()])
        words[0 if language.head_first else -1] = [vocabulary.lemmas[row] for row in self.head]
        self.keys = [language.normalise(" ".join(own)) for own in zip(*words, strict=True)]

    def _starts(self, vocabulary: Vocabulary, part: slice) -> np.ndarray:
        size, is_content = self.size, self.resources.is_content
        rows = vocabulary.at(np.arange(part.start, part.stop + size - 1))
        fits = is_content[rows[: 1 - size]] & is_content[rows[size - 1 :]]
        if size == 3:
            is_function_word = np.append(vocabulary.is_word, False) & ~is_content
            fits &= is_function_word[rows[1:-1]]
        starts = part.start + np.flatnonzero(fits)
        sentences = vocabulary.text.starts
        sentence_ends = sentences[np.searchsorted(sentences, starts, side="right")]
        return starts[sentence_ends >= starts + size]

    def _share(self, of_uses: np.ndarray) -> np.ndarray:
        return np.bincount(self.phrase, of_uses, len(self.uses)) / self.uses

    def _capitals(self) -> np.ndarray:
        text = self.resources.vocabulary.text
        has_capital = np.array([form[:1].isupper() for form in text.forms])
        return self._share(has_capital[text.tokens[self.starts + self.size - 1]])

    def _bound(self, offset: int) -> np.ndarray:
        """A piece of a longer phrase nearly always has the same content word beside it."""
        beside, times = commonest(self.phrase, self.resources.vocabulary.at(self.starts + offset))
        return times / self.uses * self.resources.is_content[beside]

    def features(self, lemmas: LemmaProbability) -> np.ndarray:
        """(phrases, features)"""
        resources, vocabulary = self.resources, self.resources.vocabulary
        space = resources.embeddings.counted("window")
        passages = mx.tally(
            self.phrase, self.starts // PASSAGE, (len(self.uses), len(vocabulary.text.tokens))
        )
        columns = [
            np.full(len(self.uses), self.size),
            self.counts,
            self._capitals(),
            # A term comes in bursts, where the text is about it.
            mx.row_sizes(passages) / self.uses,
            np.einsum("ij,ij->i", space[self.head], space[self.modifier]),
        ]
        for part in self.head, self.modifier:
            columns += [vocabulary.counts[part], self.counts / vocabulary.counts[part]]
            columns += [lemmas.classes[part], vocabulary.capitals[part]]
        for offset in -1, self.size:
            beside = vocabulary.at(self.starts + offset)
            cues = mx.tally(self.phrase, np.minimum(beside, CUES), (len(self.uses), CUES + 1))
            columns += [self._bound(offset), self._share(resources.is_content[beside])]
            columns.append(cues.toarray() / self.uses[:, None])
        return np.column_stack(columns).astype(np.float32)

    def guess(self, lemmas: LemmaProbability) -> np.ndarray:
        """Where the wordnet has too few phrases to learn from: how firmly the words stick."""
        counts = self.resources.vocabulary.counts
        cohesion = self.counts / np.sqrt(counts[self.head] * counts[self.modifier])
        is_piece = np.maximum(self._bound(-1), self._bound(self.size))
        head_is_noun = lemmas.classes[self.head, 0]
        return cohesion * head_is_noun * (self._capitals() < NAME_SHARE) * (1 - is_piece)
