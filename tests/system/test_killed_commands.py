"""kill -9 before each commit and each rename in turn: users see the old state or the new."""

import hashlib
import signal
import sys
from itertools import count

from django.core.management import call_command

from pipeline import formats
from tests.exchange import test_update
from tests.processes import ROOT, posix
from wordnet_app.exchange.updating.applying import THINGS_A_PART
from wordnet_app.models import Entry, Project, Proposal, Relation, Synset

pytestmark = posix
release = test_update.release


def visible():
    project = Project.objects.get()
    return {
        "rows": [
            model.objects.of(project.wordnet_id).count() for model in (Entry, Synset, Relation)
        ],
        "corpora": project.corpora.count(),
        "queue": sorted(
            set(Proposal.objects.undecided().values_list("candidate__lemma", flat=True))
        ),
        "decisions": project.decisions.count(),
    }


def kill_at_every_write(machine, *arguments, state=visible):
    """Each attempt starts from what the last one left. Gives the state at the end."""
    command = [
        sys.executable,
        ROOT / "tests/system/dying.py",
        *map(str, arguments),
        "--project",
        "demo",
    ]
    dying = machine.start(command, {"LEXREVIEW_JOB_SILENCE": "0"})
    before = state()
    for write in count(1):
        print(write, file=dying.stdin, flush=True)
        exit_code = int(dying.stdout.readline())
        if (now := state()) != before:
            break
        assert exit_code == -signal.SIGKILL
    return now


def test_an_import_is_all_or_nothing(machine, project, files):
    after = kill_at_every_write(machine, "import_wordnet", files[0])
    records = list(formats.read([files[0]]))[1:]
    relations = sum(len(getattr(record, "relations", ())) for record in records)
    assert (sum(after["rows"][:2]), after["rows"][2]) == (len(records), relations)
    assert Synset.objects.count() == after["rows"][1], "the killed attempts left rows behind"


def test_a_corpus_is_added_whole_or_not_at_all(machine, project, files):
    assert kill_at_every_write(machine, "add_corpus", files[1])["corpora"] == 1
    assert list((project.folder / "corpora").iterdir()) == [project.corpora.get().folder]


def test_a_run_leaves_the_old_queue_or_the_new(machine, ready, tmp_path):
    (words := tmp_path / "words.txt").write_text("kayak\tn\n")
    call_command("propose", project="demo", words=words, method="paper")
    words.write_text("puffin\tn\nleek\tn\n")
    after = kill_at_every_write(
        machine, "propose", "--words", words, "--method", "paper", "--seed", 2
    )
    assert after["queue"] == ["kayak", "leek", "puffin"]
    assert not ready.runs.filter(published=False).exists()


def test_a_sheet_of_decisions_is_all_or_nothing(machine, ready, tmp_path):
    rows = [f"word {number}\tn\thypernym\tsample-s0\taccept" for number in range(50)]
    (sheet := tmp_path / "sheet.tsv").write_text(
        "\n".join(["lemma\tpos\trelation\tsynset\tverdict", *rows])
    )
    entries = visible()["rows"][0]
    after = kill_at_every_write(machine, "import_decisions", sheet)
    assert (after["decisions"], after["rows"][0]) == (50, entries + 50)


def test_an_update_in_parts_changes_the_wordnets_shape_at_once(machine, project, release):
    foods = {f"dish{number}": ("food", "a dish") for number in range(THINGS_A_PART // 3 + 10)}
    call_command("import_wordnet", release(**foods), project="demo")
    new = release("own", "2", **foods, tea=("food", "a drink"))
    synsets = Synset.objects.count()
    assert kill_at_every_write(machine, "update_wordnet", new)["rows"][1] == synsets + 1
    assert not Synset.objects.exclude(uid__startswith="own-").exists()
    assert project.changes.filter(reverts__isnull=False).exists(), "no attempt was taken back"
    assert project.changes.standing().get().summary == "Updated the wordnet from own-2.xml"


def test_an_export_never_leaves_half_a_file(machine, ready, files, tmp_path):
    (out := tmp_path / "out.xml").write_text("an earlier export")
    assert (
        kill_at_every_write(machine, "export_wordnet", "--out", out, state=out.read_bytes)
        == files[0].read_bytes()
    )


def test_an_update_is_all_or_nothing(machine, ready, files, tmp_path):
    def ids():
        synsets = Synset.objects.of(ready.wordnet_id).values_list("uid", flat=True)
        return {id.partition("-")[0] for id in synsets}, ready.changes.count()

    (later := tmp_path / "later.xml").write_text(files[0].read_text().replace('"sample', '"later'))
    assert kill_at_every_write(machine, "update_wordnet", later, state=ids) == ({"later"}, 1)


def test_a_release_is_whole_or_is_not_there(machine, ready):
    kill_at_every_write(machine, "release_wordnet", "2", state=ready.releases.count)
    release = ready.releases.get()
    assert len(release.files) == 6
    for file in release.files:
        content = release.paths[file["name"]].read_bytes()
        assert hashlib.sha256(content).hexdigest() == file["sha256"]
    assert list(release.folder.parent.iterdir()) == [release.folder]
