"""gensim's word2vec, trained on a vocabulary's rows."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from pipeline.messages import gettext as _
from pipeline.messages import gettext_noop
from pipeline.progress import Progress, silent
from pipeline.vectors import cache
from pipeline.vectors.vocabulary import CHUNK, Vocabulary, chunks

STAGE = gettext_noop("Training word vectors")
# Tokens trained on between reports of progress.
ROUND = 4 * CHUNK
# In tokens. gensim would silently cut a much longer line short.
LONGEST_LINE = 1000
# A short text is read more often, or its vectors would hardly move.
TOKENS_TO_READ, MOST_EPOCHS = 6_000_000, 30
# Subsampling spares any word with fewer uses, which matters in a short text.
USES_KEPT = 50
# Skip-gram on a longer text trains on several cores, and so does not repeat exactly.
LONG_TEXT = 3_000_000


@dataclass(frozen=True)
class Word2VecParameters:
    """The defaults are gensim's own, which Sand et al. used."""

    skipgram: bool = True
    epochs: int = 5
    window: int = 5
    negative: int = 5
    sample: float = 1e-3
    alpha: float = 0.025
    dimensions: int = 100
    within_sentences: bool = True
    seed: int = 1
    workers: int = 1  # only one gives the same vectors every time


def papers_parameters(tokens: int, skipgram: bool, seed: int) -> Word2VecParameters:
    """Five epochs within sentences, however long the text."""
    workers = 2 if skipgram and tokens > LONG_TEXT else 1
    return Word2VecParameters(skipgram=skipgram, seed=seed, workers=workers)


def usual_parameters(tokens: int, skipgram: bool, seed: int) -> Word2VecParameters:
    """For the ranker, similar words and the patterns' filter, which all share one set of vectors.

    CBOW's were chosen on folds of three wordnets. Its windows cross the ends of sentences, for
    neighbouring sentences share a topic.
    """
    epochs = min(MOST_EPOCHS, TOKENS_TO_READ // tokens)
    if skipgram:
        workers = papers_parameters(tokens, skipgram, seed).workers
        return Word2VecParameters(epochs=max(5, epochs), seed=seed, workers=workers)
    return Word2VecParameters(
        skipgram=False,
        epochs=max(3, epochs),
        window=3,
        negative=3,
        sample=max(5e-5, USES_KEPT / tokens),
        alpha=0.1,
        within_sentences=False,
        seed=seed,
    )


def word2vec(
    vocabulary: Vocabulary,
    parameters: Word2VecParameters,
    folder: Path,
    stop_words: Collection[str] = (),
    progress: Progress = silent,
) -> np.ndarray:
    """Vectors (rows + 1, dimensions), trained or found in `folder`.

    Punctuation and `stop_words` get zeros.
    """
    path = cache.entry(folder, "word2vec", vocabulary.fingerprint, parameters, sorted(stop_words))
    stopped = np.array([lemma in stop_words for lemma in vocabulary.lemmas], bool)
    wanted = vocabulary.is_word & ~stopped
    return cache.by_row(path, vocabulary, lambda: _train(vocabulary, wanted, parameters, progress))


def _train(
    vocabulary: Vocabulary, wanted: np.ndarray, parameters: Word2VecParameters, progress: Progress
) -> np.ndarray:
    """From memory, because on Windows gensim cannot open a file whose path is not ASCII."""
    from gensim.models import Word2Vec

    rounds = list(chunks(len(vocabulary.text.tokens), ROUND)) * parameters.epochs
    progress(_(STAGE), 0, len(rounds))
    vectors = np.zeros((len(vocabulary) + 1, parameters.dimensions), np.float32)
    if wanted.sum() < 2:
        return vectors
    model = Word2Vec(
        sg=parameters.skipgram,
        vector_size=parameters.dimensions,
        window=parameters.window,
        negative=parameters.negative,
        # Subsampling is done below, by the same rule, so gensim never reads a skipped token.
        sample=0,
        min_count=1,
        seed=parameters.seed,
        workers=parameters.workers,
    )
    rows = np.flatnonzero(wanted)
    model.build_vocab_from_freq(
        dict(zip(rows.tolist(), vocabulary.counts[rows].tolist(), strict=True))
    )
    excess = vocabulary.counts / (parameters.sample * vocabulary.counts[wanted].sum())
    keep_chance = np.append((np.sqrt(excess) + 1) / excess * wanted, 0).astype(np.float32)
    rates = np.linspace(parameters.alpha, model.min_alpha, len(rounds) + 1)
    random = np.random.default_rng(parameters.seed)
    for done, part in enumerate(rounds):
        lines = _sample(vocabulary, part, keep_chance, parameters.within_sentences, random)
        if len(lines.rows):
            model.min_alpha_yet_reached = parameters.alpha  # or gensim warns that the rate rose
            start, end = rates[done : done + 2]
            model.train(
                lines, total_words=len(lines.rows), epochs=1, start_alpha=start, end_alpha=end
            )
        progress(_(STAGE), done + 1, len(rounds))
    vectors[model.wv.index_to_key] = model.wv.vectors
    return vectors


@dataclass
class Lines:
    """Text as gensim reads it. Rows stand for the words."""

    rows: np.ndarray
    bounds: list[int]

    def __iter__(self) -> Iterator[list[int]]:
        for start, stop in pairwise(self.bounds):
            yield self.rows[start:stop].tolist()


def _sample(
    vocabulary: Vocabulary,
    part: slice,
    keep_chance: np.ndarray,
    within_sentences: bool,
    random: np.random.Generator,
) -> Lines:
    """This part of the text, with its commonest words thinned out."""
    rows = vocabulary.row_of_type[vocabulary.text.tokens[part]]
    kept = np.flatnonzero(random.random(len(rows), np.float32) < keep_chance[rows])
    bounds = np.array([0, len(kept)])
    if within_sentences:
        bounds = np.union1d(bounds, np.searchsorted(kept, vocabulary.text.starts - part.start))
    long_lines = np.flatnonzero(np.diff(bounds) > LONGEST_LINE)
    cuts = [np.arange(bounds[line], bounds[line + 1], LONGEST_LINE) for line in long_lines]
    return Lines(rows[kept], np.unique(np.concatenate([bounds, *cuts])).tolist())
