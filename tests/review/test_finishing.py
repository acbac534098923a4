"""A finished entry from the card: its gloss, example, synonyms and relations."""

import pytest
from lxml import html

from pipeline.dictionaries import Dictionary, DictionarySense
from pipeline.wordnet.index import Wordnet
from pipeline.wordnet.report import Report
from tests.building import add_card, add_synsets
from tests.lmf_xml import fill, small_wordnet
from tests.outline import places_of
from tests.review.screen import REVIEW, Screen
from wordnet_app.exchange.exporting import current_records
from wordnet_app.history.changes import changing
from wordnet_app.models import Decision, Relation, SenseRelation, Synset
from wordnet_app.review.deciding import ACCEPT, Choice, decide_many
from wordnet_app.sources import corpora, text, translations
from wordnet_app.wordnet import editing
from wordnet_app.wordnet.browsing.synsets import read_synset
from wordnet_app.wordnet.pivots import set_pivot

TEXT = """kayak | 20px | rental
A kayak (also called a qajaq) is a covered canoe for one person.
She paddled her kayak across the lake.
"""


@pytest.fixture
def kayak(project, synsets):
    return add_card(project, "kayak", ("hypernym", synsets["canoe"], 0.7))


@pytest.fixture
def corpus(project, tmp_path):
    (tmp_path / "text.txt").write_text(TEXT.replace("\n", "\n\n"), encoding="utf-8")
    corpora.add_corpus(project, [tmp_path / "text.txt"], "Paddlers' News")
    text.text_of(project)


@pytest.fixture
def open_card(client_of, owner):
    return lambda query="": Screen(client_of(owner), query)


def offers(screen, field):
    buttons = screen.page.xpath(f"//button[@data-fills='{field}']")
    return [(button.get("data-text"), button.get("data-source")) for button in buttons]


def extras(screen):
    """What can be ticked, by how it reads."""
    found = {}
    for label in screen.page.xpath("//*[@class='extras']/label"):
        relation, word, _why = (span.text_content() for span in label.xpath("span"))
        found[f"{relation} {word}"] = label.xpath("input")[0].get("value")
    return found


def relations_of(synset):
    return {(link.kind, read_synset(link.target_id).name) for link in synset.relations.all()}


def word_relations():
    return {(one.source.entry.lemma, one.kind) for one in SenseRelation.objects.all()}


def test_a_defining_sentence_gives_the_gloss_and_a_synonym_and_the_export_has_the_sources(
    project, kayak, corpus, open_card
):
    screen = open_card()
    [(gloss, source)] = offers(screen, "gloss")
    example, example_source = offers(screen, "example")[0]
    typed = {"gloss_source": source, "example": example, "example_source": example_source}
    screen.press("accept", gloss=gloss, extra=extras(screen)["synonym qajaq"], **typed)

    project.refresh_from_db()
    wordnet, credit = Wordnet(current_records(project)), {"dc:source": "Paddlers' News"}
    [sense] = next(entry.senses for entry in wordnet.entries if entry.lemma == "kayak")
    assert sense.examples == [{"text": "She paddled her kayak across the lake."} | credit]
    definitions = wordnet.synset_by_id[sense.synset].definitions
    assert definitions == [{"text": "a covered canoe for one person"} | credit]
    assert wordnet.lemmas[sense.synset] == ["kayak", "qajaq"]
    screen.undo()
    assert places_of(project, "kayak") == places_of(project, "qajaq") == []


def test_a_dictionarys_gloss_is_offered_and_not_saved_unasked(project, kayak, open_card):
    sense = DictionarySense("kayak", "n", (), "", "a skin boat", "a skin boat", ("My kayak.",))
    translations.add_dictionaries(project, [Dictionary("boats.sfm", "table", [sense])])
    project.candidates.update(gloss="a skin boat")
    screen = open_card()
    assert offers(screen, "gloss") == [("a skin boat", "boats.sfm")]
    assert offers(screen, "example") == [("My kayak.", "boats.sfm")]
    screen.press("accept")
    assert Decision.objects.get().synset.gloss == ""


