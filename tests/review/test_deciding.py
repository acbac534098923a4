import pytest
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pipeline.errors import InputError
from pipeline.wordnet import records
from pipeline.wordnet.report import Report
from tests.building import add_card, add_synsets
from tests.outline import outline, places_of
from wordnet_app.db.hierarchy import ancestors
from wordnet_app.history.reverting import revert
from wordnet_app.models import Candidate, Change, Decision, Entry, Proposal, Synset
from wordnet_app.review.deciding import (
    ACCEPT,
    JUNK,
    REJECT,
    SISTER,
    TOP,
    Choice,
    Conflict,
    decide,
    decide_many,
)
from wordnet_app.wordnet.pivots import set_pivot


@pytest.fixture
def kayak(project, synsets):
    return add_card(
        project, "kayak", ("hypernym", synsets["canoe"], 0.7), ("hypernym", synsets["boat"], 0.2)
    )


@pytest.fixture
def accept(project, owner, synsets):
    """Accept places, each written as "relation target", where a target may be a fixture synset's
    first word.
    """

    def accept(word, *places, **details):
        candidate = add_card(project, word) if isinstance(word, str) else word
        choices = []
        for place in places:
            relation, _, target = place.partition(" ")
            target = synsets[target].uid if target in synsets else target
            choices.append(Choice(candidate, ACCEPT, relation, target, **details))
        return decide(project, owner, choices)

    return accept


def state_of(candidate):
    candidate.refresh_from_db()
    return candidate.state


@pytest.mark.parametrize(
    ("places", "gained"),
    [
        (["hypernym canoe"], ["kayak < canoe"]),
        (["instance_hypernym canoe"], ["kayak < canoe"]),
        (["synonym canoe"], ["canoe, kayak < boat"]),
        ([f"{SISTER} dugout"], ["kayak < canoe"]),
        ([TOP], ["kayak"]),
        (
            ["hyponym canoe", "hypernym boat", "hyponym ferry"],
            ["canoe < kayak", "ferry < kayak", "kayak < boat"],
        ),
        (["hyponym dugout"], ["dugout < kayak", "kayak < canoe"]),
        (["hypernym new:craft"], ["craft", "kayak < craft"]),
        (["hypernym new:Vessel"], ["kayak < boat"]),
        (["synonym new:qajaq", "synonym new:kajak"], ["kayak, qajaq, kajak"]),
        (["synonym new:qajaq", "hypernym canoe"], ["kayak, qajaq < canoe"]),
        (["hypernym boat", "synonym canoe"], ["canoe, kayak < boat"]),
        (["hypernym canoe", "hypernym fish"], ["kayak < canoe", "kayak < fish"]),
    ],
)
def test_an_accepted_place_changes_just_that_and_is_undone_whole(
    project, owner, kayak, accept, places, gained
):
    before = outline(project)
    outcome = accept(kayak, *places)
    assert [line for line in outline(project) if line not in before] == gained
    assert state_of(kayak) == "placed"
    revert(outcome.change, owner)
    assert (outline(project), state_of(kayak)) == (before, "waiting")
    assert not Entry.objects.filter(lemma="kayak").exists()
    assert not Decision.objects.exists()


def test_an_accepted_word_carries_its_provenance_and_no_score(kayak, accept):
    outcome = accept(
        kayak, "hypernym canoe", gloss="a covered canoe", example="She rolled her kayak."
    )
    decision = Decision.objects.get()
    assert decision.synset.extra == {
        "dc:source": "lexreview",
        "dc:contributor": "owner",
        "dc:date": timezone.localdate().isoformat(),
    }
    assert (decision.synset.gloss, decision.synset.senses.get().examples) == (
        "a covered canoe",
        [{"text": "She rolled her kayak."}],
    )
    assert (decision.confidence, outcome.change.summary) == (0.7, "“kayak” is a kind of “canoe”")


def test_a_synonym_never_replaces_a_gloss(accept, synsets):
    accept("pirogue", "synonym dugout", gloss="something else")
    assert Synset.objects.get(pk=synsets["dugout"].pk).gloss == "a canoe made of one log"


