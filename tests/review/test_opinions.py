import pytest
from django.contrib.auth.models import User

from pipeline.errors import InputError
from tests.building import add_card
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
    batch = [Choice(add_card(project, lemma), "junk") for lemma in ("teh", "adn")]
    decide_many(project, reviewer, batch)
    asking.give(project, second, batch[0].candidate, "top")
    changes = project.changes.count()
    for opinion, reason in zip(
        project.opinions.order_by("pk"), ["Later work", "in a batch"], strict=True
    ):
        with pytest.raises(InputError, match=reason):
            settling.settle(opinion, owner, take_second=True)
    assert (project.changes.count(), project.opinions.filter(disputed=True).count()) == (changes, 2)
