import pytest
from django.contrib.auth.models import User

from pipeline.errors import InputError
from tests.building import add_card
from tests.outline import places_of
from tests.snapshot import snapshot
from wordnet_app.history.reverting import revert
from wordnet_app.models import Role, Sense
from wordnet_app.review.deciding import Choice, decide, decide_many
from wordnet_app.review.opinions import asking, settling
from wordnet_app.wordnet.browsing.synsets import read_synsets

NEXT = "/p/demo/team/opinions/next/"


@pytest.fixture
def second(project):
    asking.set_share(project, 1)
    return project.memberships.create(
        user=User.objects.create_user("second"), role=Role.REVIEWER
    ).user


@pytest.fixture
def place(project, reviewer, synsets):
    def first_decision(lemma, relation="hypernym", target="canoe", **more):
        word = add_card(
            project, lemma, ("hypernym", synsets["canoe"], 0.6), ("synonym", synsets["ferry"], 0.2)
        )
        decide(
            project,
            reviewer,
            [Choice(word, "accept", relation, getattr(synsets.get(target), "uid", target), **more)],
        )
        return word

    return first_decision


def synset_of(lemma):
    (shown,) = read_synsets(
        Sense.objects.filter(entry__lemma=lemma).values_list("synset", flat=True), paths=True
    ).values()
    return shown


def test_a_sample_is_the_share_asked_for_and_never_ones_own_words(project, reviewer, second):
    decide_many(project, reviewer, [Choice(add_card(project, f"w{n}"), "junk") for n in range(100)])
    assert (
        asking.waiting_for(project, second).count(),
        asking.waiting_for(project, reviewer).count(),
    ) == (100, 0)
    asking.set_share(project, 0.2)
    assert 18 <= asking.waiting_for(project, second).count() <= 22
    asking.set_share(project, 0)
    assert not asking.waiting_for(project, second)


@pytest.mark.parametrize("first", [("hypernym", "canoe"), ("synonym", "ferry")])
def test_the_second_reviewer_sees_nothing_of_the_first_answer(client_of, second, place, first):
    word, client = place("kayak", *first), client_of(second)
    page = client.get(NEXT).text
    assert page.count("kayak") == 1
    assert page.count('name="answer"') == 5
    assert "reviewer" not in page
    for typed in ("kayak", "ferry", "canoe"):
        found = client.get(f"/p/demo/team/opinions/words/{word.pk}/search/", {"q": typed}).text
        assert ("kayak" in found, "<button" in found) == (False, typed != "kayak")


def test_two_people_are_not_handed_one_word_and_the_slower_is_told(project, owner, second, place):
    words = [place("kayak"), place("pirogue")]
    assert [asking.hand_out(project, user) for user in (owner, second)] == words
    asking.give(project, owner, words[0], "junk")
    with pytest.raises(InputError, match="quicker"):
        asking.give(project, second, words[0], "junk")


def test_only_disagreements_go_to_the_owner(client_of, project, owner, second, place, synsets):
    asking.give(project, second, place("kayak"), f"hypernym {synsets['canoe'].uid}")
    cod = place("cod", target="new:food")
    asking.give(project, second, cod, f"hypernym {synset_of('food').uid}")
    asking.give(project, second, place("raft"), f"hypernym {synsets['boat'].uid}")
    page = client_of(owner).get("/p/demo/team/opinions/")
    assert [opinion.candidate.lemma for opinion in page.context["page"]] == ["raft"]
    assert page.context["agreement"] == (
        3,
        pytest.approx(2 / 3),
        pytest.approx(1 - 5 * 2 / 22),
        None,
    )
    assert synset_of("raft").parents[0].name == "canoe"


@pytest.mark.parametrize(("ruling", "parent"), [({}, "canoe"), ({"second": ""}, "boat")])
def test_an_owners_ruling_places_the_word_and_leaves_the_measure(
    client_of, project, owner, second, place, synsets, ruling, parent
):
    asking.give(
        project, second, place("raft", gloss="logs tied"), f"hypernym {synsets['boat'].uid}"
    )
    before, url = (
        settling.agreement_in(project),
        f"/p/demo/team/opinions/{project.opinions.get().pk}/settle/",
    )
    assert [client_of(owner).post(url, ruling).status_code for _ in range(2)] == [302, 422]
    raft = synset_of("raft")
    assert ([one.name for one in raft.parents], raft.gloss) == ([parent], "logs tied")
    assert settling.agreement_in(project) == before


def test_a_ruling_that_cannot_be_carried_out_changes_nothing(
    project, owner, reviewer, second, place, synsets
):
    asking.give(project, second, place("raft"), "junk")
    place("balsa raft", target=synset_of("raft").uid)
    batch = [
        Choice(add_card(project, "skiff"), "accept", "hypernym", synsets["boat"].uid),
        Choice(add_card(project, "dory"), "accept", "hypernym", "new:skiff"),
    ]
    decide_many(project, reviewer, batch)
    asking.give(project, second, batch[0].candidate, "top")
    changes = project.changes.count()
    for opinion, reason in zip(
        project.opinions.order_by("pk"), ["Later work", "depends on it"], strict=True
    ):
        with pytest.raises(InputError, match=reason):
            settling.settle(opinion, owner, take_second=True)
    assert (project.changes.count(), project.opinions.filter(disputed=True).count()) == (changes, 2)


