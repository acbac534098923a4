"""Words and phrases that the text has too seldom to give them vectors."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.attach import matrices as mx
from pipeline.attach import shipped
from pipeline.attach.branches import DEEPEST, Branches
from pipeline.attach.cards import Word
from pipeline.attach.occurrences import KEPT, Occurrences
from pipeline.attach.placing import Attacher
from pipeline.attach.propose import propose
from pipeline.attach.resources import Resources
from pipeline.attach.settings import Settings
from pipeline.attach.taxonomy import Taxonomy
from pipeline.progress import silent
from pipeline.vectors import cache
from pipeline.vectors.vocabulary import Vocabulary
from pipeline.wordnet.graph import Graph, Node
from tests.pipeline.made_up_world import FAMILIES, LANGUAGE, project_folder, text, text_of, world


def first_hypernyms(graph, words, folder, corpus=None):
    cards = propose(graph, corpus or text(), LANGUAGE, words, Settings(), folder).cards
    found = {}
    for card in cards:
        hypernyms = [place for place in card.places if place.relation == "hypernym"]
        found[card.word.lemma] = max(hypernyms, key=lambda place: place.confidence).target
    return [found[word.lemma] for word in words]


def coined(random):
    return "".join(random.choice(list("chjqwxy"), 6))


def add_synset(graph, lemma, pos="n", hypernyms=(), similar=()):
    graph.synsets[lemma] = Node(pos, hypernyms=list(hypernyms), similar=tuple(similar))
    graph.add_sense(lemma, lemma)


@pytest.mark.parametrize("shape", ["qq{}x", "qq{}x yyh{}"], ids=["word", "phrase"])
def test_three_uses_are_enough_to_find_the_family(shape, tmp_path):
    lemmas = [shape.format(letter, letter) for letter in "abcdefghij"]
    sentences = list(world().sentences)
    for family, lemma in enumerate(lemmas):
        sister = world().synsets[f"f{family}-2"][0][0]
        own = [one for one in sentences if f" {sister} was " in one][:2]
        own += [one for one in sentences if one.startswith(f"Every {sister} ")]
        sentences += [one.replace(f" {sister} ", f" {lemma} ", 1) for one in own]
    corpus = text_of("\n".join(sentences), tmp_path)
    found = first_hypernyms(world().graph(), [Word(one, "n") for one in lemmas], tmp_path, corpus)
    assert sum(target == f"f{family}" for family, target in enumerate(found)) >= 8


def test_a_word_goes_beside_the_one_that_differs_as_other_sisters_do(tmp_path):
    graph, words = world().graph(), []
    random = np.random.default_rng(0)
    for number in range(6 * FAMILIES):
        stem, family = coined(random), f"f{number % FAMILIES}"
        add_synset(graph, stem + "man", hypernyms=[family])
        add_synset(graph, stem + "dom", hypernyms=[f"f{random.integers(FAMILIES)}"])
        if number < FAMILIES:
            words.append(Word(stem + "wyf", "n"))
        else:
            add_synset(graph, stem + "wyf", hypernyms=[family])
    assert first_hypernyms(graph, words, tmp_path) == [f"f{n}" for n in range(FAMILIES)]


def test_the_noun_of_an_adjective_goes_under_that_of_a_similar_one(tmp_path):
    graph, words, homes = world().graph(), [], []
    random = np.random.default_rng(0)
    for family in range(FAMILIES):
        head, *satellites, last = (coined(random) for _ in range(6))
        add_synset(graph, head, "a", similar=[*satellites, last])
        add_synset(graph, head + "ness", hypernyms=[f"f{family}"])
        for adjective in *satellites, last:
            add_synset(graph, adjective, "a", similar=[head])
        for adjective in satellites:
            add_synset(graph, adjective + "ness", hypernyms=[head + "ness"])
        words.append(Word(last + "ness", "n"))
        homes.append(head + "ness")
    assert first_hypernyms(graph, words, tmp_path) == homes


@given(start=st.integers(0, 5000), size=st.integers(2, 4))
def test_every_use_of_a_phrase_is_counted_and_some_are_kept(start, size):
    lemmas = [text().lemmas[number] for number in text().lemma_of[text().tokens]]
    run = lemmas[start : start + size]
    phrase, vocabulary = " ".join(run), Vocabulary(text(), 5)
    expected = [
        at for at, one in enumerate(lemmas) if one == run[0] and lemmas[at : at + size] == run
    ]
    occurrences = Occurrences(vocabulary, str)
    uses = occurrences.uses(["no such", phrase], np.full(2, len(vocabulary)))
    assert occurrences.counts == {phrase: len(expected)}
    assert 0 < len(uses.word) <= KEPT
    assert set(uses.word) == {1}
    assert set(uses.first) <= set(expected)
    assert (uses.last == uses.first + size - 1).all()


def test_a_candidate_agrees_more_with_votes_the_lower_their_common_ancestor():
    known = Taxonomy.of(world().graph(), "n", LANGUAGE)
    number = known.inventory.synset_numbers
    votes = mx.matrix([0], [number["f1-1"]], (1, len(number)))
    candidates = np.array([[number["f1-2"], number["f2-2"]]])
    sister, stranger = Branches(known).agreement([votes], candidates).ravel()
    assert sister == pytest.approx(np.log(len(number) / 13))
    assert stranger == 0


def test_a_long_chain_of_hypernyms_costs_no_more_than_its_length():
    graph = Graph("qaa")
    for number in range(3000):
        add_synset(graph, f"s{number}", hypernyms=[f"s{(number + 1) % 3000}"])
    assert Branches(Taxonomy.of(graph, "n", LANGUAGE)).within.nnz <= 3000 * (DEEPEST + 2)


def test_the_shipped_weights_are_of_the_present_features():
    resources = Resources.of(text(), LANGUAGE, Settings(), project_folder(), silent)
    resources.pairs = [("a", "b", 1.0)]
    resources.embeddings.wait()
    known = Taxonomy.of(world().graph(), "n", LANGUAGE)
    names = Attacher(known, resources, (), project_folder(), silent).ranker.feature_names
    assert set(names) == set(cache.load(shipped.PATH)["names"])
    weights = shipped.starting_weights([names[0], "an encoder's"])["input"]
    assert weights.any(axis=1).tolist() == [True, False]
