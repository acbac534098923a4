import pytest

from pipeline import formats
from pipeline.errors import InputError
from pipeline.wordnet.ids import is_valid_id
from pipeline.wordnet.report import Report
from tests.building import add_card, add_synsets
from tests.editing import (
    edit,
    edit_word,
    findings,
    imported,
    keys_by_id,
    parents_of,
    sense_of,
    shown,
)
from tests.lmf_xml import EVERYTHING, dtd_errors
from wordnet_app.exchange.exporting import export_whole
from wordnet_app.exchange.importing import import_records
from wordnet_app.history.changes import changing
from wordnet_app.models import Candidate, Entry, Proposal, Relation, Sense, SenseRelation, Synset
from wordnet_app.review.deciding import ACCEPT, REJECT, Choice, decide
from wordnet_app.wordnet import editing
from wordnet_app.wordnet.editing import actions


@pytest.fixture
def keys(synsets):
    return {name: synset.pk for name, synset in synsets.items()}


@pytest.fixture
def everything(project):
    import_records(project, formats.read([EVERYTHING]), Report())
    return keys_by_id(project)


@pytest.fixture
def alone(project, everything):
    """Without the file's other lexicons."""
    project.wordnets.exclude(pk=project.wordnet_id).update(published=False)
    return everything


def add(project, lemma, parent=None, kind="hypernym", pos="n"):
    return actions.add(project, None, [lemma], pos, parent=parent, kind=kind)[1].pk


def test_awkward_lemmas_get_distinct_valid_ids(project):
    for lemma in ["a b", "a_b", "señor", "Yahoo!", "Capital: Critique"]:
        add(project, lemma)
    for model in (Synset, Sense):
        ids = set(model.objects.values_list("uid", flat=True))
        assert len(ids) == 5
        assert all(map(is_valid_id, ids))


def test_a_space_and_an_underscore_spell_one_word(project, keys):
    duck = add(project, "canard noir", keys["animal"])
    with pytest.raises(editing.AlreadyThere):
        edit(project, duck, new_lemmas=["canard_noir"])
    with pytest.raises(editing.AlreadyThere):
        add(project, "Canard_noir", keys["animal"])
    add(project, "canard_noir", keys["boat"])
    assert Entry.objects.get(key="canard noir").senses.count() == 2


def test_a_capital_makes_another_entry(project, keys):
    edit(project, keys["fish"], new_lemmas=["Fish"])
    assert Entry.objects.filter(key="fish").count() == 2


def test_one_sense_of_a_word_may_go_under_another(project):
    assert parents_of(add(project, "frame", add(project, "frame"))) == ["frame"]


def test_a_link_is_made_and_removed_with_its_inverse(project, keys):
    edit(project, keys["dog"], kind="holo_member", target=keys["ferry"])
    inverse = Relation.objects.get(source=keys["ferry"], kind="mero_member", target=keys["dog"])
    edit(project, keys["ferry"], unlinked=[inverse.pk])
    assert not Relation.objects.filter(kind__endswith="member").exists()


@pytest.mark.parametrize(
    ("source", "kind", "target", "reason"),
    [
        ("boat", "hypernym", "dugout", "cycle"),
        ("dugout", "hyponym", "entity", "cycle"),
        ("canoe", "hypernym", "boat", "already"),
        ("dugout", "hypernym", "entity", "already"),
        ("canoe", "also", "canoe", "itself"),
        ("canoe", "hypernym", "Titanic", "is an instance"),
        ("canoe", "instance_hypernym", "ferry", "cannot be an instance"),
        ("canoe", "hypernym", "row", "part of speech"),
        ("canoe", "derivation", "row", "no relation"),
    ],
)
def test_a_structural_mistake_is_refused(project, keys, source, kind, target, reason):
    keys |= {
        "Titanic": add(project, "Titanic", keys["ferry"], "instance_hypernym"),
        "row": add(project, "row", pos="v"),
    }
    with pytest.raises(InputError, match=reason):
        edit(project, keys[source], kind=kind, target=keys[target], definitions=["changed"])
    assert shown(keys[source]).gloss != "changed"


def test_a_nearer_hypernym_replaces_the_one_that_it_implies(project, keys):
    edit(project, keys["ferry"], kind="hypernym", target=keys["canoe"])
    assert parents_of(keys["ferry"]) == ["canoe"]


