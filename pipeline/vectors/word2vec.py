"""gensim's word2vec, trained on a vocabulary's rows."""

import tempfile
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from pipeline.progress import Progress, silent
from pipeline.vectors import cache
from pipeline.vectors.vocabulary import CHUNK, Vocabulary, chunks

STAGE = "Training word vectors"
ROUND = 12 * CHUNK  # tokens trained on between reports of progress
LINE = 1000  # tokens: gensim cuts a longer sentence short without a word


@dataclass(frozen=True)
class Recipe:
    """The defaults are gensim's own, as in Sand et al. Only one worker gives the same vectors every time."""

    skipgram: bool = True
    epochs: int = 5
    window: int = 5
    negative: int = 5
    sample: float = 1e-3
    alpha: float = 0.025
    dimensions: int = 100
    seed: int = 1
    workers: int = 1


def word2vec(
    vocabulary: Vocabulary,
    recipe: Recipe,
    folder: Path,
    stop_words: Collection[str] = (),
    progress: Progress = silent,
) -> np.ndarray:
    """Vectors (rows + 1, dimensions), trained or found in `folder`. Punctuation and `stop_words` get zeros."""
    path = cache.entry(folder, "word2vec", vocabulary.fingerprint, recipe, sorted(stop_words))
    wanted = vocabulary.is_word & np.array(
        [lemma not in stop_words for lemma in vocabulary.lemmas], bool
    )
    return cache.by_row(
        path, vocabulary, lambda: _train(vocabulary, wanted, recipe, folder, progress)
    )


def _train(
    vocabulary: Vocabulary, wanted: np.ndarray, recipe: Recipe, folder: Path, progress: Progress
) -> np.ndarray:
    from gensim.models import Word2Vec

    rounds = list(chunks(len(vocabulary.text.tokens), ROUND)) * recipe.epochs
    progress(STAGE, 0, len(rounds))
    vectors = np.zeros((len(vocabulary) + 1, recipe.dimensions), np.float32)
    if wanted.sum() < 2:
        return vectors
    model = Word2Vec(
        sg=recipe.skipgram,
        vector_size=recipe.dimensions,
        window=recipe.window,
        negative=recipe.negative,
        sample=0,  # done here, by the same rule, so that gensim need not read the tokens that it would skip
        min_count=1,
        seed=recipe.seed,
        workers=recipe.workers,
    )
    model.build_vocab_from_freq(
        {f"{row:06}": int(vocabulary.counts[row]) for row in np.flatnonzero(wanted)}
    )
    excess = vocabulary.counts / (recipe.sample * vocabulary.counts[wanted].sum())
    chances = np.append((np.sqrt(excess) + 1) / excess * wanted, 0).astype(np.float32)
    rates = np.linspace(recipe.alpha, model.min_alpha, len(rounds) + 1)
    random = np.random.default_rng(recipe.seed)
    folder.mkdir(parents=True, exist_ok=True)
    # From a file gensim trains without Python's lock, so other work can go on beside it.
    with tempfile.TemporaryDirectory(dir=folder, suffix=".partial") as scratch:
        lines = Path(scratch) / "lines.txt"
        for done, part in enumerate(rounds):
            if words := _write_sample(
                vocabulary, vocabulary.text.tokens[part], chances, random, lines
            ):
                model.min_alpha_yet_reached = (
                    recipe.alpha
                )  # or gensim warns that the rate has risen
                start, end = rates[done : done + 2]
                model.train(
                    corpus_file=str(lines),
                    total_words=words,
                    epochs=1,
                    start_alpha=start,
                    end_alpha=end,
                )
            progress(STAGE, done + 1, len(rounds))
    vectors[[int(key) for key in model.wv.index_to_key]] = model.wv.vectors
    return vectors


def _write_sample(
    vocabulary: Vocabulary,
    tokens: np.ndarray,
    chances: np.ndarray,
    random: np.random.Generator,
    path: Path,
) -> int:
    """Rows stand for the words, so a lemma may hold a space. Lines run across sentences, which share a topic."""
    names = np.array([f"{row:06} " for row in range(len(vocabulary))], "S7")
    words = 0
    with path.open("wb") as stream:
        for part in chunks(len(tokens), CHUNK):
            rows = vocabulary.row_of_type[tokens[part]]
            kept = names[rows[random.random(len(rows), np.float32) < chances[rows]]]
            stream.write(b"".join(kept[line].tobytes() + b"\n" for line in chunks(len(kept), LINE)))
            words += len(kept)
    return words