def test_otherwise_the_gloss_is_begun_from_the_chosen_hypernym(kayak, synsets, open_card):
    assert offers(open_card(), "gloss") == [("a canoe ", "")]
    sister = open_card(f"?word={kayak.pk}&as=sister&at={synsets['fish'].uid}")
    assert offers(sister, "gloss") == [("an animal ", "")]


def test_a_gloss_on_a_synonym_is_kept_beside_the_synsets_own(kayak, synsets, open_card):
    screen = open_card(f"?word={kayak.pk}&as=synonym&at={synsets['dugout'].uid}")
    screen.press("accept", gloss="a hollowed log")
    glosses = [one["text"] for one in Decision.objects.get().synset.definitions]
    assert glosses == ["a canoe made of one log", "a hollowed log"]


@pytest.mark.parametrize("action", ["none", "junk", "defer"])
def test_text_that_a_verdict_has_no_use_for_becomes_a_comment(project, kayak, open_card, action):
    screen = open_card()
    screen.send(action, gloss="a slim boat", comment="Inuit?")
    screen.press(action, gloss="a slim boat", comment="Inuit?")
    assert "kept in the word's comments" in screen.text
    assert project.comments.get().text == "Inuit?\na slim boat"


def test_a_proposed_synonym_is_ticked_and_counts_as_decided(project, synsets, open_card):
    add_card(project, "kayak", ("hypernym", synsets["canoe"], 0.7), ("synonym", "new:kaiak", 0.4))
    screen = open_card()
    screen.press("accept", place=extras(screen)["synonym kaiak"])
    assert places_of(project, "kayak") == ["kayak, kaiak < canoe"]
    assert Decision.objects.filter(verdict=ACCEPT, confidence=0.4).exists()


def test_a_derivation_is_suggested_by_spelling_and_saved_only_if_ticked(
    project, synsets, open_card
):
    add_synsets(project, [("row, paddle", None, "")], pos="v")
    for lemma in "paddler", "paddling":
        add_card(project, lemma, ("hypernym", synsets["entity"], 0.7))
    screen = open_card()
    screen.press("accept")
    assert word_relations() == set()
    screen.press("accept", extra=extras(screen)["related form paddle"])
    assert word_relations() == {("paddling", "derivation"), ("paddle", "derivation")}


@pytest.mark.parametrize(("having", "is_suggested"), [(3, True), (2, False)])
def test_a_relation_of_all_the_sisters_is_suggested(project, open_card, having, is_suggested):
    names = "bow", "stern", "keel"
    rows = [("hull", None, ""), ("part", None, ""), *((name, "part", "") for name in names)]
    made = add_synsets(project, rows)
    with changing(project, None, "synset:edit") as editor:
        for name in names[:having]:
            editing.link(editor, made[name], "holo_part", made["hull"])
    add_card(project, "transom", ("hypernym", made["part"], 0.7))
    assert ("part of hull" in extras(open_card())) == is_suggested


def test_the_pivots_relations_are_suggested_where_the_wordnet_has_their_other_end(
    project, open_card
):
    car, wheel, spoke = (f"0000000{number}-n" for number in "123")
    concepts = {f"p-{car}": "car", f"p-{wheel}": "wheel", f"p-{spoke}": "spoke"}
    links = f"p-{wheel} holo_part p-{car}; p-{wheel} mero_part p-{spoke}"
    fill(project, small_wordnet({f"o-{car}": "bil"}))
    set_pivot(project, small_wordnet(concepts, links, id="p"), {}, Report())
    project.refresh_from_db()
    add_card(project, "hjul")
    screen = open_card(f"?word={project.candidates.get().pk}&as=synonym&at=pivot:p-{wheel}")
    assert list(extras(screen)) == ["part of bil"]
    screen.press("accept", extra=extras(screen)["part of bil"])
    assert relations_of(Decision.objects.get().synset) == {("holo_part", "bil")}


@pytest.mark.parametrize(
    "extra", ["cousin {fish}", "holo_part gone", "holo_part new:hull", "antonym {fish} trout", ""]
)
def test_a_relation_that_cannot_be_made_refuses_the_whole_verdict(
    project, kayak, synsets, open_card, extra
):
    assert (
        open_card().send("accept", extra=extra.format(fish=synsets["fish"].uid)).status_code == 422
    )
    assert places_of(project, "kayak") == []