def test_a_synset_can_move_up_to_its_grandparent(project, keys):
    actions.move(project, None, keys["dugout"], keys["boat"])
    assert parents_of(keys["dugout"]) == ["boat"]
    assert findings(project, "W404", "W504") == {}


def test_a_link_stated_only_downwards_is_removed_whole(project):
    keys = imported(project, {"a": "cat", "b": "animal", "c": "pet"}, "b hyponym a")
    actions.move(project, None, keys["a"], keys["c"])
    assert not Relation.objects.filter(source=keys["b"]).exists()


def test_merging_takes_children_and_waiting_proposals_along(project, synsets, keys):
    kayak = add_card(
        project, "kayak", ("hypernym", synsets["canoe"], 0.7), ("hypernym", synsets["ferry"], 0.2)
    )
    actions.merge(project, None, keys["canoe"], keys["ferry"])
    assert parents_of(keys["dugout"]) == ["ferry"]
    assert shown(keys["ferry"]).lemmas == ["ferry", "canoe"]
    assert list(kayak.proposals.values_list("target", "confidence")) == [
        (synsets["ferry"].uid, 0.7)
    ]
    assert len(Synset.objects.get(pk=keys["ferry"]).definitions) == 2
    assert findings(project, "W403", "W404") == {}


def test_a_merge_does_not_revive_a_rejection(project, owner, synsets, keys):
    kayak = add_card(
        project, "kayak", ("hypernym", synsets["ferry"], 0.5), ("hypernym", synsets["fish"], 0.2)
    )
    decide(project, owner, [Choice(kayak, REJECT, "hypernym", synsets["ferry"].uid)])
    actions.merge(project, None, keys["ferry"], keys["canoe"])
    assert [proposal.synset_id for proposal in Proposal.objects.undecided()] == [keys["fish"]]


def test_merging_a_child_into_its_parent_leaves_no_loop(project, keys):
    actions.merge(project, None, keys["canoe"], keys["boat"])
    assert (parents_of(keys["dugout"]), parents_of(keys["boat"])) == (["boat"], ["entity"])


def test_merging_across_a_generation_is_refused(project, keys):
    with pytest.raises(InputError, match="cycle"):
        actions.merge(project, None, keys["dugout"], keys["boat"])


def test_a_word_in_both_merged_synsets_keeps_one_sense_with_the_relations_of_both(project, alone):
    actions.merge(project, None, alone["all-boat"], alone["all-dish"])
    kinds = SenseRelation.objects.filter(source__uid="all-boat-2").values_list("kind", flat=True)
    assert sorted(kinds) == ["derivation", "domain_topic"]
    assert SenseRelation.objects.get(source__uid="all-boat-3").target == "all-boat-2"
    assert Synset.objects.get(pk=alone["all-dish"]).ili == "i1"


def test_deleting_lifts_children_and_withdraws_proposals(project, synsets, keys):
    add_card(project, "kayak", ("hypernym", synsets["canoe"], 0.7))
    actions.delete(project, None, keys["canoe"])
    assert parents_of(keys["dugout"]) == ["boat"]
    assert not Entry.objects.filter(lemma="canoe").exists()
    assert not Proposal.objects.exists()


def test_an_accepted_word_outlives_the_merge_of_its_synset(project, owner, synsets, keys):
    kayak = add_card(project, "kayak", ("hypernym", synsets["boat"], 0.7))
    decide(project, owner, [Choice(kayak, ACCEPT, "hypernym", synsets["boat"].uid)])
    actions.merge(project, None, kayak.decisions.get().synset_id, keys["canoe"])
    assert kayak.decisions.get().synset_id == keys["canoe"]


@pytest.mark.parametrize("uid", ["all-boat", "all-dish", "all-travel", "all-sailing", "all-canoe"])
@pytest.mark.parametrize("merged", [False, True])
def test_whatever_goes_no_id_is_left_dangling(project, alone, tmp_path, uid, merged):
    if merged:
        actions.merge(
            project, None, alone[uid], alone["all-dish" if uid == "all-canoe" else "all-canoe"]
        )
    else:
        actions.delete(project, None, alone[uid])
    export_whole(project, tmp_path / "out.xml")
    assert dtd_errors(tmp_path / "out.xml") == []


