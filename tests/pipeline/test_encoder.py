"""With a real model, which is downloaded the first time."""

import json
import pickle
import shutil

import numpy as np
import pytest

from pipeline.attach.cards import Word
from pipeline.attach.propose import propose
from pipeline.attach.settings import Settings
from pipeline.encoder import models
from pipeline.encoder.vectors import Encoder
from pipeline.errors import InputError
from pipeline.proposing.models import Models
from pipeline.proposing.run import run
from tests.pipeline.made_up_world import LANGUAGE, text_of
from tests.pipeline.test_concepts import graph_of, inputs, sense

SMALL_MODEL = "sentence-transformers/all-MiniLM-L6-v2"

pytestmark = pytest.mark.skipif(not models.is_installed(), reason="needs lexreview[encoder]")


@pytest.fixture(scope="module")
def model():
    return models.fetch(SMALL_MODEL)


@pytest.fixture
def encoder(model, tmp_path):
    return Encoder(model, tmp_path)


@pytest.fixture
def copy(model, tmp_path):
    """Of all but the weights."""
    weights = shutil.ignore_patterns("*.safetensors")
    return shutil.copytree(model, tmp_path / "copy", ignore=weights)


def test_a_vector_is_computed_once(encoder, model, tmp_path):
    stages = []
    boat, ship, cheese, again = encoder.encode(
        ["boat", "ship", "cheese", "boat"], lambda stage, *_: stages.append(stage)
    )
    assert boat @ ship > boat @ cheese + 0.2
    assert (boat == again).all()
    assert len(stages) == 1
    kept = Encoder(model, tmp_path).encode(["ship"], lambda stage, *_: stages.append(stage))
    assert (kept[0] == ship).all()
    assert len(stages) == 1


def test_a_pointed_word_has_the_vector_of_its_usual_spelling(encoder):
    pointed, usual = encoder.encode(["כֶּלֶב", "כלב"])
    assert (pointed == usual).all()


def test_it_finds_the_concept_of_a_word_that_nothing_translates(encoder, tmp_path):
    def first(**options):
        given = inputs(tmp_path, [sense("bank")], **options)
        card = run(Models(given), [Word("cash", "n")]).cards[0]
        return [(place.target, place.reasons[0].kind) for place in card.places[:1]]

    assert first() == []
    assert first(encoder=encoder) == [("pivot:money", "encoded_like")]


def test_it_changes_nothing_in_a_language_that_it_lacks(encoder, tmp_path):
    random = np.random.default_rng(0)
    english = " ".join(FAMILIES.values()).split()
    concepts = [(word, "n", [word], [], "") for word in english]
    made_up = ["".join(random.choice(list("aeioubdgklmnrst"), 6)) for _ in english]
    dictionary = [sense(word, lemma=lemma) for word, lemma in zip(english, made_up, strict=True)]
    without = run(Models(inputs(tmp_path, dictionary, concepts=concepts)), None)
    found = run(Models(inputs(tmp_path, dictionary, concepts=concepts, encoder=encoder)), None)
    assert found.cards == without.cards
    assert [note.kind for note in found.notes] == ["encoder_unused"]


FAMILIES = {
    "fish": "salmon cod herring tuna carp pike perch eel mackerel haddock sardine trout",
    "bird": "eagle owl crow robin finch swan duck goose heron hawk pigeon sparrow",
    "tree": "oak pine birch elm maple willow cedar spruce beech fir poplar redwood",
    "garment": "shirt coat skirt dress sock scarf sweater trousers vest blouse gown jacket",
    "vehicle": "car bus van lorry taxi tram train tractor bicycle jeep wagon truck",
    "metal": "iron gold silver tin zinc nickel steel brass bronze platinum aluminium copper",
    "fruit": "apple pear plum cherry peach banana grape lemon melon apricot fig mango",
    "instrument": "piano flute drum harp guitar cello trumpet oboe banjo tuba clarinet violin",
}


def test_it_finds_the_hypernym_of_a_word_that_the_text_lacks(encoder, tmp_path):
    synsets, new = [], {}
    for family, words in FAMILIES.items():
        *members, last = words.split()
        synsets.append((family, "n", [family], [], ""))
        synsets += [(word, "n", [word], [family], "") for word in members]
        new[Word(last, "n")] = family
    short = text_of(" ".join(f"w{letter} " * 6 for letter in "abcdefghijklmnop"), tmp_path)

    def right(**options):
        graph = graph_of("qaa", synsets)
        cards = propose(graph, short, LANGUAGE, list(new), Settings(), tmp_path, **options).cards
        hypernyms = [(c.word, [p for p in c.places if p.relation == "hypernym"]) for c in cards]
        return sum(own[0].target == new[word] for word, own in hypernyms if own)

    assert right() <= 3
    assert right(encoder=encoder) >= 7


def test_pickled_weights_are_refused(copy):
    (copy / "pytorch_model.bin").write_bytes(pickle.dumps({}))
    with pytest.raises(InputError, match="safetensors"):
        models.fetch(str(copy))


def test_a_model_with_code_of_its_own_is_refused(copy):
    (copy / "modules.json").write_text(json.dumps([{"path": "", "type": "own.Transformer"}]))
    with pytest.raises(InputError, match="code of its own"):
        models.fetch(str(copy))


def test_broken_weights_and_a_folder_of_something_else_are_named(copy, tmp_path):
    (copy / "model.safetensors").write_bytes(b"cut short")
    with pytest.raises(InputError, match="could not be loaded"):
        models.encode(copy, ["boat"])
    with pytest.raises(InputError, match="no model"):
        models.fetch(str(tmp_path))
    with pytest.raises(InputError, match="no folder"):
        models.fetch(str(tmp_path / "missing"))
