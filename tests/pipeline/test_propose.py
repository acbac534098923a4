import functools
import re
import shutil
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from pipeline.attach.cards import Verdict, Word
from pipeline.attach.placing import Attacher
from pipeline.attach.propose import export_vectors, propose
from pipeline.attach.resources import Resources
from pipeline.attach.settings import Settings
from pipeline.attach.taxonomy import Taxonomy
from pipeline.errors import InputError
from pipeline.progress import silent
from pipeline.vectors.files import read_vectors, write_vectors
from pipeline.wordnet.graph import Graph, Node
from tests.pipeline.made_up_world import FAMILIES, LANGUAGE, project_folder, text, text_of, world


def run(words, graph=None, settings=None, folder=None, **more):
    if folder is None:
        first_run()  # so that the model kept for all tests is the same in whatever order they run
    graph = graph or world().graph()
    return propose(
        graph, text(), LANGUAGE, words, settings or Settings(), folder or project_folder(), **more
    )


@functools.cache
def first_run():
    return run(world().words, folder=project_folder())


@pytest.fixture
def with_vectors(tmp_path):
    """A project folder that has vectors, but no model."""
    first_run()
    return shutil.copytree(
        project_folder(), tmp_path / "project", ignore=shutil.ignore_patterns("model-*")
    )


def best(card, relation="hypernym"):
    return max(
        (place for place in card.places if place.relation == relation),
        key=lambda place: place.confidence,
    )


def share_placed_rightly(cards):
    return np.mean([best(card).target == world().homes[card.word.lemma] for card in cards])


def kinds_of_note(proposals):
    return {note.kind for note in proposals.notes}


def test_the_ranker_puts_new_words_in_their_family_and_says_why():
    cards = first_run().cards
    assert share_placed_rightly(cards) >= 0.9
    place = best(cards[0])
    assert place.calibrated
    assert 0.5 < place.confidence <= 1
    sisters = next(reason.words for reason in place.reasons if reason.kind == "similar_below")
    assert all(
        world().graph().senses[sister, "n"][0].startswith(f"{place.target}-") for sister in sisters
    )


def test_cards_come_surest_first_with_five_to_ten_places_of_each_relation():
    cards = first_run().cards
    sureness = [
        max(place.confidence for place in card.places if place.relation != "hyponym")
        for card in cards
    ]
    assert sureness == sorted(sureness, reverse=True)
    for relation in ("hypernym", "synonym"):
        assert 5 <= sum(place.relation == relation for place in cards[0].places) <= 10


def test_the_ranker_is_right_far_more_often_than_the_papers_method():
    homes = dict(world().homes)
    words = world().words
    for family in range(FAMILIES):
        head = world().synsets[f"f{family}"][0][0]
        letter = "abcdefghij"[family]
        own = [Word(f"xyxy{head}", "n"), Word(f"odd {head}", "n")]
        own.append(Word(f"qqq{letter}", "n", f"a {head} that is odd"))
        homes |= {word.lemma: f"f{family}" for word in own}
        words += own

    def accuracy(method):
        cards = run(words, settings=Settings(method=method)).cards
        right = [
            card for card in cards if card.places and best(card).target == homes[card.word.lemma]
        ]
        return len(right) / len(words)

    assert accuracy("ranker") >= 0.9
    assert accuracy("paper") <= 0.5


def test_the_same_seed_gives_the_same_cards_from_vectors_trained_afresh(tmp_path):
    # On Windows gensim cannot open a file in such a folder.
    one, other = (run(world().words, folder=tmp_path / name) for name in ("plain", "Bjørn Ŝ"))
    assert one.cards == other.cards


def test_the_manuals_example_runs(tmp_path, monkeypatch, capsys):
    manual = (Path(__file__).parents[2] / "docs" / "method.md").read_text(encoding="utf-8")
    example = manual.partition("```python")[2].partition("```")[0]
    rows = [
        f"{synset},{';'.join(lemmas)},{hypernym}"
        for synset, (lemmas, _, hypernym) in world().synsets.items()
    ]
    monkeypatch.chdir(tmp_path)
    Path("wordnet.csv").write_text("\n".join(["id,lemmas,hypernym", *rows]))
    new = world().words[0].lemma
    Path("corpus.txt").write_text("\n".join(world().sentences).replace(new, "kayak"))
    exec(example.replace("wordnet.xml", "wordnet.csv"), {})
    assert re.match(r"kayak \[\('hypernym', '\S*f0', 0\.", capsys.readouterr().out)


