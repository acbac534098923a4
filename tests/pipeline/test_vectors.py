import gzip
import pickle
from dataclasses import replace

import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from pipeline.errors import InputError
from pipeline.vectors import cache, counts
from pipeline.vectors.files import read_vectors, write_vectors
from pipeline.vectors.neighbours import nearest, unit
from pipeline.vectors.vocabulary import Vocabulary
from pipeline.vectors.word2vec import Word2VecParameters, papers_parameters, word2vec
from tests.pipeline.made_up_world import text, text_of, world

KEYS = ["ice cream", "re'ee", "blåbær"]


@pytest.mark.parametrize("binary", [False, True])
@settings(max_examples=25, derandomize=True, deadline=None)
@given(values=arrays(np.float32, (3, 4), elements=st.floats(0.125, 1024, width=32)))
def test_written_vectors_are_read_back_by_us_and_by_gensim(tmp_path_factory, binary, values):
    path = tmp_path_factory.mktemp("vectors") / "vectors"
    write_vectors(path, KEYS, values, binary)
    found = read_vectors(path, KEYS)
    np.testing.assert_allclose(found.vectors[found.rows(KEYS, "n")], values, rtol=1e-5)
    np.testing.assert_allclose(
        KeyedVectors.load_word2vec_format(str(path), binary=binary).vectors, values, rtol=1e-5
    )


@pytest.mark.parametrize(
    "content",
    [
        b"dog 1 2\ncat 3 4\n",
        b"\xef\xbb\xbf3 2\r\nDog 1 2 \r\n\r\ndog 9 9\r\ncat\t3\t4\r\n",
        "2 2\ndog 1 2\ncat 3 4\n".encode("utf-16"),
        gzip.compress(b"3 2\ndog_VERB 9 9\ndog_NOUN 1 2\ncat_NOUN 3 4\n"),
    ],
)
def test_vectors_are_read_as_people_save_them(tmp_path, content):
    (tmp_path / "vectors").write_bytes(content)
    found = read_vectors(tmp_path / "vectors", {"dog", "cat"})
    assert found.vectors[found.rows(["dog", "cat", "eel"], "n")].tolist() == [
        [1, 2],
        [3, 4],
        [0, 0],
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no vectors"),
        (pickle.dumps({"dog": [1, 2]}), "pickled"),
        (b"1 2\ndog nan 1\n", "finite"),
        (b"2 2\ndog 1 2\ncat 3\n", "line 3"),
        (b"9999999999 2\ndog 1 2\n", "cut short"),
        (b"9999999999 2\ndog \0\0\0\0\0\0\0\0", "cut short"),
        (b"1 999999999\ndog \0\0", "not a word2vec file"),
        (b"Once upon a time\n", "line 1"),
    ],
)
def test_a_bad_vectors_file_is_refused_with_its_cause(tmp_path, content, cause):
    (tmp_path / "vectors").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_vectors(tmp_path / "vectors", {"dog"})


@pytest.mark.parametrize("offsets", [counts.BY_POSITION, counts.BY_WINDOW])
def test_count_vectors_bring_a_family_together(offsets):
    vocabulary, words = Vocabulary(text(), 5), list(world().homes)
    vectors = unit(counts.count_vectors(vocabulary, offsets, 30, seed=1))[
        vocabulary.rows(words, "n")
    ]
    closest = nearest(vectors, vectors, 2)[0][:, 1]
    assert (
        np.mean(
            [
                world().homes[words[n]] == world().homes[word]
                for word, n in zip(words, closest, strict=True)
            ]
        )
        > 0.8
    )


def test_the_end_of_one_very_long_line_is_trained_on(tmp_path):
    filler = " ".join(
        f"w{chr(97 + n % 26)}{chr(97 + n // 26 % 26)}{chr(97 + n // 676 % 3)}"
        for n in range(12_000)
    )
    vocabulary = Vocabulary(text_of(filler + " salt pepper" * 12, tmp_path), 5)
    vectors = word2vec(vocabulary, Word2VecParameters(), tmp_path)
    assert np.linalg.norm(vectors[vocabulary.row("salt", "n")]) > 0.1  # it starts near 0.06


def test_the_papers_vectors_are_trained_five_times_over_and_within_sentences(tmp_path):
    assert papers_parameters(1000, skipgram=True, seed=1).epochs == 5
    # A word that is alone in its sentence has no context, and so stays where it started.
    vocabulary = Vocabulary(replace(text(), starts=np.arange(len(text().tokens) + 1)), 5)
    row = vocabulary.row(world().words[0].lemma, "n")
    papers = papers_parameters(1000, skipgram=True, seed=1)
    within = word2vec(vocabulary, papers, tmp_path)[row]
    across = word2vec(vocabulary, replace(papers, within_sentences=False), tmp_path)[row]
    assert np.linalg.norm(within) < 0.1 < np.linalg.norm(across)


def test_another_seed_trains_other_vectors(tmp_path):
    vocabulary = Vocabulary(text(), 5)
    one, other = (word2vec(vocabulary, Word2VecParameters(seed=n), tmp_path) for n in (1, 2))
    assert not np.allclose(one, other, atol=0.01)


def test_tagged_text_has_a_vector_for_each_part_of_speech(tmp_path):
    lines = "\n".join(f"we_PRON fish_VERB for_ADP fish_NOUN fish_NOUN {n}_NUM" for n in range(5))
    vocabulary = Vocabulary(text_of(lines, tmp_path), 5)
    assert vocabulary.counts[[vocabulary.row("fish", pos) for pos in "nv"]].tolist() == [10, 5]
    assert vocabulary.row("fish", "a") == len(vocabulary)


def test_kept_vectors_follow_their_words_when_a_few_lemmas_change(tmp_path):
    before = Vocabulary(text(), 5)
    vectors = cache.by_row(
        tmp_path / "kept.npz", before, lambda: np.arange(len(before) + 1)[:, None]
    )
    one, other, third = (text().lemmas.index(word) for word in list(world().homes)[:3])
    after = Vocabulary(
        replace(text(), lemma_of=np.where(text().lemma_of == one, other, text().lemma_of)), 5
    )
    kept = cache.by_row(tmp_path / "kept.npz", after, lambda: pytest.fail("computed again"))
    word = text().lemmas[third]
    assert len(kept) == len(vectors) - 1
    assert kept[after.row(word, "n")] == vectors[before.row(word, "n")]
