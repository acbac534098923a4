import csv
from io import StringIO

import openpyxl
import pytest
from django.core.management import CommandError, call_command

from tests.building import add_card, add_synsets, finish_jobs
from tests.outline import outline, places_of
from wordnet_app.models import Candidate, Change, Decision, Proposal
from wordnet_app.review.deciding import ACCEPT, Choice, decide

OFFLINE = "/p/demo/candidates/offline/"
HEADER = "lemma,pos,relation,synset,verdict,gloss,corrected_lemma,source"


@pytest.fixture
def kayak(project, synsets):
    return add_card(
        project, "kayak", ("hypernym", synsets["canoe"], 0.7), ("hypernym", synsets["boat"], 0.2)
    )


@pytest.fixture
def import_rows(synsets, tmp_path):
    """Import rows with commas between their cells, and {lemma} for a fixture synset's id."""

    def run(*rows, separator="\t", encoding="utf-8"):
        text = "\n".join([HEADER, *rows]).format(
            **{name: synset.uid for name, synset in synsets.items()}
        )
        (tmp_path / "verdicts.tsv").write_text(text.replace(",", separator), encoding)
        call_command(
            "import_decisions",
            str(tmp_path / "verdicts.tsv"),
            project="demo",
            stdout=(out := StringIO()),
        )
        return out.getvalue()

    return run


def test_every_kind_of_row_applies_once(project, kayak, import_rows):
    rows = [
        "kayak,n,hypernym,{boat},reject",
        "kayak,n,hypernym,{canoe},accept,a covered canoe",
        "pups,n,hypernym,{dog},accept,,pup",
        "pirogue,n,synonym,{dugout},accept",
        "oak,n,hypernym,new:tree,accept",
        "pet,n,hyponym,{dog},accept",
        "pet,n,hypernym,{animal},accept",
        "teh,n,,,junk",
        "cod,n,hypernym,{fish},",
    ]
    before = outline(project)
    assert "applied: 8. Decided before: 0. Undecided: 1. Left out: 0." in import_rows(*rows)
    after = outline(project)
    assert {line for line in after if line not in before} == {
        *("kayak < canoe", "pup < dog", "dugout, pirogue < canoe", "tree", "oak < tree"),
        *("pet < animal", "dog, hound < pet"),
    }
    assert "applied: 0. Decided before: 8." in import_rows(*rows)
    assert (outline(project), Change.objects.count(), Decision.objects.count()) == (after, 1, 8)


def test_a_sheet_reads_the_same_as_people_type_and_save_it(project, kayak, import_rows):
    import_rows(
        "",
        "kayak ,Noun,Hypernym,{canoe}, Accept",
        "señor,,synonym,New: don,YES",
        separator=";",
        encoding="utf-16",
    )
    assert outline(project)[-2:] == ["kayak < canoe", "señor, don"]


def test_a_gloss_on_a_words_first_row_goes_with_the_row_that_is_accepted(
    project, kayak, import_rows
):
    import_rows("kayak,n,hypernym,{canoe},,a slim boat,qajaq", "kayak,n,hypernym,{boat},accept")
    assert (outline(project)[-1], Decision.objects.get().synset.gloss) == (
        "qajaq < boat",
        "a slim boat",
    )


def test_a_row_with_a_source_links_that_synset(project, import_rows):
    raft = add_synsets(project, [("raft", None, "")])["raft"]
    import_rows(f"raft,n,hypernym,{{boat}},accept,,,{raft.uid}")
    assert places_of(project, "raft") == ["raft < boat"]


def test_rows_that_no_longer_apply_are_named_and_the_rest_go_in(project, import_rows):
    report = import_rows(
        "cod,n,hypernym,gone-1,accept",
        "eel,n,hypernym,{fish},accept",
        "swim,v,hypernym,{fish},accept",
    )
    assert "line 2 (cod): There is no synset “gone-1”" in report
    assert "line 4 (swim): “swim” and “fish” differ in part of speech" in report
    assert outline(project)[-2:] == ["dog, hound < animal", "eel < fish"]


@pytest.mark.parametrize(
    "row",
    [
        "cod,n,hypernym,{fish},maybe",
        "cod,n,kin,{fish},accept",
        "cod,n,hypernym,,accept",
        ",n,,,junk",
        "cod,q,,,junk",
    ],
)
def test_a_row_that_cannot_be_read_refuses_the_file(import_rows, row):
    with pytest.raises(CommandError, match="line 3"):
        import_rows("eel,n,hypernym,{fish},accept", row)
    assert not Change.objects.exists()


def test_a_rejection_can_be_overruled_but_an_acceptance_must_be_undone(project, kayak, import_rows):
    import_rows("kayak,n,hypernym,{canoe},reject")
    assert Proposal.objects.undecided().count() == 1
    import_rows("kayak,n,hypernym,{canoe},accept")
    assert "Undo that first" in import_rows("kayak,n,hypernym,{canoe},reject")
    assert (Decision.objects.get().verdict, Candidate.objects.get().state) == ("accept", "placed")


def download(client, kind):
    client.post(OFFLINE, {"step": "out", "format": kind})
    job = finish_jobs()
    return job.folder / job.result["download"]


def upload(client, path):
    with path.open("rb") as file:
        client.post(OFFLINE, {"step": "in", "file": file})
    return finish_jobs().result


def test_a_workbook_goes_out_readable_and_comes_back(project, client_of, reviewer, kayak):
    client = client_of(reviewer)
    book = openpyxl.load_workbook(path := download(client, "xlsx"))
    header, first, _second = book.active.values
    row = dict(zip(header, first, strict=True))
    assert (row["target"], row["target_path"], row["confidence"]) == ("canoe", "boat < entity", 0.7)
    book.active.cell(3, header.index("verdict") + 1, "accept")
    book.save(path)
    upload(client, path)
    assert places_of(project, "kayak") == ["kayak < boat"]
    assert (Decision.objects.get().user, Decision.objects.get().in_bulk) == (reviewer, False)


def test_a_word_placed_while_the_sheet_was_away_is_reported(
    project, client_of, owner, reviewer, kayak, synsets
):
    client = client_of(reviewer)
    path = download(client, "tsv")
    header, first, _second = csv.reader(path.read_text().splitlines(), delimiter="\t")
    first[header.index("verdict")] = "accept"
    path.write_text("\n".join(map("\t".join, [header, first])))
    decide(project, owner, [Choice(kayak, ACCEPT, "hypernym", synsets["boat"].uid)])
    result = upload(client, path)
    assert "owner has already placed" in result["notes"][0]
    assert (result["download"], places_of(project, "kayak")) == (
        "rows-left-out.tsv",
        ["kayak < boat"],
    )


def test_a_sheet_that_accepts_too_much_is_refused_whole(import_rows):
    with pytest.raises(CommandError, match="at most 40,000"):
        import_rows(*(f"word {number},n,hypernym,boat,accept" for number in range(40_001)))
    assert not Candidate.objects.exists()
