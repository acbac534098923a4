import contextlib

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from pipeline import formats
from pipeline.errors import InputError
from pipeline.wordnet.report import Report
from tests.building import add_card
from tests.editing import edit, edit_word, findings, imported, parents_of, sense_of, shown
from tests.lmf_xml import EVERYTHING
from wordnet_app.exchange.exporting import current_records
from wordnet_app.exchange.importing import import_records
from wordnet_app.history.reverting import Blocked, revert
from wordnet_app.models import Candidate, Entry, Proposal, Relation, Sense, SenseRelation, Synset
from wordnet_app.review.deciding import ACCEPT, REJECT, Choice, decide, decide_many
from wordnet_app.wordnet.editing import actions
from wordnet_app.wordnet.editing.revisions import split_synset, state_of_synset
from wordnet_app.wordnet.editing.splitting import Share

FAULTS = ("E101", "W201", "W202", "W203", "E204", "W302", "E401", "W403", "W502", "W503", "W505")


@pytest.fixture
def keys(synsets):
    return {name: synset.pk for name, synset in synsets.items()}


def blockers(change):
    with pytest.raises(Blocked) as refusal:
        revert(change, None)
    return refusal.value.changes


def unlink(project, key, kind="hypernym"):
    return edit(
        project,
        key,
        unlinked=list(Relation.objects.filter(source=key, kind=kind).values_list("pk", flat=True)),
    )


def test_undoing_a_new_word_takes_its_entry_and_the_proposals_at_it(project, keys):
    change, kayak = actions.add(project, None, ["kayak"], "n", parent=keys["canoe"])
    add_card(project, "baidarka", ("hypernym", kayak, 0.5))
    revert(change, None)
    assert not Entry.objects.filter(lemma="kayak").exists()
    assert not Proposal.objects.exists()
    with pytest.raises(InputError, match="undone already"):
        revert(change, None)


def test_the_later_work_that_blocks_a_revert_is_named(project, keys):
    first, kayak = actions.add(project, None, ["kayak"], "n", parent=keys["canoe"])
    edit(project, keys["dog"], definitions=["unrelated"])
    second, _ = actions.add(project, None, ["sea kayak"], "n", parent=kayak.pk)
    with pytest.raises(Blocked, match="Added “sea kayak” below “kayak”"):
        revert(first, None)
    assert blockers(first) == [second]
    revert(second, None)
    revert(first, None)
    assert shown(keys["dog"]).gloss == "unrelated"


def test_a_revert_does_not_overwrite_a_later_gloss(project, keys):
    first, second = (edit(project, keys["dog"], definitions=[text]) for text in ("one", "two"))
    assert blockers(first) == [second]


def test_a_revert_does_not_close_a_cycle(project, keys):
    cut = unlink(project, keys["canoe"])
    turned = actions.move(project, None, keys["boat"], keys["dugout"])
    assert blockers(cut) == [turned]
    assert parents_of(keys["canoe"]) == []


def test_a_revert_does_not_repeat_a_link(project, keys):
    cut = unlink(project, keys["canoe"])
    assert [actions.move(project, None, keys["canoe"], keys["boat"])] == blockers(cut)


def test_a_revert_does_not_repeat_a_word(project, keys):
    removed = edit(project, keys["dog"], members={sense_of(keys["dog"], "hound"): ""})
    assert [edit(project, keys["dog"], new_lemmas=["hound"])] == blockers(removed)


def test_a_revert_does_not_link_to_a_synset_that_has_gone(project, keys):
    cut = unlink(project, keys["dugout"])
    assert [actions.delete(project, None, keys["canoe"])] == blockers(cut)


def test_an_imported_cycle_can_be_cut_and_put_back(project):
    keys = imported(project, {"a": "one", "b": "two", "c": "three"}, "a hypernym b; b hypernym a")
    cut = unlink(project, keys["a"])
    actions.move(project, None, keys["c"], keys["a"])
    revert(cut, None)
    assert parents_of(keys["a"]) == ["two"]


def test_undoing_a_merge_gives_the_proposals_back(project, synsets, keys):
    kayak = add_card(
        project, "kayak", ("hypernym", synsets["canoe"], 0.7), ("hypernym", synsets["ferry"], 0.2)
    )
    revert(actions.merge(project, None, keys["canoe"], keys["ferry"]), None)
    assert [proposal.synset_id for proposal in kayak.proposals.order_by("position")] == [
        keys["canoe"],
        keys["ferry"],
    ]


