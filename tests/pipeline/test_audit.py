import functools
import random
import re
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from pipeline import languages
from pipeline.attach import matrices as mx
from pipeline.attach.context import FeatureContext
from pipeline.attach.settings import Settings
from pipeline.attach.taxonomy import Taxonomy
from pipeline.audit.descriptions import Branches, Families
from pipeline.audit.detector import fault_scores
from pipeline.audit.duplicates import duplicates
from pipeline.audit.kinship import FAR, Kinship, by_rarity
from pipeline.audit.lines import unlike_lines
from pipeline.audit.mistakes import Mistakes
from pipeline.audit.run import audit
from pipeline.audit.suspects import Judgement, Suspect, calibrate, log_odds, worth_cards
from pipeline.concepts.ranker import Translating
from pipeline.dictionaries import DictionarySense
from pipeline.errors import InputError
from pipeline.proposing.inputs import Inputs
from pipeline.proposing.models import Models
from pipeline.questions import LinkSubject, SenseSubject, WordSubject
from pipeline.wordnet.graph import Graph, Node
from tests.pipeline.made_up_world import KEPT, LANGUAGE, text_of, world

ENGLISH = languages.load("en")
MOVED = {"f0-0": "f5", "f3-1": "f8"}


def graph_of(rows, language="en"):
    """Rows of id, lemmas with commas, parent, gloss."""
    graph = Graph(language)
    for id, lemmas, parent, gloss in rows:
        graph.synsets[id] = Node("n", gloss, hypernyms=[parent] if parent else [])
        for lemma in filter(None, lemmas.split(", ")):
            graph.add_sense(lemma, id)
    return graph


@functools.cache
def faulty_world():
    """Many words have senses in two families. One lacks its second, and two synsets were moved."""
    synsets = world().synsets
    spelled = {}
    for family, member in product(range(5), range(2, 12)):
        one, other = (
            synsets[f"f{family}-{member}"],
            synsets[f"f{5 + (family + member) % 5}-{member}"],
        )
        spelled[other[0][0]] = one[0][0]
    lacking = synsets["f1-8"][0][0]
    rows = [
        (id, ", ".join(spelled.get(word, word) for word in words), MOVED.get(id, parent), gloss)
        for id, (words, gloss, parent) in synsets.items()
        if id != "f9-8"
    ]
    content = re.sub(
        r"\w+", lambda word: spelled.get(word[0], word[0]), "\n".join(world().sentences)
    )
    folder = Path(KEPT.name, "audit")
    folder.mkdir()
    inputs = Inputs(graph_of(rows, "qaa"), text_of(content, folder), LANGUAGE, Settings(), folder)
    return inputs, audit(inputs), lacking


def of_kind(found, kind):
    return [suspect for suspect in found.suspects if suspect.kind == kind]


def notes_of(found):
    return {note.kind for note in found.notes}


def assert_finds_the_moved(found):
    first = of_kind(found, "misplaced")[: len(MOVED)]
    assert {one.subject for one in first} == {LinkSubject(*link) for link in MOVED.items()}
    for suspect in first:
        assert suspect.mends[0].target == suspect.subject.synset.split("-")[0]
        assert suspect.reasons[0].kind == "names_another"


def test_moved_synsets_come_first_with_the_way_home():
    assert_finds_the_moved(faulty_world()[1])


def test_a_word_that_lacks_a_sense_is_among_the_first():
    _, found, lacking = faulty_world()
    first = {one.subject: one for one in of_kind(found, "missing_sense")[:10]}
    suspect = first[WordSubject(lacking, "n")]
    assert any(mend.target.startswith("f9") for mend in suspect.mends)
    assert suspect.detail["senses"] == 1


def test_the_lines_shown_are_of_the_missing_sense():
    inputs, _, lacking = faulty_world()
    known = Taxonomy.of(inputs.graph, "n", LANGUAGE)
    context = FeatureContext(Models(inputs).resources, known.inventory)
    lemma, proposed = known.inventory.find(lacking), known.inventory.synset_numbers["f9"]
    lines = unlike_lines(context, known, lemma, proposed)
    glosses = [gloss for id, (_, gloss, _) in world().synsets.items() if id.startswith("f9")]
    cues = {word for word in " ".join(glosses).split() if len(word) > 5}
    assert len(lines) > 2
    for before, word, after in lines:
        assert word == lacking
        assert cues & set((before + after).split())