@pytest.mark.parametrize(
    "first",
    [
        [("accept", "hypernym", "canoe")],
        [("accept", "synonym", "ferry")],
        [("accept", "hypernym", "canoe"), ("accept", "hyponym", "dugout")],
        [("junk", "", "")],
        [("reject", "", "")],
    ],
)
def test_the_second_answer_replaces_one_of_a_bulk_decision(
    project, owner, reviewer, second, synsets, first
):
    cod = Choice(add_card(project, "cod"), "accept", "hypernym", synsets["fish"].uid)
    raft, boat = add_card(project, "raft"), synsets["boat"].uid
    gloss = "logs tied" if first[0][0] == "accept" else ""
    choices = [
        Choice(raft, verdict, relation, synsets[target].uid if target else "", gloss=gloss)
        for verdict, relation, target in first
    ]
    bulk = decide_many(project, reviewer, [*choices, cod]).change
    asking.give(project, second, raft, f"hypernym {boat}")
    before = snapshot(project)

    settling.settle(project.opinions.get(), owner, take_second=True)
    assert [one.name for one in synset_of("raft").parents] == ["boat"]
    assert (synset_of("raft").gloss, synset_of("cod").parents[0].name) == (gloss, "fish")
    assert synset_of("dugout").parents[0].name in ("canoe", "raft")
    synsets["ferry"].refresh_from_db()
    assert (len(synsets["ferry"].definitions), synset_of("ferry").lemmas) == (1, ["ferry"])
    assert ("hypernym", boat) in raft.decisions.values_list("relation", "target")

    revert(project.changes.latest("pk"), owner)
    assert snapshot(project) == before
    assert set(raft.decisions.values_list("change", flat=True)) == {bulk.pk}


@pytest.mark.parametrize("path", ["", "history/", "candidates/?state=any"])
def test_no_list_tells_the_first_answer(client_of, reviewer, second, place, path):
    place("kayak", target="dugout")
    assert "dugout" in client_of(reviewer).get(f"/p/demo/{path}").text
    page = client_of(second).get(f"/p/demo/{path}").text
    assert ("kayak" in page, "dugout" in page) == (True, False)
    assert asking.waiting_for(second.memberships.get().project, second).count() == 1


@pytest.mark.parametrize(
    "path",
    [
        "wordnet/?q=Kayak",
        "wordnet/synsets/{sense.synset_id}/",
        "wordnet/synsets/{parent}/",
        "wordnet/words/{sense.entry_id}/",
        "history/{change}/",
        "review/?word={word}",
    ],
)
def test_whoever_looks_a_word_up_is_no_longer_asked(
    client_of, project, owner, second, place, synsets, path
):
    word, other = place("kayak"), place("cod", target="fish")
    keys = {
        "word": word.pk,
        "change": word.decisions.get().change_id,
        "parent": synsets["canoe"].pk,
    }
    sense = Sense.objects.get(entry__lemma="kayak")
    client_of(second).get("/p/demo/" + path.format(sense=sense, **keys))
    assert list(asking.waiting_for(project, second)) == [other]
    assert list(asking.waiting_for(project, owner)) == [word, other]


def test_whoever_sees_a_word_in_another_cards_tree_is_no_longer_asked(
    client_of, project, second, place, synsets
):
    place("kayak")
    other = place("cod", target="fish")
    add_card(project, "pirogue", ("hypernym", synsets["canoe"], 0.8))
    assert "kayak" in client_of(second).get("/p/demo/review/").text
    assert list(asking.waiting_for(project, second)) == [other]


def test_a_dispute_goes_with_its_decision(project, reviewer, second, place):
    word = place("kayak")
    asking.give(project, second, word, "junk")
    revert(word.decisions.get().change, reviewer)
    assert not project.opinions.exists()


def test_the_second_answer_keeps_the_example_and_the_other_senses(
    project, owner, reviewer, second, place, synsets
):
    word = place("skate", gloss="a slim boat", example="They rowed a skate.", stay=True)
    decide(
        project, reviewer, [Choice(word, "accept", "hypernym", synsets["fish"].uid, gloss="a ray")]
    )
    asking.give(project, second, word, f"hypernym {synsets['boat'].uid}")
    before = snapshot(project)
    settling.settle(project.opinions.get(), owner, take_second=True)
    assert places_of(project, "skate") == ["skate < boat", "skate < fish"]
    senses = Sense.objects.filter(entry__lemma="skate").order_by("position")
    assert [(sense.synset.gloss, sense.examples) for sense in senses] == [
        ("a slim boat", [{"text": "They rowed a skate."}]),
        ("a ray", []),
    ]
    revert(project.changes.latest("pk"), owner)
    assert (snapshot(project), project.opinions.get().disputed) == (before, True)


def test_a_reviewer_can_undo_neither_a_ruling_nor_a_colleagues_opinion(
    client_of, project, owner, reviewer, second, place
):
    def undo(user):
        last = project.changes.standing().latest("pk")
        return client_of(user).post(f"/p/demo/history/{last.pk}/undo/").status_code

    asking.give(project, second, place("kayak"), "junk")
    settling.settle(project.opinions.get(), owner, take_second=True)
    assert [undo(reviewer), undo(second), undo(owner)] == [403, 403, 302]
    assert [undo(reviewer), undo(second)] == [403, 302]