def test_a_kept_model_places_a_word_without_training_however_stale_it_is(tmp_path):
    first_run()
    resources = Resources.of(text(), LANGUAGE, Settings(), project_folder(), silent)
    shrunk = world().graph(glosses=False)
    word = world().words[0]

    def place(folder):
        known = Taxonomy.of(shrunk, "n", LANGUAGE)
        return Attacher(known, resources, (), folder, silent, train=False).place([word])[0][0]

    before = sorted(project_folder().iterdir())
    assert place(project_folder()).calibrated
    assert sorted(project_folder().iterdir()) == before
    assert not place(tmp_path).calibrated
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("spelling", "sister", "relation"),
    [
        ("Xyxy {}", "instance", "instance_hypernym"),
        ("Xyxy {}", "", "instance_hypernym"),
        ("Xyxy {}", "kind", "hypernym"),
        ("Xyxy {head}", "instance", "hypernym"),
    ],
)
def test_a_name_is_an_instance_unless_its_named_sisters_are_kinds(spelling, sister, relation):
    first_run()
    graph, head = world().graph(), world().synsets["f4"][0][0]
    if sister:
        graph.synsets["far"] = Node("n", instance_of=["f5"])
        links = {"instance_of" if sister == "instance" else "hypernyms": ["f4"]}
        graph.synsets["named"] = Node("n", **links)
        graph.add_sense("Oslo", "named")
    [card] = run([Word(spelling.format(head.title(), head=head), "n")], graph).cards
    assert (card.places[0].relation, card.places[0].target) == (relation, "f4")


def test_review_teaches_a_convention_that_the_wordnet_lacks(with_vectors):
    """This team puts compounds under leaves, which the wordnet never does."""
    graph, verdicts, asked = world().graph(), [], []
    for family in range(FAMILIES):
        # One to a leaf, or the first would give the others' place away.
        for leaf in (f"f{family}-{member}" for member in (2, 4, 7, 8, 10, 11)):
            word = Word(f"xyxy{world().synsets[leaf][0][0]}", "n")
            if family >= FAMILIES - 3:
                asked.append((word, leaf))
                continue
            graph.synsets[word.lemma] = Node("n", hypernyms=[leaf])
            graph.add_sense(word.lemma, word.lemma)
            verdicts.append(Verdict(word, "hypernym", leaf, True))
    run(world().words, folder=with_vectors)

    def confidence(**more):
        cards = run(list(dict(asked)), graph, folder=with_vectors, **more).cards
        return np.mean(
            [
                sum(
                    p.confidence
                    for p in card.places
                    if (p.relation, p.target) == ("hypernym", dict(asked)[card.word])
                )
                for card in cards
            ]
        )

    assert confidence() < 0.2 < 0.6 < confidence(verdicts=verdicts)


def test_the_papers_method_gives_raw_scores_and_obeys_its_cut_off():
    cards = run(world().words, settings=Settings(method="paper")).cards
    assert share_placed_rightly(cards) >= 0.9
    assert not any(place.calibrated for card in cards for place in card.places)
    cut = run(world().words, settings=Settings(method="paper", cutoff=2)).cards
    assert [card.places for card in cut] == [
        [p for p in card.places if p.confidence >= 2] for card in cards
    ]


def test_a_list_says_which_words_are_known_and_guesses_a_part_of_speech():
    new = world().words[0].lemma
    uses = sum(sentence[:-1].split().count(new) for sentence in world().sentences)
    found = run([Word("THING"), Word(new), Word(new, "n")])
    assert found.known == [Word("THING", "n")]
    assert [(card.word, card.frequency) for card in found.cards] == [(Word(new, "n"), uses)]