def test_a_new_parent_is_made_once_and_later_placed_itself(project, accept):
    accept("oak", "hypernym new:tree")
    accept("elm", "hypernym new:tree")
    accept("tree", "hypernym entity")
    assert outline(project)[-3:] == ["tree < entity", "oak < tree", "elm < tree"]


def test_a_ticked_new_synonym_needs_no_card_of_its_own(project, kayak, accept):
    other = add_card(project, "qajaq")
    accept(kayak, "synonym new:qajaq")
    assert state_of(other) == "placed"


@pytest.mark.parametrize(
    ("place", "line"), [("hypernym boat", "raft < boat"), ("synonym ferry", "ferry, raft < boat")]
)
def test_a_synset_without_a_hypernym_is_linked_or_merged_and_nothing_is_created(
    project, owner, accept, place, line
):
    candidate = add_card(project, "raft")
    candidate.synset = add_synsets(project, [("raft", None, "")])["raft"]
    candidate.save()
    before = outline(project)
    outcome = accept(candidate, place)
    assert [set(found.replace(",", "").split()) for found in places_of(project, "raft")] == [
        set(line.replace(",", "").split())
    ]
    assert state_of(candidate) == "placed"
    revert(outcome.change, owner)
    assert outline(project) == before


def test_a_corrected_lemma_is_what_enters_the_wordnet(project, kayak, accept):
    accept("kayaks", "hypernym canoe", lemma=" kayak ")
    assert (outline(project)[-1], state_of(kayak)) == ("kayak < canoe", "placed")


def test_a_form_is_listed_under_its_word(project, owner, synsets):
    decide(project, owner, [Choice(add_card(project, "ferries"), JUNK, junk="form", lemma="ferry")])
    assert Entry.objects.get(lemma="ferry").extra["Form"] == [{"writtenForm": "ferries"}]


@pytest.mark.parametrize(
    ("places", "details", "message"),
    [
        (["hypernym canoe"], {"pos": "v"}, "part of speech"),
        (["hypernym dugout", "hyponym boat"], {}, "cycle"),
        (["hypernym gone-1"], {}, "no synset"),
        (["hypernym pivot:gone-1"], {}, "no synset"),
        (["hypernym new:Kayak"], {}, "another word"),
        (["hypernym"], {}, "missing"),
        (["cousin canoe"], {}, "relation"),
        ([f"{SISTER} entity"], {}, "no sister"),
    ],
)
def test_a_mistake_is_refused_and_leaves_nothing(project, kayak, accept, places, details, message):
    before = outline(project)
    with pytest.raises(InputError, match=message):
        accept(kayak, *places, **details)
    assert (outline(project), Change.objects.count(), state_of(kayak)) == (before, 0, "waiting")


def test_nothing_goes_below_an_instance(accept):
    accept("Titanic", "instance_hypernym boat")
    with pytest.raises(InputError, match="instance"):
        accept("lifeboat", "hypernym new:Titanic")


def test_a_word_waits_until_its_last_place_is_rejected(project, owner, kayak, synsets):
    decide(project, owner, [Choice(kayak, REJECT, "hypernym", synsets["canoe"].uid)])
    assert (state_of(kayak), Proposal.objects.undecided().count()) == ("waiting", 1)
    decide(project, owner, [Choice(kayak, REJECT, "hypernym", synsets["boat"].uid)])
    assert state_of(kayak) == "unplaced"


def test_accepting_and_staying_gives_two_senses(project, kayak, accept):
    accept(kayak, "hypernym canoe", stay=True)
    assert state_of(kayak) == "waiting"
    accept(kayak, "hypernym fish")
    assert places_of(project, "kayak") == ["kayak < canoe", "kayak < fish"]
    assert Entry.objects.filter(lemma="kayak").count() == 1


def test_the_second_of_two_people_is_told(project, reviewer, kayak, accept, synsets):
    seen = timezone.now()
    accept(kayak, "hypernym canoe")
    with pytest.raises(Conflict, match="owner has already placed “kayak”"):
        decide(
            project, reviewer, [Choice(kayak, ACCEPT, "hypernym", synsets["boat"].uid, since=seen)]
        )
    assert places_of(project, "kayak") == ["kayak < canoe"]


