"""What gets a card when there is no list."""

import functools
import itertools
import re
from dataclasses import replace
from pathlib import Path

import pytest

from pipeline import languages
from pipeline.attach.cards import Card, Word
from pipeline.attach.offering.cards import new_words
from pipeline.attach.offering.orphans import orphans
from pipeline.attach.offering.verdicts import acceptance
from pipeline.attach.resources import Resources
from pipeline.attach.settings import Settings
from pipeline.attach.taxonomy import Taxonomy
from pipeline.languages import Suffix
from pipeline.progress import silent
from pipeline.wordnet.graph import Graph, Node
from tests.corpus_making import text_from
from tests.pipeline.made_up_world import KEPT, LANGUAGE, text_of, world

WITH_PLURALS = replace(LANGUAGE, suffixes=(Suffix("s", "", "plural"),))
KNOWN = world().synsets["f1-2"][0][0]
FREE, PLURAL, PIECE, TYPO, TWIN = list(world().homes)[:5]
VARIANT, STRANGER = KNOWN[:-1] + "q", "q" + KNOWN[1:]


@functools.cache
def resources():
    """Words that the wordnet lacks are made into junk of several kinds."""
    content = "\n".join(world().sentences + [f"So the {KNOWN} was {n}." for n in range(200)])
    content = content.replace(PLURAL, f"{KNOWN}s").replace(PIECE, f"lorem {PIECE}")
    content = content.replace(TYPO, KNOWN[:2] + KNOWN[1:])
    uses = itertools.count()
    content = re.sub(rf"\b{KNOWN}\b", lambda _: KNOWN if next(uses) % 3 else VARIANT, content)
    content = content.replace(list(world().homes)[-1], STRANGER)
    (folder := Path(KEPT.name, "offering")).mkdir()
    return Resources.of(text_of(content, folder), WITH_PLURALS, Settings(), folder, silent)


def taxonomies(graph):
    return {pos: Taxonomy.of(graph, pos, WITH_PLURALS) for pos in "nvar"}


@functools.cache
def priorities():
    graph = world().graph()
    graph.add_sense(TWIN.title(), "f3-1")
    return {
        card.word.lemma: card.priority for card in new_words(taxonomies(graph), resources(), (), ())
    }


@pytest.mark.parametrize("junk", [f"{KNOWN}s", PIECE, KNOWN[:2] + KNOWN[1:], TWIN])
def test_plurals_pieces_of_phrases_typos_and_twins_of_names_fall_far_behind_real_words(junk):
    assert junk in resources().vocabulary.any_row
    assert priorities().get(junk, 0) < priorities()[FREE] / 2


def test_a_spelling_of_a_known_word_falls_behind_but_not_a_word_that_only_looks_like_it():
    assert priorities().get(VARIANT, 0) < priorities()[FREE] / 2 < priorities()[STRANGER]


def test_words_as_rare_as_those_called_too_rare_fall_behind_commoner_ones():
    junk = dict.fromkeys(world().words[5:15], "rare")
    cards = [Card(Word("seldom", "n"), 6), Card(Word("often", "n"), 500)]
    assert acceptance(cards, junk, [], resources()).tolist() == [pytest.approx(3 / 13), 1]


def test_a_compositional_phrase_tells_against_its_modifier_until_others_are_accepted():
    junk = dict.fromkeys([Word("young boy", "n"), Word("young girl", "n")], "compositional")
    cards = [Card(Word(lemma, "n"), 9) for lemma in ("young dog", "hot dog", "dog")]
    young, hot, word = acceptance(cards, junk, [], resources())
    assert young < 0.3 < 0.9 < hot < word == 1
    accepted = [Word("young adult", "n"), Word("young blood", "n")]
    assert acceptance(cards, junk, accepted, resources())[0] > 0.5


def verbs(linked):
    graph = Graph("qaa")
    for top in range(10):
        graph.synsets[f"top{top}"] = Node("v")
        for child in range(10):
            graph.synsets[f"{top}-{child}"] = Node("v", hypernyms=[f"top{top}"] * (child < linked))
    for synset in graph.synsets:
        graph.add_sense(f"to {synset}", synset)
    return {card.word.synset for card in orphans(taxonomies(graph)["v"], resources())}


def test_verbs_at_the_top_of_their_hierarchy_are_no_orphans_unless_much_is_unlinked():
    assert verbs(linked=10) == set()
    assert {"top3", "3-7"} <= verbs(linked=5)


def test_a_text_with_no_repeated_phrase_offers_its_words(tmp_path):
    words = [f"{start}ala" for start in "bdfgklmprst"]
    text = text_of(" ".join(f"{word} {n}" for n, word in enumerate(words * 5)), tmp_path)
    few = Resources.of(text, LANGUAGE, Settings(), tmp_path, silent)
    assert {card.word.lemma for card in new_words(taxonomies(Graph("qaa")), few, (), ())} == set(
        words
    )


def test_a_common_word_whose_bare_form_is_mostly_a_title_is_offered_in_lower_case(tmp_path):
    words = [f"{start}ala" for start in "bdfgklmprst"] + ["Portal", *["portals"] * 3]
    lines = [f"so {word} {n}." for n, word in enumerate(words * 8)]
    text, _ = text_from(tmp_path, lines, "en")
    few = Resources.of(text, languages.load("en"), Settings(), tmp_path, silent)
    assert text.spelling("portal") == "Portal"
    assert Word("portal", "n") in [c.word for c in new_words(taxonomies(Graph("en")), few, (), ())]