@pytest.mark.parametrize("step", [1, -1])
def test_a_word_listed_with_and_without_a_gloss_keeps_it(step):
    glossed = Word("qqq", "n", "a thing that is odd")
    assert [card.word for card in run([Word("qqq", "n"), glossed][::step]).cards] == [glossed]


def test_a_name_in_the_wordnet_does_not_make_the_common_word_known():
    graph, word = world().graph(), world().words[0]
    graph.add_sense(word.lemma.title(), "f3-1")
    assert not run([word], graph).known


def test_words_that_the_text_lacks_are_placed_by_spelling_or_by_gloss():
    head = world().synsets["f4"][0][0]
    found = run([Word(f"xyxy{head}", "n"), Word("qqq", "n", f"a {head} that is odd")])
    places = {card.word.lemma[0]: best(card) for card in found.cards}
    assert [places[initial].target for initial in "xq"] == ["f4", "f4"]
    assert ("ends_in", (head,)) in [(reason.kind, reason.words) for reason in places["x"].reasons]
    assert "own_gloss" in [reason.kind for reason in places["q"].reasons]
    assert "rare" in kinds_of_note(found)


def test_without_a_list_it_offers_lemmas_but_no_names_and_also_synsets_with_no_hypernym():
    left, junk = world().words[:2]
    graph = world().graph(linked=lambda synset: synset not in ("f2-5", "f7"))
    cards = run(None, graph, leave_out=[left], junk=[junk]).cards
    offered = {card.word.lemma for card in cards if not card.word.synset}
    assert len(offered & world().homes.keys()) >= 15
    assert not offered & {left.lemma, junk.lemma, *(name.lower() for name in world().names)}
    orphans = {card.word.synset: card for card in cards if card.word.synset}
    assert orphans.keys() == {"f2-5", "f7"}
    assert best(orphans["f2-5"]).target == "f2"
    assert {place.relation for place in orphans["f7"].places} == {"hypernym"}
    assert not any(place.target.startswith("f7") for place in orphans["f7"].places)


def test_a_refresh_trains_nothing_and_an_accepted_word_is_a_target_that_votes():
    first_run()
    graph, (accepted, sister) = world().graph(), world().words[:2]
    graph.synsets["new"] = Node("n", hypernyms=["f0"])
    graph.add_sense(accepted.lemma, "new")
    stages = set()
    verdicts = [Verdict(accepted, "hypernym", "f0", True, 0.9)]
    before = {path: path.stat().st_mtime_ns for path in project_folder().glob("[!r]*")}
    [card] = run(
        [sister], graph, verdicts=verdicts, progress=lambda stage, *_: stages.add(stage)
    ).cards
    assert {path: path.stat().st_mtime_ns for path in before} == before
    assert "Learning to rank" not in stages
    [unaided] = [one for one in first_run().cards if one.word == sister]
    assert best(card).target == "f0"
    assert card.places != unaided.places


def test_rejections_are_never_revived_and_lower_the_confidence_of_other_words():
    *judged, last = first_run().cards
    verdicts = [Verdict(card.word, "hypernym", best(card).target, False, 0.9) for card in judged]
    cards = {card.word: card for card in run(world().words, verdicts=verdicts).cards}
    assert not any(
        (p.relation, p.target) == ("hypernym", v.target)
        for v in verdicts
        for p in cards[v.word].places
    )
    assert 1 - best(cards[last.word]).confidence > 3 * (1 - best(last).confidence)


def test_a_synset_that_is_always_rejected_loses_to_one_that_is_accepted():
    *judged, last = first_run().cards
    rivals = [place.target for place in last.places if place.relation == "hypernym"][1:3]

    def chances(card):
        return {one.target: one.confidence for one in card.places if one.relation == "hypernym"}

    verdicts = [
        Verdict(card.word, "hypernym", one, one == rivals[0], 0.1)
        for card in judged
        for one in rivals
    ]
    before, after = chances(last), chances(run([last.word], verdicts=verdicts).cards[0])
    # The rejected one may have left the card.
    assert after.get(rivals[1], 0) / after[rivals[0]] < before[rivals[1]] / before[rivals[0]] / 2


