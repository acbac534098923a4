"""One contract for all evidence: a held-out word is, to it, a word that was never entered."""

import functools
from dataclasses import replace

import numpy as np
import pytest

from pipeline.attach import matrices as mx
from pipeline.attach.context import FeatureContext
from pipeline.attach.evidence import KINDS
from pipeline.attach.evidence.base import Area, Features, Votes
from pipeline.attach.folds import hide_links, hide_words
from pipeline.attach.queries import make_queries
from pipeline.attach.resources import Resources
from pipeline.attach.settings import Settings
from pipeline.attach.taxonomy import Taxonomy
from pipeline.progress import silent
from pipeline.vectors.files import Vectors
from pipeline.wordnet.graph import Node
from tests.pipeline.made_up_world import LANGUAGE, project_folder, text, world

HIDDEN = {"f1": 0, "f2-0": 1, "f3-1": 0, "f3-2": 0, "f5-3": 0}  # an inner node, synonyms and leaves


def lemma(synset, number=0):
    return world().synsets[synset][0][number]


def whole_graph():
    graph = world().graph()
    graph.synsets["verb"] = Node("v")
    for synset in ("f3-2", "f3-4"):
        graph.add_sense(lemma(synset)[:-1], "verb")
    for synset in ("f3-2", "f4-2", "f5-2", "f6-2", "f7-2"):
        graph.synsets[f"{synset}-twin"] = Node("n", hypernyms=[synset[:2]])
        graph.add_sense(lemma(synset) + "ess", f"{synset}-twin")
    return graph


def graph_that_never_had(lemmas):
    graph = whole_graph()
    for synset, node in list(graph.synsets.items()):
        node.lemmas = [one for one in node.lemmas if one not in lemmas]
        if not node.lemmas:
            del graph.synsets[synset]
            for child in graph.synsets.values():
                child.hypernyms = node.hypernyms if synset in child.hypernyms else child.hypernyms
    graph.senses = {key: senses for key, senses in graph.senses.items() if key[0] not in lemmas}
    return graph


class RandomEncoder:
    """Each text has a vector of its own, with no model to load."""

    def encode(self, texts):
        seeds = (list(text.encode()) for text in texts)
        return np.array([np.random.default_rng(seed).normal(size=16) for seed in seeds], np.float32)


@functools.cache
def resources():
    found = Resources.of(text(), LANGUAGE, Settings(), project_folder(), silent)
    found.pairs = [
        (lemma("f3-2"), lemma("f3"), 0.8),
        (lemma("f3-2"), lemma("f1"), 0.5),
        (lemma("f1-2"), lemma("f1"), 0.5),
    ]
    rows = {(word, ""): row for row, word in enumerate(found.vocabulary.lemmas)}
    found.own_vectors = Vectors(rows, found.embeddings.counted("window"), len(rows))
    found.encoder = RandomEncoder()
    return found


def figures(kind, known, words, synsets):
    """All that one kind of evidence says of these words and synsets."""
    context = FeatureContext(resources(), known.inventory)
    columns = np.array([known.inventory.synset_numbers[synset] for synset in synsets])
    found = {}
    as_if_rare = np.repeat([False, True], len(words))
    words = words * 2
    for signal in kind(context).given(known)(make_queries(words, context, known, as_if_rare)):
        if isinstance(signal, Votes | Area):
            found[signal.name, type(signal)] = signal.support.toarray()[:, columns]
        elif isinstance(signal, Features):
            found[signal.names] = signal.of(np.tile(columns, (len(words), 1)))
    return found


def assert_same(first, second):
    assert first.keys() == second.keys()
    assert any(values.any() for values in first.values())
    for name in first:
        np.testing.assert_allclose(first[name], second[name], atol=2e-3, err_msg=str(name))


@pytest.mark.parametrize("kind", KINDS)
def test_a_held_out_word_leaks_into_no_evidence(kind):
    lemmas = [lemma(synset, number) for synset, number in HIDDEN.items()]
    whole = Taxonomy.of(whole_graph(), "n", LANGUAGE)
    fold = hide_words(whole, np.array([whole.inventory.find(one) for one in lemmas]))
    never = Taxonomy.of(graph_that_never_had(lemmas), "n", LANGUAGE)
    glosses = [world().synsets[synset][1] for synset in HIDDEN]
    words = fold.words + [
        replace(word, gloss=gloss) for word, gloss in zip(fold.words, glosses, strict=True)
    ]
    held_out, absent = (
        figures(kind, known, words, never.inventory.ids) for known in (fold.known, never)
    )
    assert_same(held_out, absent)


@pytest.mark.parametrize("kind", KINDS)
def test_a_held_out_link_leaks_into_no_evidence(kind):
    whole, graph = Taxonomy.of(whole_graph(), "n", LANGUAGE), whole_graph()
    fold = hide_links(
        whole, np.array([whole.inventory.synset_numbers[synset] for synset in HIDDEN])
    )
    for synset in HIDDEN:
        graph.synsets[synset].hypernyms = []
    never = Taxonomy.of(graph, "n", LANGUAGE)
    assert_same(
        *(figures(kind, known, fold.words, whole.inventory.ids) for known in (fold.known, never))
    )


def test_the_answers_of_a_lesson_are_where_the_words_would_go_back():
    whole = Taxonomy.of(whole_graph(), "n", LANGUAGE)
    fold = hide_words(
        whole, np.array([whole.inventory.find(lemma(synset)) for synset in ("f1", "f1-1", "f2-0")])
    )
    hypernyms, synonyms, hyponyms, new = (
        [{whole.inventory.ids[synset] for synset in mx.in_row(answer, word)} for word in range(3)]
        for answer in fold.answers
    )
    assert hypernyms == [{"top"}, {"top"}, {"f2"}]
    assert synonyms == [set(), set(), {"f2-0"}]
    assert hyponyms == [{f"f1-{n}" for n in range(12) if n != 1}, set(), set()]
    assert new == [{"top"}, {"top"}, set()]


def test_taking_out_words_on_a_cycle_ends():
    graph = whole_graph()
    graph.add_relation("f1", "hypernym", "f1-1")
    whole = Taxonomy.of(graph, "n", LANGUAGE)
    known = whole.without(
        np.array([whole.inventory.find(lemma(synset)) for synset in ("f1", "f1-1")])
    )
    assert [
        whole.inventory.ids[h]
        for h in mx.in_row(known.parents, whole.inventory.synset_numbers["f1-2"])
    ] == ["top"]