def test_without_a_corpus_the_glosses_serve(tmp_path):
    found = audit(Inputs(faulty_world()[0].graph, None, LANGUAGE, Settings(), tmp_path))
    assert_finds_the_moved(found)
    assert (of_kind(found, "missing_sense"), notes_of(found)) == ([], {"no_text"})


TWINS = [
    ("top", "thing", "", ""),
    ("a", "skiff", "top", "a small open boat with oars"),
    ("b", "skiff, dinghy", "top", "A small open boat, with oars."),
    ("c", "dinghy", "top", "an inflatable raft for emergencies"),
    ("loop", "", "loop", ""),
]


def test_a_small_wordnet_is_told_what_was_not_checked_and_settled_suspects_stay_so(tmp_path):
    inputs = Inputs(graph_of(TWINS), None, ENGLISH, Settings(), tmp_path)
    found = audit(inputs)
    [suspect] = found.suspects
    assert (suspect.subject, suspect.mends[0].target) == (LinkSubject("a", "b"), "b")
    assert [one.kind for one in suspect.reasons] == ["same_gloss", "same_words", "same_hypernym"]
    assert notes_of(found) == {"no_text", "no_evidence"}
    assert audit(inputs, {("duplicate", suspect.subject)}).suspects == []
    with pytest.raises(InputError, match="no wordnet"):
        audit(Inputs(Graph("en"), None, ENGLISH, Settings(), tmp_path))


def pairs_in(rows, links=None):
    known = Taxonomy.of(graph_of(rows), "n", ENGLISH)
    found = duplicates(known, links or {}, ENGLISH)
    return [one.subject.synset + one.subject.other for one in found if one.probability > 0.25]


def test_the_pivot_has_the_last_word_on_duplicates():
    assert pairs_in(TWINS, {"a": "one", "b": "another"}) == []
    assert pairs_in(TWINS, {"a": "one", "c": "one"}) == ["ab", "ac"]


def test_a_difference_that_the_wordnet_makes_again_and_again_is_no_duplicate():
    def fish(count):
        rows = [("top", "thing", "", "")]
        for number in range(count):
            words, gloss = (
                f"fish{number}, alias{number}",
                " ".join(f"{number}{n}" for n in range(20)),
            )
            rows += [
                (f"a{number}", words, "top", gloss),
                (f"b{number}", words, "top", f"flesh {gloss}"),
            ]
        return rows + [(f"x{number}", "", "top", f"other {number}x") for number in range(20)]

    assert pairs_in(fish(1)) == ["a0b0"]
    assert pairs_in(fish(40)) == []


def test_a_dictionary_shows_wrong_members_and_missing_senses(tmp_path):
    pivot = world().graph()
    names = {id: f"ord{number}x" for number, id in enumerate(pivot.synsets)}
    dictionary = [
        DictionarySense(names[id], "n", tuple(node.lemmas)) for id, node in pivot.synsets.items()
    ]
    dictionary.append(DictionarySense(names["f1-2"], "n", tuple(pivot.synsets["f7-3"].lemmas)))
    members = names | {"f2-2": "annat", "f4-4": f"{names['f4-4']}, {names['f2-2']}"}
    rows = [(id, members[id], "".join(node.hypernyms), "") for id, node in pivot.synsets.items()]
    translating = Translating(pivot, {id: id for id in names}, dictionary)
    graph, swedish = graph_of(rows, "sv"), languages.load("sv")
    found = audit(Inputs(graph, None, swedish, Settings(), tmp_path, translating=translating))

    wrong = of_kind(found, "wrong_member")[0]
    assert (wrong.subject, wrong.mends[0].target) == (SenseSubject("f4-4", names["f2-2"]), "f2-2")
    assert wrong.reasons[0].words == tuple(pivot.synsets["f2-2"].lemmas)
    missing = {one.subject.lemma: one.mends[0].target for one in of_kind(found, "missing_sense")}
    assert missing == {names["f1-2"]: "f7-3", names["f2-2"]: "f2-2"}


