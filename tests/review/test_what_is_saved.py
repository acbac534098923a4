"""What a person asked for is what is saved, whole, against the wordnet as it is by then."""

import openpyxl
import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from pipeline.errors import InputError
from pipeline.files.encodings import reading_as
from pipeline.files.word_list import read_words
from pipeline.questions import Question, SynsetSubject, WordSubject
from pipeline.wordnet.report import Report
from tests.api.test_api import Script
from tests.building import add_card, add_synsets
from tests.editing import edit_word
from tests.outline import outline, places_of
from tests.snapshot import snapshot
from wordnet_app.candidates.publishing import publish
from wordnet_app.history.reading import find_changes
from wordnet_app.history.reverting import Blocked, revert
from wordnet_app.models import Decision, Entry, Relation, Sense, Synset
from wordnet_app.review import progress, queue
from wordnet_app.review.comments import add_comment, comments_on
from wordnet_app.review.deciding import Choice, Conflict, decide, decide_many, preview, verdicts
from wordnet_app.review.sheet_in import import_sheet
from wordnet_app.wordnet.editing import actions

HEADER = "lemma,relation,synset,verdict,gloss,source,sense"


@pytest.fixture
def sheet(project, owner, synsets, tmp_path):
    """Imports rows in which {lemma} stands for a synset's id."""

    def run(*rows):
        ids = {lemma: synset.uid for lemma, synset in synsets.items()}
        (tmp_path / "sheet.csv").write_text("\n".join([HEADER, *rows]).format(**ids))
        return import_sheet(project, owner, tmp_path / "sheet.csv")

    return run


@pytest.fixture
def loose(project, synsets):
    rows = [("raft", None, "logs tied"), ("float", None, "it floats"), ("Rex", None, "a dog")]
    synsets.update(add_synsets(project, rows))


@pytest.fixture
def say(project, owner, synsets):
    def say(word, verdict, relation="", target="", user=owner, **more):
        target = synsets[target].uid if target in synsets else target
        return decide(project, user, [Choice(word, verdict, relation, target, **more)])

    return say


def glosses_of(lemma):
    return [one["text"] for one in Synset.objects.get(senses__entry__lemma=lemma).definitions]


def state_of(card):
    card.refresh_from_db()
    return card.state


def test_a_synset_accepted_as_a_synonym_and_below_a_hypernym_gets_both(project, sheet, loose):
    imported = sheet("raft,hypernym,{boat},accept,,{raft}", "raft,synonym,{float},accept,,{raft}")
    assert (imported.left_out, places_of(project, "raft")) == ([], ["float, raft < boat"])


def test_a_synset_is_merged_into_only_one(project, sheet, loose):
    imported = sheet("raft,synonym,{ferry},accept,,{raft}", "raft,synonym,{dog},accept,,{raft}")
    assert [row.line for row, _reason in imported.left_out] == [3]
    assert places_of(project, "dog") == ["dog, hound < animal"]


def test_no_link_is_made_to_a_synset_that_the_same_rows_merge(project, sheet, loose):
    imported = sheet("raft,synonym,{float},accept,,{raft}", "raft,mero_part,{raft},accept,,{raft}")
    assert [row.line for row, _reason in imported.left_out] == [3]
    assert not Relation.objects.filter(kind="mero_part").exists()


def test_a_chain_of_merges_keeps_every_gloss(sheet, loose):
    sheet("raft,synonym,{float},accept,,{raft}", "float,synonym,{ferry},accept,,{float}")
    assert glosses_of("raft") == ["a boat that carries people across", "it floats", "logs tied"]


def test_a_refused_row_leaves_nothing(project, sheet, loose):
    sheet("Rex,instance_hypernym,{dog},accept,,{Rex}")
    before = snapshot(project)
    imported = sheet("Rex,hyponym,new:puppy,accept,,{Rex}")
    assert (len(imported.left_out), snapshot(project)) == (1, before)


def test_undoing_a_new_parent_after_a_run_decides_nothing_of_its_word(project, owner, say):
    tree = add_card(project, "tree")
    change = say(add_card(project, "oak"), "accept", "hypernym", "new:tree").change
    made = Synset.objects.get(senses__entry__lemma="tree")
    publish(project.runs.create(), [Question("unplaced", SynsetSubject(made.uid))])
    revert(change, owner)
    assert (state_of(tree), project.candidates.get(kind="unplaced").state) == ("waiting", "gone")