def test_an_adjective_gets_its_own_relations_and_no_hypernym(project, synsets, open_card):
    made = add_synsets(project, [("wet", None, ""), ("dry", None, "")], pos="a")
    for lemma in "soggy", "arid", "piscine":
        add_card(project, lemma, ("synonym", made["wet"], 0.5), pos="a")
    screen = open_card()
    switches = [
        link.text_content().split()[1] for link in screen.page.xpath("//nav[@class='relations']/a")
    ]
    assert switches == ["similar", "synonym", "antonym", "on"]
    screen.follow("k").press("accept")
    screen.follow("t").press("accept")
    screen.follow(search="fish")
    assert "piscine pertains to fish" in screen.text
    screen.press("accept")
    assert relations_of(made["wet"]) == {("similar", "soggy")}
    assert word_relations() == {("arid", "antonym"), ("wet", "antonym"), ("piscine", "pertainym")}
    assert not Relation.objects.filter(kind="hypernym", source__pos="a").exists()


@pytest.mark.parametrize(
    ("relation", "target", "files", "inherited"),
    [
        ("hypernym", "animal", ("noun.animal", "noun.animal"), "noun.animal"),
        ("hypernym", "animal", ("noun.animal", "noun.food"), None),
        ("hypernym", "fish", ("noun.food", "noun.animal"), "noun.food"),
        ("hyponym", "fish", ("noun.animal", "noun.animal"), "noun.animal"),
    ],
)
@pytest.mark.parametrize("in_bulk", [False, True])
def test_a_new_synset_inherits_what_its_sisters_share(
    project, owner, synsets, open_card, relation, target, files, inherited, in_bulk
):
    for name, file in zip(("animal", "fish", "dog"), ("noun.Tops", *files), strict=True):
        Synset.objects.filter(pk=synsets[name].pk).update(extra={"lexfile": file})
    words = [add_card(project, lemma, (relation, synsets[target], 0.7)) for lemma in ("eel", "cod")]
    if in_bulk:
        choices = [Choice(word, ACCEPT, relation, synsets[target].uid) for word in words]
        decide_many(project, owner, choices)
    else:
        open_card().press("accept")
    assert words[0].decisions.get().synset.extra.get("lexfile") == inherited


def test_the_synsets_without_a_gloss_are_a_queue_newest_first(project, owner, synsets, open_card):
    add_synsets(project, [("raft", None, "")])
    add_card(project, "cod", ("hypernym", synsets["fish"], 0.6))
    assert open_card("?kind=unfinished").word == "raft"
    assert open_card().press("accept") == "Review"
    screen = open_card("?kind=unfinished")
    assert (screen.word, offers(screen, "gloss")) == ("cod", [("a fish ", "")])
    assert screen.send("accept").text == "Write a gloss first, or skip this entry."
    assert screen.press("accept", gloss="a fish of cold seas") == "raft"
    assert Decision.objects.last().synset.gloss == "a fish of cold seas"
    assert screen.undo() == "cod"
    with changing(project, owner, "synset:edit") as editor:
        editing.set_gloss(editor, Decision.objects.get().synset, "a food fish")
    screen = open_card("?kind=unfinished")
    assert [screen.word, screen.press("none")] == ["raft", "Review"]


def test_the_queue_without_a_gloss_is_filled_as_it_runs_out(project, open_card, monkeypatch):
    monkeypatch.setattr("wordnet_app.review.kinds.unfinished.CARDS_AT_A_TIME", 1)
    add_synsets(project, [("raft", None, ""), ("punt", None, ""), ("scow", None, "")])
    screen = open_card("?kind=unfinished")
    assert "3 left" in screen.text
    assert [screen.word, screen.press("skip"), screen.press("none")] == ["scow", "punt", "raft"]


def test_a_search_offers_any_relation_to_the_word_that_was_typed(kayak, synsets, client_of, owner):
    asked = {"word": kayak.pk, "extra_as": "derivation", "find": "hound"}
    found = html.fromstring(client_of(owner).get(REVIEW + "search/", asked).text)
    screen = Screen(client_of(owner), found.xpath("//a/@href")[0].removeprefix(REVIEW))
    assert list(extras(screen)) == ["related form hound"]
