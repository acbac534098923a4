"""Multiword terms: how often listed ones are used, and which of the text's are worth adding."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from pipeline.attach.cards import Card, Word
from pipeline.attach.lemma_probability import (
    FEWEST_EXAMPLES,
    LEAST_WORTH,
    NAME_SHARE,
    LemmaProbability,
    as_worth,
    out_of_sample,
)
from pipeline.attach.resources import Resources
from pipeline.attach.taxonomy import Taxonomy
from pipeline.text.corpus import Text
from pipeline.vectors.vocabulary import CHUNK, Vocabulary, chunks

SEARCHED_CHUNKS = 12  # of a long text, spread evenly through it
TERM_WORTH = 0.65  # a phrase that looks like a term is still often only a phrase


def frequencies(words: Sequence[Word], resources: Resources) -> list[int]:
    """Uses in the text, however few."""
    text, vocabulary = resources.vocabulary.text, resources.vocabulary
    numbers = {lemma: number for number, lemma in enumerate(text.lemmas)}
    lemmas = [resources.language.normalise(word.lemma) for word in words]
    phrases = {
        lemma: tuple(numbers.get(resources.base_form(part), -1) for part in lemma.split())
        for lemma in lemmas
        if " " in lemma and lemma not in numbers
    }
    counts = _count(set(phrases.values()), text)
    rows = [vocabulary.row(lemma, word.pos) for lemma, word in zip(lemmas, words, strict=True)]
    return [
        int(
            resources.frequency[row]
            or (text.counts[numbers[lemma]] if lemma in numbers else counts[phrases.get(lemma, ())])
        )
        for lemma, row in zip(lemmas, rows, strict=True)
    ]


def _count(phrases: set[tuple[int, ...]], text: Text) -> Counter[tuple[int, ...]]:
    phrases = {phrase for phrase in phrases if -1 not in phrase}
    counts: Counter[tuple[int, ...]] = Counter()
    openings = np.array([phrase[0] * len(text.lemmas) + phrase[1] for phrase in phrases])
    sizes = {len(phrase) for phrase in phrases}
    for part in chunks(len(text.tokens) if phrases else 0, CHUNK):
        lemmas = text.lemma_of[text.tokens[part.start : part.stop + max(sizes)]].astype(np.int64)
        for start in np.flatnonzero(
            np.isin((lemmas[:-1] * len(text.lemmas) + lemmas[1:])[:CHUNK], openings)
        ):
            counts.update(
                {tuple(lemmas[start : start + size].tolist()) for size in sizes} & phrases
            )
    return counts


def worthy_terms(resources: Resources, worth: LemmaProbability, nouns: Taxonomy) -> Iterator[Card]:
    """Noun phrases of two words, or of two with a function word between, that look like the wordnet's own."""
    phrases = [Phrases(resources, worth, size) for size in (2, 3)]
    lemmas = [lemma for found in phrases for lemma in found.lemmas]
    if not lemmas:
        return
    features = np.vstack([found.features for found in phrases])
    counts = np.concatenate([found.counts for found in phrases])
    in_wordnet = {
        lemma for taxonomy in worth.taxonomies.values() for lemma in taxonomy.inventory.lemmas
    }
    labels = np.array([(lemma, False) in nouns.inventory.lemma_numbers for lemma in lemmas])
    if min(labels.sum(), (~labels).sum()) >= FEWEST_EXAMPLES:
        chances = as_worth(
            out_of_sample(features, labels, np.ones(len(labels)), resources.settings.seed), labels
        )
    else:
        chances = np.concatenate([found.guess for found in phrases])
    for lemma, count, chance in zip(
        lemmas, counts.tolist(), (TERM_WORTH * chances).tolist(), strict=True
    ):
        if (
            chance > LEAST_WORTH
            and lemma not in in_wordnet
            and lemma.replace(" ", "-") not in in_wordnet
        ):
            spelled = resources.vocabulary.text.spelling(lemma, "n")
            yield Card(Word(spelled, "n"), count, worth=chance)


