import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from pipeline.dictionaries import Dictionary, DictionarySense
from tests.api.test_api import Script
from tests.building import add_card, finish_jobs
from tests.pivot_making import CONCEPTS, accept, concept, hierarchy, own, set_up
from wordnet_app.concepts.choosing import Scope, concepts_in
from wordnet_app.history.changes import changing
from wordnet_app.history.reverting import revert
from wordnet_app.proposals import runs
from wordnet_app.review.selection import Selection
from wordnet_app.sources.translations import add_dictionaries
from wordnet_app.wordnet import editing, gaps, linking
from wordnet_app.wordnet.browsing.synsets import read_synset

WORDS = {"hund": "dog", "bikkje": "dog", "dyr": "animal", "katt": "cat"}
REVIEW = "/p/demo/review/?kind=concept"


@pytest.fixture
def translating(project):
    set_up(project)
    senses = [DictionarySense(word, "n", (name,), "1") for word, name in WORDS.items()]
    add_dictionaries(project, [Dictionary("words", "table", senses)])
    return project


@pytest.fixture
def cards(translating):
    call_command("propose_concepts", project="demo")
    return {card.lemma: card for card in translating.candidates.filter(kind="concept")}


@pytest.fixture
def answer(owner, client_of):
    client = client_of(owner)

    def answer(card, *places, **typed):
        since = client.get(f"{REVIEW}&word={card.pk}").context["card"].since.isoformat()
        posted = {"word": card.pk, "since": since, "place": places} | typed
        assert client.post(REVIEW, posted).status_code == 302
        card.refresh_from_db()

    return answer


def waiting(project, **filters):
    return {card.lemma for card in Selection(project, kind="concept", **filters).words()}


def test_a_card_offers_the_dictionarys_words_and_those_with_words_come_first(project, cards):
    best = cards["dog"].proposals.order_by("position")[:2]
    assert {one.target for one in best} == {"new:hund", "new:bikkje"}
    order = [card.lemma for card in Selection(project, kind="concept").words()]
    assert set(order[:3]) == {"dog", "animal", "cat"}


def test_ticked_and_typed_words_make_one_linked_synset(project, owner, cards, answer):
    answer(cards["dog"], "synonym new:hund", "synonym new:bikkje", words="vovse; hund")
    answer(cards["animal"], words="dyr", gloss="levende vesen")
    assert read_synset(own(project, "hund").pk).lemmas == ["hund", "bikkje", "vovse"]
    assert (own(project, "hund").ili, own(project, "dyr").gloss) == ("i4", "levende vesen")
    assert hierarchy(project) == {"hund~dyr"}
    revert(cards["dog"].decisions.first().change, owner)
    assert waiting(project) == {"thing", "mammal", "dog", "cat"}


def test_a_gap_overrules_the_ticks_and_a_word_fills_it(project, owner, cards, answer):
    answer(cards["dog"], "synonym new:hund", "gap ")
    assert gaps.gaps_of(project).get().counterpart == concept(project, "dog")
    assert cards["dog"].state == "placed"
    accept(project, owner, "hund", "dog")
    assert not gaps.gaps_of(project).exists()


def test_a_card_is_open_just_while_its_concept_has_no_word(project, owner, cards, answer):
    accept(project, owner, "katt", "cat")
    answer(cards["dog"], "synonym new:hund")
    assert waiting(project) == {"thing", "animal", "mammal"}
    with changing(project, owner, "synset:delete") as editor:
        editing.delete_synset(editor, own(project, "katt"))
    linking.unlink(project, owner, own(project, "hund").pk)
    assert waiting(project) == set(CONCEPTS)


def test_a_sense_that_a_concept_card_has_used_needs_no_card(project, cards, answer):
    call_command("propose", project="demo")
    answer(cards["dog"], "synonym new:hund")
    assert {word.lemma for word in Selection(project).words()} == {"bikkje", "dyr", "katt"}