def test_a_word_whose_synset_is_deleted_waits_again(project, owner, say):
    kayak = add_card(project, "kayak")
    say(kayak, "accept", "hypernym", "canoe")
    deletion = actions.delete(project, owner, Decision.objects.get().synset_id)
    assert state_of(kayak) == "waiting"
    again = say(kayak, "accept", "hypernym", "canoe").change
    assert places_of(project, "kayak") == ["kayak < canoe"]
    for change in again, deletion:
        revert(change, owner)
    assert (state_of(kayak), Decision.objects.count()) == ("placed", 1)


def test_a_second_sense_inserted_above_is_the_new_synset_that_was_drawn(project, say, synsets):
    word = add_card(project, "skate")
    say(word, "accept", "hypernym", "canoe", stay=True)
    word.refresh_from_db()
    edit = preview(project, [Choice(word, "accept", "hyponym", synsets["fish"].uid)])
    assert (edit.synset.stored, edit.inherited_parent.stored) == (None, synsets["animal"])
    say(word, "accept", "hyponym", "fish", gloss="a ray", drawn=edit.digest)
    assert places_of(project, "skate") == ["skate < canoe", "skate < animal"]


def test_an_edit_that_is_no_longer_the_one_drawn_is_refused(project, say):
    word = add_card(project, "oak")
    drawn = preview(project, [Choice(word, "accept", "hypernym", "new:tree")]).digest
    say(add_card(project, "tree"), "accept", "hypernym", "entity")
    with pytest.raises(InputError, match="has changed"):
        say(word, "accept", "hypernym", "new:tree", drawn=drawn)


def test_a_synonyms_gloss_is_kept_and_its_example_is_on_the_sense(project, say):
    say(add_card(project, "cur"), "accept", "synonym", "dog", gloss="a mutt", example="A cur bit.")
    sense = Sense.objects.get(entry__lemma="cur")
    assert glosses_of("cur") == ["an animal that barks", "a mutt"]
    assert (sense.examples, sense.synset.examples) == ([{"text": "A cur bit."}], [])


def test_a_sheets_glosses_are_kept_whatever_their_rows_say(project, sheet, loose):
    eel = add_card(project, "eel")
    rows = [
        "cur,synonym,{dog},accept,a mutt",
        "raft,hypernym,{boat},accept,a flat boat,{raft}",
        "eel,hypernym,{fish},,a long fish",
        "cod,hypernym,{fish},accept",
    ]
    sheet(*rows)
    eel.refresh_from_db()
    assert (glosses_of("cur")[1:], glosses_of("raft")[1:]) == (["a mutt"], ["a flat boat"])
    assert (eel.gloss, eel.state) == ("a long fish", "waiting")
    for gloss in "a white fish", "a large white fish":
        assert sheet(*rows[:-1], f"{rows[-1]},{gloss}").done == 1
        assert glosses_of("cod") == [gloss]
    assert sheet(*rows).done == 0


def test_a_gloss_that_no_row_can_take_is_reported(sheet):
    imported = sheet("cod,hypernym,{fish},accept,a fish", "cod,hypernym,{dog},,a pod")
    assert "“a pod” was not used" in imported.left_out[0][1]


def test_one_junk_verdict_replaces_another_but_not_a_colleagues_unseen(project, reviewer, say):
    word, unseen = add_card(project, "year old"), timezone.now()
    say(word, "junk", junk="typo")
    say(word, "junk", junk="compositional")
    with pytest.raises(Conflict):
        say(word, "junk", user=reviewer, junk="rare", since=unseen)
    assert Decision.objects.get().junk == "compositional"


def test_accepting_a_word_takes_back_the_form_that_it_was_said_to_be(project, say):
    word = add_card(project, "fishes")
    say(word, "junk", junk="form", lemma="fish")
    say(word, "accept", "hypernym", "animal", since=timezone.now())
    assert Entry.objects.get(lemma="fish").extra == {}


def test_a_second_note_joins_the_first(project, owner, reviewer):
    word = add_card(project, "skate")
    for user, note in (owner, "A fish?"), (reviewer, "Or a shoe."), (owner, ""):
        queue.defer(project, user, word, note)
    assert word.note == "A fish? · Or a shoe."


def test_each_sense_of_a_word_has_its_own_card(project, sheet):
    senses = [Question("word", WordSubject("skate", "n", sense)) for sense in ("", "2")]
    publish(project.runs.create(), senses)
    sheet("skate,hypernym,{fish},accept,,,2.0")
    assert dict(project.candidates.values_list("sense", "state")) == {"": "waiting", "2": "placed"}


