"""Windows replaces and removes no file that is open. Most of these tests can fail only there."""

import sys
import time

import pytest

from pipeline import languages
from pipeline.errors import InputError
from pipeline.files.drafts import renamed_into
from pipeline.files.folders import move, scratch_folder
from pipeline.files.tables import write_table
from pipeline.files.unpack import members
from pipeline.text import building, concordance, store
from tests.corpus_files import zipped

windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks open files")
ENGLISH = languages.load("en")


def test_a_folder_goes_though_a_reader_that_failed_holds_its_archive():
    with scratch_folder() as folder:
        (folder / "texts.zip").write_bytes(zipped({"a.txt": "A boat."}))
        (member,) = members([folder])
        (folder / "b.txt").write_text("A canoe.")
        held = [member.open(), next(members([folder / "b.txt"])).open()]
    assert held[1].closed
    assert not folder.exists()


def test_a_corpus_can_be_changed_and_removed_while_the_server_keeps_its_text(tmp_path):
    (tmp_path / "a.txt").write_text("Two boats passed. A ka:noe sank.")
    store.build([tmp_path / "a.txt"], corpus := tmp_path / "corpus", ENGLISH)
    kept = store.open_text([corpus], ENGLISH)
    assert kept.sentence(0) == "Two boats passed."
    assert concordance.examples([corpus], "boat", ENGLISH, "", 1)
    store.open_text([corpus], ENGLISH, known=["boats"])
    building.retokenise(corpus, languages.load("en", {"letters": ":"}))
    kept = store.open_text([corpus], ENGLISH)
    assert kept.sentence(1) == "A ka:noe sank."
    store.discard(corpus)
    assert [path.name for path in tmp_path.iterdir()] == ["a.txt"]


@windows
def test_a_file_is_replaced_once_its_reader_has_done(tmp_path, monkeypatch):
    (old := tmp_path / "old").write_text("old")
    (new := tmp_path / "new").write_text("new")
    with old.open() as reader:
        monkeypatch.setattr(time, "sleep", lambda seconds: reader.close())
        move(new, old)
    assert old.read_text() == "new"


@windows
def test_a_file_that_another_program_has_open_is_named_and_kept(tmp_path, monkeypatch):
    import _winapi

    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    (path := tmp_path / "out.csv").write_text("old")
    share_only_reading = 1  # as Excel does
    excel = _winapi.CreateFile(
        str(path), _winapi.GENERIC_READ, share_only_reading, 0, _winapi.OPEN_EXISTING, 0, 0
    )
    refusal = r"out\.csv is open in another program"
    with pytest.raises(InputError, match=refusal), renamed_into(path) as draft:
        draft.write_text("new")
    with pytest.raises(InputError, match=refusal):
        write_table(path, ["lemma"], [["boat"]])
    _winapi.CloseHandle(excel)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