def test_a_words_decisions_are_undone_from_the_last(project, owner, synsets):
    kayak = add_card(project, "kayak", ("hypernym", synsets["fish"], 0.7))
    rejected = decide(
        project, owner, [Choice(kayak, REJECT, "hypernym", synsets["fish"].uid)]
    ).change
    accepted = decide(
        project, owner, [Choice(kayak, ACCEPT, "hypernym", synsets["canoe"].uid)]
    ).change
    assert blockers(rejected) == [accepted]
    revert(accepted, owner)
    revert(rejected, owner)
    kayak.refresh_from_db()
    assert (kayak.state, kayak.decisions.count()) == (Candidate.State.WAITING, 0)


def test_a_batch_is_undone_in_a_few_queries(project, owner, synsets, django_assert_max_num_queries):
    cards = [
        add_card(project, f"word {number}", ("hypernym", synsets["boat"], 0.9))
        for number in range(60)
    ]
    change = decide_many(
        project, owner, [Choice(card, ACCEPT, "hypernym", synsets["boat"].uid) for card in cards]
    ).change
    with django_assert_max_num_queries(45):
        revert(change, owner)
    assert shown(synsets["boat"].pk).child_count == 2


def test_a_change_to_a_replaced_wordnet_is_not_undone(project):
    _, synset = actions.add(project, None, ["trial"], "n")
    deleted = actions.delete(project, None, synset.pk)
    imported(project, {"a": "cat"})
    with pytest.raises(InputError, match="replaced"):
        revert(deleted, None)


def some(model, project, number):
    rows = model.objects.of(project.wordnet_id).order_by("pk")
    if not rows:
        raise InputError("nothing to edit")
    return rows[number % len(rows)]


def apply(project, action, one, other, word, kind):
    def synset(number):
        return some(Synset, project, number).pk

    if action == "undo":
        standing = list(project.changes.standing().order_by("pk"))
        return standing and revert(standing[one % len(standing)], None)
    sense, target = some(Sense, project, one), some(Sense, project, other)
    return {
        "add": lambda: actions.add(
            project, None, [word], "n", word, synset(one), kind if "hyper" in kind else "hypernym"
        ),
        "move": lambda: actions.move(project, None, synset(one), synset(other)),
        "merge": lambda: actions.merge(project, None, synset(one), synset(other)),
        "split": lambda: split_synset(
            project,
            None,
            sense.synset_id,
            Share(copied=[sense.pk], moved=[target.pk], children=[synset(other)], examples=[0]),
            state_of_synset(sense.synset),
        ),
        "delete": lambda: actions.delete(project, None, synset(one)),
        "link": lambda: edit(project, synset(one), kind=kind, target=synset(other)),
        "unlink": lambda: edit(project, synset(0), unlinked=[some(Relation, project, one).pk]),
        "texts": lambda: edit(project, synset(one), definitions=[word], examples=[word, kind]),
        "join": lambda: edit(project, synset(one), new_lemmas=[word]),
        "respell": lambda: edit(
            project, sense.synset_id, members={sense.pk: word}, order=[sense.pk]
        ),
        "remove": lambda: edit(project, sense.synset_id, members={sense.pk: ""}),
        "rename": lambda: edit_word(
            project, sense.entry, lemma=word, order=[sense.pk], examples={sense.pk: [word]}
        ),
        "relate": lambda: edit_word(
            project, sense.entry, source=sense.pk, kind="antonym", target=target.pk
        ),
        "unrelate": lambda: edit_word(
            project, sense.entry, unlinked=[some(SenseRelation, project, one).pk]
        ),
    }[action]()


ACTIONS = ["add", "move", "merge", "split", "delete", "link", "unlink", "texts", "join", "respell"]
ACTIONS += ["remove", "rename", "relate", "unrelate", "undo", "undo", "undo"]
EDITS = st.tuples(
    st.sampled_from(ACTIONS),
    st.integers(0, 7),
    st.integers(0, 7),
    st.sampled_from(["boat", "canoe", "Boat", "a b", "a_b"]),
    st.sampled_from(["hypernym", "hyponym", "instance_hypernym", "also", "holo_part"]),
)


@settings(max_examples=20, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(st.lists(EDITS, min_size=6, max_size=14), st.booleans())
def test_any_edits_and_reverts_keep_the_wordnet_sound_and_undone_export_the_original(
    project, edits, alone
):
    project.refresh_from_db()
    with transaction.atomic():
        import_records(project, formats.read([EVERYTHING]), Report())
        project.wordnets.exclude(pk=project.wordnet_id).update(published=not alone)
        original, faults = current_records(project), findings(project, *FAULTS)
        for arguments in edits:
            with contextlib.suppress(InputError):
                apply(project, *arguments)
        for code, found in findings(project, *FAULTS).items():
            assert set(found) <= set(faults.get(code, ())), code
        for change in project.changes.standing().order_by("-pk"):
            revert(change, None)
        assert current_records(project) == original
        transaction.set_rollback(True)