def test_comments_follow_a_corrected_word(project, owner, say):
    add_comment(project, owner, "kayaks", "Inuit?")
    say(add_card(project, "kayaks"), "accept", "hypernym", "canoe", lemma="kajak")
    assert comments_on(project, "kajak").count() == comments_on(project, "kayaks").count() == 1
    edit_word(project, Entry.objects.get(lemma="kajak"), lemma="kayak")
    assert comments_on(project, "kayak").count() == 1
    assert Decision.objects.count() == 1


def test_rejecting_one_place_decides_no_word(project, owner, say, synsets):
    word = add_card(
        project, "cod", ("hypernym", synsets["dog"], 0.6), ("synonym", synsets["fish"], 0.2)
    )
    for place, decided in [("hypernym", "dog"), 0], [("synonym", "fish"), 1]:
        say(word, "reject", *place)
        assert queue.tally(project, owner).today == decided
        assert sum(progress.decided_by_day(project).values()) == decided


def test_the_api_records_no_rejection_of_a_synset_that_is_not_there(owner, synsets):
    assert Script(owner).decide("cod", "reject", "hypernym", "gone-1").status_code == 409
    assert not Decision.objects.exists()


def test_a_row_of_totals_and_a_nul_change_nothing(project, sheet):
    with reading_as("utf-8"):
        imported = sheet("cod,hypernym,{fish},accept,a\0fish", "eel,,,too rare", "Total,,,2")
    assert (imported.done, glosses_of("cod")) == (2, ["a fish"])
    assert Decision.objects.get(verdict="junk").junk == "rare"


@pytest.mark.parametrize("last", ["Total: 2", "Total\t2"])
def test_a_list_keeps_its_first_word_and_leaves_out_its_totals(tmp_path, last):
    (path := tmp_path / "list.txt").write_text(f"cod\neel\n{last}\n")
    words = read_words(path, report=(report := Report()))
    assert [word.lemma for word in words] == ["cod", "eel"]
    assert "totals" in report.lines()[0]


def test_a_list_without_a_header_may_begin_with_a_word_that_could_be_a_heading(tmp_path):
    (path := tmp_path / "list.tsv").write_text("word\tn\nspeak\tv\n")
    assert [(word.lemma, word.pos) for word in read_words(path)] == [("word", "n"), ("speak", "v")]


def test_worksheets_are_not_joined_unasked(project, synsets, tmp_path):
    book = openpyxl.Workbook()
    for title, lemma in ("final", "cod"), ("draft", "eel"):
        page = book.create_sheet(title)
        page.append(["lemma", "relation", "synset", "verdict"])
        page.append([lemma, "hypernym", synsets["fish"].uid, "accept"])
    book.save(path := tmp_path / "book.xlsx")
    with pytest.raises(InputError, match="“final”, “draft”"):
        read_words(path)
    with pytest.raises(CommandError, match="--sheet"):
        call_command("import_decisions", path, project="demo")
    call_command("import_decisions", path, project="demo", sheet="Final")
    assert (places_of(project, "cod"), places_of(project, "eel")) == (["cod < fish"], [])


class TestInParts:
    @pytest.fixture(autouse=True)
    def small_parts(self, monkeypatch):
        monkeypatch.setattr(verdicts, "WORDS_A_PART", 2)

    @pytest.fixture
    def choices(self, project, synsets):
        words = [add_card(project, f"fish {number}") for number in range(5)]
        return [Choice(word, "accept", "hypernym", synsets["fish"].uid) for word in words]

    def test_they_are_one_act_in_the_history_and_undone_as_one(self, project, owner, choices):
        before = snapshot(project)
        change = decide_many(project, owner, choices).change
        assert (change.parts.count(), list(find_changes(project, "fish 4"))) == (2, [change])
        revert(change, owner)
        summaries = [one.summary for one in find_changes(project)]
        assert summaries == ["Undid: 5 places accepted", "5 places accepted"]
        assert snapshot(project) == before

    def test_an_act_that_is_cut_off_says_what_it_applied(self, project, owner, choices):
        def cancel(stage, done, total):
            if done:
                raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            decide_many(project, owner, choices, progress=cancel)
        assert [one.summary for one in find_changes(project)] == ["2 places accepted"]
        assert len(decide_many(project, owner, choices).done) == 3

    def test_none_is_undone_if_later_work_stands_on_one(self, project, owner, choices, say):
        change = decide_many(project, owner, choices).change
        say(add_card(project, "fry"), "accept", "hypernym", "new:fish 0")
        before = outline(project)
        with pytest.raises(Blocked):
            revert(change, owner)
        assert outline(project) == before