def test_marking_a_gap_withdraws_its_proposals_at_once(translating, owner):
    dog = concept(translating, "dog")
    add_card(translating, "hund", ("synonym", dog, 0.9))
    change = gaps.mark_gap(translating, owner, dog)
    assert not Selection(translating).words().exists()
    revert(change, owner)
    assert Selection(translating).words().get().proposals.count() == 1


def test_a_subtree_reaches_into_the_pivot(project, owner, cards):
    accept(project, owner, "pattedyr", "mammal")
    accept(project, owner, "vovse", "dog")
    add_card(project, "pus", ("synonym", concept(project, "cat"), 0.9))
    add_card(project, "valp", ("hypernym", own(project, "vovse"), 0.9))
    add_card(project, "sak", ("synonym", concept(project, "thing"), 0.9))
    for top in own(project, "pattedyr"), concept(project, "mammal"):
        assert {word.lemma for word in Selection(project, synset=top.pk).words()} == {"pus", "valp"}
        assert waiting(project, synset=top.pk) == {"cat"}


def test_an_uploaded_list_is_covered_and_outlives_the_pivot(translating, owner, client_of):
    client = client_of(owner)
    accept(translating, owner, "hund", "dog")
    listed = SimpleUploadedFile("core.tab", f"# core\ni4\n{CONCEPTS['cat']}\ti5\ni999\n".encode())
    page = client.post(reverse("add_concept_list", args=["demo"]), {"file": listed}, follow=True)
    assert "50% of 2 concepts have words" in page.text
    assert "i999" in page.text
    client.post(reverse("make_concept_cards", args=["demo"]), {"among": page.context["among"]})
    finish_jobs()
    assert waiting(translating) == {"cat"}
    set_up(translating, id="q", ilis=False)
    assert len(concepts_in(translating, Scope("core.tab"))) == 2
    assert translating.candidates.get(kind="concept").concept == f"q-{CONCEPTS['cat']}"


def test_the_command_takes_a_subtree_and_writes_what_a_sheet_can_decide(translating, tmp_path):
    out = tmp_path / "cards.tsv"
    call_command("propose_concepts", "--under", "i3", "--out", str(out), project="demo")
    assert waiting(translating) == {"mammal", "dog", "cat"}
    header, *rows = out.read_text(encoding="utf-8").splitlines()
    [row] = [row for row in rows if row.startswith("katt") and CONCEPTS["cat"] in row]
    out.write_text(f"{header}\tverdict\n{row}\taccept\n", encoding="utf-8")
    call_command("import_decisions", str(out), project="demo")
    assert waiting(translating) == {"mammal", "dog"}
    with pytest.raises(CommandError, match="does not name one concept"):
        call_command("propose_concepts", "--under", "i999", project="demo")


def test_a_refresh_ranks_the_open_cards_again(project, owner, cards):
    thing = DictionarySense("ting", "n", ("thing",), "1")
    add_dictionaries(project, [Dictionary("more", "table", [thing])])
    runs.refresh(project, owner)
    finish_jobs()
    assert cards["thing"].proposals.current().get(position=1).target == "new:ting"


def test_a_script_adds_a_dictionary_words_a_concept_and_relinks_it(project, owner):
    set_up(project)
    script = Script(owner)
    dictionary = SimpleUploadedFile("a.sfm", b"\\lx hund\n\\ps n\n\\ge dog\n")
    script.client.post("/api/v1/projects/demo/dictionaries", {"files": dictionary})
    script.post("/concept-runs", under="i3")
    finish_jobs()
    assert waiting(project) == {"mammal", "dog", "cat"}
    # The second time, the wordnet has the concept.
    for word in "hund", "bikkje":
        assert (
            script.decide(word, "accept", "synonym", f"pivot:p-{CONCEPTS['dog']}").status_code
            == 200
        )
    assert script.get("/coverage").json()["all"] == {"worded": 1, "gaps": 0, "missing": 4}
    script.post("/links", synset=own(project, "hund").uid, concept="i5")
    [synset] = script.get("/words", lemma="hund").json()[0]["synsets"]
    assert (synset["lemmas"], synset["concept"]["lemmas"]) == (["hund", "bikkje"], ["cat"])