def test_a_synset_that_another_lexicon_of_the_file_uses_cannot_go(project, everything):
    with pytest.raises(InputError, match="all-nb"):
        actions.delete(project, None, everything["all-boat"])


def test_respelling_a_member_leaves_the_words_other_senses(project, keys):
    other = add(project, "vessel", keys["animal"])
    edit(project, keys["boat"], members={sense_of(keys["boat"], "vessel"): "craft"})
    assert (shown(keys["boat"]).lemmas, shown(other).lemmas) == (["boat", "craft"], ["vessel"])


def test_a_respelt_member_keeps_its_place(project, keys):
    add(project, "boat", keys["animal"])
    edit(project, keys["boat"], members={sense_of(keys["boat"], "boat"): "ship"})
    assert shown(keys["boat"]).lemmas == ["ship", "vessel"]


def test_members_can_be_reordered_and_removed_but_not_all(project, keys):
    dog, hound = (member.sense for member in shown(keys["dog"]).members)
    edit(project, keys["dog"], order=[hound])
    assert shown(keys["dog"]).lemmas == ["hound", "dog"]
    edit(project, keys["dog"], members={dog: ""})
    with pytest.raises(InputError, match="needs a word"):
        edit(project, keys["dog"], members={hound: " "})
    assert shown(keys["dog"]).lemmas == ["hound"]


def test_a_word_cannot_be_respelt_as_another(project, keys):
    with pytest.raises(InputError, match="already"):
        edit_word(project, Entry.objects.get(lemma="dog"), lemma="fish")


def test_saving_a_form_untouched_changes_nothing(project, everything):
    assert edit(project, everything["all-boat"]).pk is None


def test_an_edited_gloss_keeps_its_attributes_and_loses_control_characters(project, everything):
    edit(project, everything["all-boat"], definitions=["a little\x0cvessel\0", ""])
    definitions = Synset.objects.get(uid="all-boat", wordnet=project.wordnet).definitions
    assert definitions == [{"text": "a little vessel", "sourceSense": "all-boat-1"}]


@pytest.mark.parametrize(("kind", "rows"), [("antonym", 2), ("agent", 1)])
def test_a_sense_relation_has_an_inverse_only_where_there_is_one(project, keys, kind, rows):
    dog = Entry.objects.get(lemma="dog")
    edit_word(
        project, dog, source=dog.senses.get().pk, kind=kind, target=sense_of(keys["fish"], "fish")
    )
    assert SenseRelation.objects.count() == rows
    edit_word(project, dog, unlinked=[SenseRelation.objects.latest("pk").pk])
    assert SenseRelation.objects.count() == 0


def test_a_word_placed_by_hand_leaves_the_queue(project, synsets, keys):
    kayak = add_card(project, "kayak", ("hypernym", synsets["boat"], 0.7))
    add(project, "kayak", keys["canoe"])
    kayak.refresh_from_db()
    assert kayak.state == Candidate.State.PLACED


def test_another_projects_synset_cannot_be_linked(project, keys, outsider):
    theirs = add_synsets(outsider.memberships.get().project, [("båt", None, "")])["båt"]
    with pytest.raises(InputError):
        actions.move(project, None, keys["canoe"], theirs.pk)


def test_many_words_are_added_without_a_query_each(project, synsets, django_assert_num_queries):
    boat, lemmas = synsets["boat"], [f"word {number}" for number in range(50)] + ["dog"]
    plurals = [lemma + "s" for lemma in lemmas]
    with (
        changing(project, None, "words:add") as editor,
        editing.adding(editor, lemmas + plurals, [boat.pk]) as additions,
    ):
        assert editor.lexicon
        with django_assert_num_queries(2):  # what the sisters share, read once
            for lemma in lemmas:
                additions.add_sense(additions.new_synset([lemma], "n", "", boat), lemma + "s")
        with pytest.raises(editing.AlreadyThere):
            additions.new_synset(["word 7"], "n", "", boat)
    assert shown(synsets["boat"].pk).child_count == 53


def test_a_failed_attempt_leaves_neither_rows_nor_steps(project, synsets):
    with changing(project, None, "words:add") as editor:
        editing.set_gloss(editor, synsets["dog"], "kept")
        with pytest.raises(InputError), editor.attempt():
            editing.move(editor, synsets["boat"], synsets["dugout"])
    assert (len(editor.change.steps), parents_of(synsets["boat"].pk)) == (1, ["entity"])