class Phrases:
    """The runs of `size` tokens that begin and end with a content word and are used often enough."""

    def __init__(self, resources: Resources, worth: LemmaProbability, size: int) -> None:
        vocabulary, language = resources.vocabulary, resources.language
        text, rare = vocabulary.text, len(vocabulary)
        stop = np.array([lemma in language.stop_words for lemma in vocabulary.lemmas] + [False])
        stop[:30] |= vocabulary.is_word[:30] & (not language.stop_words)
        content = np.append(vocabulary.is_word, False) & ~stop
        parts = list(chunks(len(text.tokens) - size + 1, CHUNK))
        searched = parts[:: -(-len(parts) // SEARCHED_CHUNKS)]
        starts = np.concatenate(
            [self._starts(vocabulary, part, size, content, stop) for part in searched]
        )
        keys = vocabulary.at(starts[:, None] + np.arange(size)) @ (rare + 1) ** np.arange(size)
        _, phrase, counts = np.unique(keys, return_inverse=True, return_counts=True)
        starts = starts[counts[phrase] >= resources.settings.min_frequency]
        _, first, phrase, counts = np.unique(
            keys[counts[phrase] >= resources.settings.min_frequency],
            return_index=True,
            return_inverse=True,
            return_counts=True,
        )
        self.counts = counts * len(parts) // len(searched)
        ends = [vocabulary.at(starts[first]), vocabulary.at(starts[first] + size - 1)]
        head, other = ends if language.head_first else ends[::-1]
        capital = np.array([form[:1].isupper() for form in text.forms])
        capitals = (
            np.bincount(phrase, capital[text.tokens[starts + size - 1]], len(counts)) / counts
        )
        cohesion = [self.counts / vocabulary.counts[end] for end in ends]
        # A piece of a longer phrase nearly always has the same word beside it.
        bound = [_commonest(phrase, vocabulary.at(starts + n)) for n in (-1, size)]
        fixed = [share / counts * content[beside] for beside, share in bound]
        open_ended = [
            np.bincount(phrase, content[vocabulary.at(starts + n)], len(counts)) / counts
            for n in (-1, size)
        ]
        classes = np.where(worth.known.any(axis=1, keepdims=True), worth.known, worth.chances)
        space = resources.embeddings.counted("window")
        likeness = np.einsum("ij,ij->i", space[head], space[other])
        columns = [
            np.full(len(counts), size),
            self.counts,
            capitals,
            likeness,
            *cohesion,
            *fixed,
            *open_ended,
        ]
        self.features = np.column_stack(
            [
                *columns,
                vocabulary.counts[head],
                vocabulary.counts[other],
                classes[head],
                classes[other],
            ]
        )
        self.guess = (
            np.sqrt(cohesion[0] * cohesion[1])
            * classes[head, 0]
            * (capitals < NAME_SHARE)
            * (1 - np.maximum(*fixed))
        )
        forms = [
            [text.forms[t] for t in _commonest(phrase, text.tokens[starts + n])[0].tolist()]
            for n in range(size)
        ]
        forms[0 if language.head_first else -1] = [vocabulary.lemmas[row] for row in head.tolist()]
        self.lemmas = [language.normalise(" ".join(words)) for words in zip(*forms, strict=True)]

    @staticmethod
    def _starts(
        vocabulary: Vocabulary, part: slice, size: int, content: np.ndarray, stop: np.ndarray
    ) -> np.ndarray:
        rows = vocabulary.at(np.arange(part.start, part.stop + size - 1))
        fits = content[rows[: 1 - size]] & content[rows[size - 1 :]]
        starts = part.start + np.flatnonzero(fits & stop[rows[1:-1]] if size == 3 else fits)
        sentences = vocabulary.text.starts
        return starts[sentences[np.searchsorted(sentences, starts, side="right")] >= starts + size]


def _commonest(groups: np.ndarray, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each group's commonest value, and its count."""
    keys, counts = np.unique(groups.astype(np.int64) << 32 | values, return_counts=True)
    order = np.lexsort((-counts, keys >> 32))
    best = order[np.unique(keys[order] >> 32, return_index=True)[1]]
    return keys[best] & 0xFFFFFFFF, counts[best]