def random_tree(seed, size=40):
    chance = random.Random(seed)
    return [[]] + [[chance.randrange(child)] for child in range(1, size)]


def kinship_of(parents, seed=0):
    chance = random.Random(seed)
    members = mx.from_lists([chance.sample(range(25), 2) for _ in parents], 25)
    return Kinship(mx.from_lists(parents, len(parents)), members)


@pytest.mark.parametrize("seed", range(5))
def test_a_link_measures_the_same_whether_or_not_the_wordnet_has_it(seed):
    """Otherwise made mistakes could be told from the wordnet's own, and those would never show."""
    parents = random_tree(seed)
    terms = mx.binary(mx.Matrix(np.random.default_rng(seed).random((40, 12)) < 0.4))
    for child in range(5, 40):
        line = [np.array([0]), np.array(parents[child])]
        measured = []
        for tree in parents, [*parents[:child], [], *parents[child + 1 :]]:
            kinship, own = kinship_of(tree), np.array([child])
            families = Families(by_rarity(terms), kinship.parents.T.tocsr())
            lifts = Branches(terms, kinship.lineage).lifts(own, line)
            measured.append([families.to_sisters(own, line[1]), *lifts])
        assert np.allclose(*measured, atol=2e-3)


@pytest.mark.parametrize("seed", range(3))
def test_a_mistake_is_never_the_right_synset_or_above_it(seed):
    parents = random_tree(seed)
    mistakes = Mistakes(kinship_of(parents), list(map(str, range(25))), np.random.default_rng(seed))
    index, wrong = mistakes.instead_of(np.arange(40))
    assert len(set(index)) > 35
    for right, taken in zip(index, wrong, strict=True):
        line = [right]
        while parents[line[-1]]:
            line += parents[line[-1]]
        assert taken not in line


def test_paths_go_through_the_nearest_shared_ancestor_even_in_a_cycle():
    kinship = kinship_of([[], [0], [0], [1], [1, 2], [6], [5]])
    up, down = kinship.path(np.array([3, 3, 4, 3, 5]), np.array([4, 2, 2, 5, 6]))
    assert list(zip(up, down, strict=True))[:4] == [(1, 1), (2, 1), (1, 0), (FAR, FAR)]
    assert up[4] + down[4] == 1


@pytest.mark.parametrize("rate", [0, 0.03, 0.2])
def test_the_more_faults_a_wordnet_has_the_surer_are_its_suspects(rate):
    chance = np.random.default_rng(0)
    is_wrong = chance.random(20_000) < rate
    own, mistakes = chance.normal(3 * is_wrong), chance.normal(3, size=5000)

    def ratios(signs):
        """What a perfect detector would learn."""
        return -np.log(rate + (1 - rate) * np.exp(4.5 - 3 * signs))

    scores = fault_scores(ratios(own), ratios(mistakes), len(own), len(mistakes), least_rate=1e-9)
    surest = np.argsort(-scores)[:200]
    claimed = np.mean(1 / (1 + np.exp(-scores[surest])))
    assert 0.5 * is_wrong[surest].mean() <= claimed <= is_wrong[surest].mean() + 0.05


def suspects(*chances, kind="misplaced"):
    return [Suspect(kind, LinkSubject("a", "b"), log_odds(chance), []) for chance in chances]


def test_a_queue_ends_where_under_a_quarter_of_it_would_be_real():
    assert len(worth_cards(suspects(*[0.35] * 50, *[0.12] * 100))) == 88
    assert len(worth_cards(suspects(0.9, 0.4, *[0.15] * 60))) == 1
    assert len(worth_cards(suspects(0.99, 0.05))) == 1
    assert worth_cards(suspects(*[0.24] * 50)) == []


@pytest.mark.parametrize(("real", "expected"), [(10, 0.1), (30, 0.3), (90, 0.9)])
def test_probabilities_follow_what_the_team_finds(real, expected):
    found = suspects(0.3) + suspects(0.3, kind="duplicate")
    calibrate(found, [Judgement("misplaced", log_odds(0.3), n < real) for n in range(100)])
    assert [one.probability for one in found] == pytest.approx([expected, 0.3], abs=0.08)