def test_passing_over_a_first_place_is_no_rejection():
    *judged, last = first_run().cards
    verdicts = [Verdict(card.word, "hypernym", "top", True, 0.01) for card in judged]
    [card] = run([last.word], verdicts=verdicts).cards
    assert 1 - best(card).confidence == pytest.approx(1 - best(last).confidence, rel=0.2)


def test_a_tiny_wordnet_falls_back_to_the_papers_score_and_says_so(with_vectors):
    graph = world().graph(kept=lambda synset: synset.partition("-")[2] in ("", "1", "2", "4"))
    found = run(world().words, graph, folder=with_vectors)
    assert "uncalibrated" in kinds_of_note(found)
    assert not any(place.calibrated for card in found.cards for place in card.places)
    assert share_placed_rightly(found.cards) >= 0.7


def test_a_young_wordnet_earns_no_probabilities_with_few_families_and_modest_ones_with_more(
    tmp_path,
):
    others = [
        "".join(letters) for letters in product("bdfgklmprstvz", "aeiou", "bdfgklmprstvz", "yxwqh")
    ]
    wide = text_of("\n".join([*world().sentences, *(f"{word} " * 5 for word in others)]), tmp_path)
    graph = world().graph()
    assert "uncalibrated" in kinds_of_note(
        propose(graph, wide, LANGUAGE, world().words, Settings(), tmp_path)
    )
    for number in range(30):
        graph.synsets |= {
            f"high{number}": Node("n"),
            f"low{number}": Node("n", hypernyms=[f"high{number}"]),
        }
    found = propose(graph, wide, LANGUAGE, world().words, Settings(), tmp_path)
    assert "uncalibrated" not in kinds_of_note(found)
    assert 0.3 < max(best(card).confidence for card in found.cards) < 0.7


def test_a_wordnet_with_no_links_or_glosses_still_gets_synonyms(with_vectors):
    cards = run(
        world().words,
        world().graph(glosses=False, linked=lambda synset: False),
        folder=with_vectors,
    ).cards
    assert {place.relation for card in cards for place in card.places} == {"synonym"}
    assert (
        np.mean(
            [card.places[0].target.startswith(world().homes[card.word.lemma]) for card in cards]
        )
        >= 0.8
    )


def test_an_empty_wordnet_gets_new_synsets_as_places():
    cards = run(None, Graph("qaa")).cards
    assert world().homes.keys() <= {card.word.lemma for card in cards}
    assert {place.target[:4] for card in cards for place in card.places} == {"new:"}


def test_a_text_of_ten_words_is_too_small(tmp_path):
    short = text_of("One two three four five six seven eight nine ten", tmp_path)
    with pytest.raises(InputError, match=r"too small.* 10 tokens"):
        propose(world().graph(), short, LANGUAGE, None, Settings(), tmp_path)


def test_a_users_vectors_place_a_word_that_the_text_lacks(with_vectors, tmp_path):
    families = {
        lemma: int(synset[1])
        for synset, (lemmas, *_) in world().synsets.items()
        if "-" in synset
        for lemma in lemmas
    }
    families["qqq"] = 6
    vectors = np.eye(10)[list(families.values())] + np.random.default_rng(0).normal(
        0, 0.05, (len(families), 10)
    )
    write_vectors(tmp_path / "own.bin", list(families), vectors, binary=True)
    [card] = run([Word("qqq", "n")], folder=with_vectors, vectors_file=tmp_path / "own.bin").cards
    assert best(card).target == "f6"


def test_the_trained_vectors_can_be_downloaded(tmp_path):
    export_vectors(text(), LANGUAGE, Settings(), project_folder(), tmp_path / "vectors.txt")
    assert len(read_vectors(tmp_path / "vectors.txt", world().homes).numbers) == len(world().homes)


@pytest.mark.parametrize(
    "wrong", [{"k": 0}, {"m": float("nan")}, {"method": "guess"}, {"cutoff": 2}]
)
def test_a_setting_out_of_range_is_refused(wrong):
    with pytest.raises(InputError):
        Settings(**wrong)