def test_a_retry_decides_nothing_twice(project, owner, kayak, synsets):
    def send():
        return decide(
            project, owner, [Choice(kayak, ACCEPT, TOP, stay=True, since=project.created)]
        )

    assert send().change
    assert send().change is None
    assert places_of(project, "kayak") == ["kayak"]


def test_a_batch_lists_what_it_left_out_and_is_undone_as_one(project, owner, synsets):
    before = outline(project)
    words = [add_card(project, "cod"), add_card(project, "swim", pos="v"), add_card(project, "eel")]
    outcome = decide_many(
        project, owner, [Choice(word, ACCEPT, "hypernym", synsets["fish"].uid) for word in words]
    )
    assert outline(project) == [*before, "cod < fish", "eel < fish"]
    assert [choice.word for choice, _why in outcome.refused] == ["swim"]
    assert set(Decision.objects.values_list("in_bulk", flat=True)) == {True}
    revert(outcome.change, owner)
    assert outline(project) == before


@pytest.fixture
def pivot(project):
    def synset(name, number, parent=None):
        return records.Synset(
            name, "n", f"i{number}", relations=[records.Relation("hypernym", parent)] * bool(parent)
        )

    synsets = [synset("p-plant", 1), synset("p-tree", 2, "p-plant"), synset("p-oak", 3, "p-tree")]
    entries = [
        records.Entry(f"e{one.id}", one.id[2:], "n", [records.Sense(f"s{one.id}", one.id)])
        for one in synsets
    ]
    set_pivot(project, [records.Lexicon("p", "Pivot", "en"), *entries, *synsets], {}, Report())


def test_a_pivot_concept_brings_its_ili_and_its_place_in_any_order(project, pivot, accept):
    accept("eik", "synonym pivot:p-oak")
    accept("plante", "synonym pivot:p-plant")
    assert places_of(project, "eik") == ["eik < plante"]
    accept("tre", "synonym pivot:p-tree")
    accept("vekst", "synonym pivot:p-plant")
    assert outline(project)[-3:] == ["eik < tre", "plante, vekst", "tre < plante"]
    assert Entry.objects.get(lemma="tre").senses.get().synset.ili == "i2"


def test_a_parent_from_the_pivot_waits_for_its_word(project, pivot, accept):
    accept("alm", "hypernym pivot:p-tree")
    accept("tre", "synonym pivot:p-tree")
    assert outline(project)[-2:] == ["tre", "alm < tre"]
    assert "lexicalized" not in Entry.objects.get(lemma="tre").senses.get().synset.extra


WORDS = st.sampled_from(["kayak", "Kayak", "skiff", "craft", "dog"])
PLACES = st.tuples(
    st.sampled_from([ACCEPT, ACCEPT, ACCEPT, REJECT, JUNK]),
    st.sampled_from(["hypernym", "instance_hypernym", "synonym", "hyponym", SISTER, TOP]),
    st.sampled_from(["entity", "boat", "canoe", "dugout", "new:craft", "new:skiff", "new:kayak"]),
)


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.lists(st.tuples(WORDS, PLACES), min_size=1, max_size=5), max_size=4))
def test_any_batches_leave_a_sound_wordnet_and_undone_leave_the_original(
    project, owner, synsets, batches
):
    before, changes = outline(project), []
    for batch in batches:
        choices = [
            Choice(
                Candidate(lemma=word, pos="n"),
                verdict,
                relation,
                synsets[at].uid if at in synsets else at,
            )
            for word, (verdict, relation, at) in batch
        ]
        outcome = decide_many(project, owner, choices)
        assert (
            bool(outcome.change)
            == bool(outcome.done)
            == (Change.objects.standing().count() > len(changes))
        )
        changes += filter(None, [outcome.change])
    assert not any(key in ancestors(key) for key in Synset.objects.values_list("pk", flat=True))
    for change in reversed(changes):
        revert(change, owner)
    assert outline(project) == before
    assert not Candidate.objects.exclude(state="waiting").exists()
