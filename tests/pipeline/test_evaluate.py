import functools
import json

import numpy as np
import pytest

from pipeline.attach import paper
from pipeline.attach.settings import Settings
from pipeline.attach.taxonomy import Taxonomy
from pipeline.errors import InputError
from pipeline.evaluate.measures import Attachments
from pipeline.evaluate.protocol import evaluate
from tests.pipeline.made_up_world import LANGUAGE, project_folder, text, world


@functools.cache
def nouns():
    found = evaluate(world().graph(), text(), LANGUAGE, Settings(), project_folder(), grid=True)
    return json.loads(json.dumps(found, allow_nan=False))["parts"]["n"]


def test_the_ranker_stands_beside_the_paper_and_two_baselines():
    top1 = {name: sets["test"]["top1"] for name, sets in nouns()["methods"].items()}
    assert top1.keys() == {
        "ranker",
        "paper",
        "paper_tuned",
        "head_rule",
        "nearest_neighbour",
        "commonest_parent",
    }
    assert top1["ranker"] >= 0.7 > 0.3 >= top1["commonest_parent"]


def test_rare_leaves_are_measured_with_and_without_glosses_beside_the_head_rule():
    methods = nouns()["methods"]
    # Some of the made-up leaves end in their hypernym, and the rule knows nothing of the others.
    head_rule = methods["head_rule"]["new"]
    assert head_rule["accuracy"] == 1
    assert 0 < head_rule["top1"] < 0.7 < methods["ranker"]["new"]["top1"]
    assert methods["ranker"]["new_glossed"]["top1"] == 1


def test_the_grid_is_tuned_on_dev_and_agrees_with_the_papers_method():
    grid, methods = nouns()["grid"], nouns()["methods"]
    assert len(grid["points"]) == 1080
    assert grid["best"]["product"] == max(point["product"] for point in grid["points"])
    assert grid["best"]["product"] == methods["paper_tuned"]["dev"]["top1"]


def test_a_wordnet_with_too_few_words_cannot_be_evaluated():
    graph = world().graph(kept=lambda synset: "-" not in synset)
    with pytest.raises(InputError, match="too little to evaluate"):
        evaluate(graph, text(), LANGUAGE, Settings(), project_folder())


def test_accuracies_divide_by_the_words_attached():
    found = Attachments(np.array([3, 2, 1, np.nan]), np.array([0, 2, np.inf, np.inf]))
    everyone = np.ones(4, bool)
    assert found.measure(everyone) == {
        "words": 4,
        "attached": 3,
        "attachment": 0.75,
        "accuracy": 0.3333,
        "soft_accuracy": 0.4167,
    }
    assert found.measure(everyone, cutoff=2)["accuracy"] == 0.5
    assert found.coverage()[0] == {"coverage": 0.25, "accuracy": 1}


def test_the_papers_score_is_the_sum_of_cosines_decayed_by_distance():
    known = Taxonomy.of(world().graph(), "n", LANGUAGE)
    vectors = np.array([[1, 0], [0.8, 0.6], [0.6, 0.8], [0.4, 0.9], [0, 0]], np.float32)
    rows = np.full(len(known.present), 4)
    for row, synset in enumerate(["f1-1", "f2", "f3-1"], 1):
        rows[known.inventory.find(world().synsets[synset][0][0])] = row
    support, _ = paper.scores(
        paper.NeighbourIndex(known, rows, vectors), np.array([0]), Settings(d=0.1)
    )
    scores = {
        known.inventory.ids[synset]: score
        for synset, score in zip(support.indices, support.data, strict=True)
    }
    assert scores == pytest.approx({"f1": 0.8, "top": 0.6 + 0.1 * 0.8})
