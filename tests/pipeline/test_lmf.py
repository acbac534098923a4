import codecs
import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline import formats
from pipeline.errors import InputError
from pipeline.wordnet.integrity import verified
from pipeline.wordnet.relations import VERSIONS
from tests.lmf_xml import EVERYTHING, canonical, dtd_errors, small_wordnet

TEXT = EVERYTHING.read_text("utf-8")
quick = settings(max_examples=60, derandomize=True, deadline=None)


def read(path):
    return list(verified(formats.read([path])))


@pytest.mark.parametrize("name", ["out.xml", "out.xml.gz", "out.xml.xz"])
def test_a_file_comes_back_the_same_in_every_element(tmp_path, name):
    assert formats.write(read(EVERYTHING), tmp_path / name).lines() == []
    assert canonical(tmp_path / name) == canonical(EVERYTHING)


@pytest.mark.parametrize("version", VERSIONS)
def test_every_version_is_written_valid(tmp_path, version):
    records = read(EVERYTHING)[:13]
    formats.write(records, tmp_path / "out.xml", f"lmf-{version}")
    assert records == read(EVERYTHING)[:13]
    assert dtd_errors(tmp_path / "out.xml") == []


def test_an_older_version_says_what_it_lost_and_keeps_what_it_can(tmp_path):
    losses = "\n".join(
        formats.write(read(EVERYTHING)[:13], tmp_path / "out.xml", "lmf-1.0").lines()
    )
    assert all(
        word in losses
        for word in ("pronunciations", "members", "metaphor", "index", "lexicographer")
    )
    written = (tmp_path / "out.xml").read_text("utf-8")
    assert 'relType="other" target="all-boat-2" dc:type="metaphor"' in written
    assert (
        '<SyntacticBehaviour subcategorizationFrame="Somebody ----s" senses="all-boat-3"/>'
        in written
    )


@pytest.mark.parametrize(
    "content",
    [
        codecs.BOM_UTF8 + TEXT.encode(),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode(),
        f"\n\n{TEXT}".encode(),
        TEXT.replace("UTF-8", "ISO-8859-1").encode("latin-1", "xmlcharrefreplace"),
    ],
    ids=["byte order mark", "utf-16", "crlf", "blank lines first", "latin-1"],
)
def test_a_file_saved_another_way_reads_the_same(tmp_path, content):
    (tmp_path / "in.txt").write_bytes(content)
    formats.write(read(tmp_path / "in.txt"), tmp_path / "out.xml")
    assert canonical(tmp_path / "out.xml") == canonical(EVERYTHING)


@pytest.mark.parametrize(
    ("good", "bad", "message"),
    [
        (
            'id="all-bark-n-2"',
            'id="all-bark-n-1"',
            "line 36: the id all-bark-n-1 is used a second time, after line 32",
        ),
        (
            'synset="all-canoe"',
            'synset="gone"',
            "line 41: the sense all-canoe-1 needs the absent synset gone",
        ),
        (' synset="all-canoe"', "", "line 41: <Sense> lacks its synset attribute"),
        ("a narrow boat</D", "salt & pepper</D", "line 52: this is not well-formed XML"),
        ("a narrow boat</D", "caf&eacute;</D", "line 52: &eacute; is not defined"),
        ('<Form writtenForm="rafte"/>', "<Shape/>", "line 76: WN-LMF has no <Shape> here"),
        ('<Lemma writtenForm="canoe" partOfSpeech="n"/>', "", "all-canoe-n has no <Lemma>"),
        (
            ' synset="all-canoe"',
            ' synset="all-canoe" Count="3"',
            "line 41: <Sense> has no attribute Count",
        ),
        ("</LexicalResource>", "", "cut short"),
    ],
)
def test_a_bad_file_is_refused_with_the_line_and_the_cause(tmp_path, good, bad, message):
    (tmp_path / "in.xml").write_text(TEXT.replace(good, bad), "utf-8")
    with pytest.raises(InputError, match=message):
        read(tmp_path / "in.xml")


def test_an_entity_never_reads_another_file(tmp_path):
    (tmp_path / "private.txt").write_text("private")
    declared = TEXT.replace(
        '.dtd">', f'.dtd" [<!ENTITY x SYSTEM "{(tmp_path / "private.txt").as_uri()}">]>'
    )
    (tmp_path / "in.xml").write_text(declared.replace("row the boat", "&x;"), "utf-8")
    with pytest.raises(InputError, match="refers to another file"):
        read(tmp_path / "in.xml")


@quick
@given(
    st.text(
        st.characters(exclude_categories=["Cs", "Cc", "Cn"], include_characters="\t\n\r"),
        min_size=1,
    )
)
def test_any_text_stays_as_it_is(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "text.xml"
    lexicon, entry, synset = small_wordnet({"a": "cat"})
    entry.lemma = synset.definitions[0]["text"] = f"a{text}"
    formats.write([lexicon, entry, synset], path)
    _, entry, synset = read(path)
    assert entry.lemma == synset.definitions[0]["text"] == f"a{text}"


def test_a_control_character_is_written_as_a_space(tmp_path):
    records = small_wordnet({"a": "cat"})
    records[-1].definitions = [{"text": "page\fbreak"}]
    formats.write(records, tmp_path / "out.xml")
    assert read(tmp_path / "out.xml")[-1].definitions == [{"text": "page break"}]


@quick
@given(st.integers(0, len(TEXT)), st.integers(0, 80), st.binary(max_size=6))
def test_a_damaged_file_raises_only_input_errors(tmp_path_factory, at, length, patch):
    path, content = tmp_path_factory.getbasetemp() / "damaged.xml", TEXT.encode()
    path.write_bytes(content[:at] + patch + content[at + length :])
    with contextlib.suppress(InputError):
        formats.write(read(path), path.with_name("mended.xml"))
        assert canonical(path.with_name("mended.xml"))


def test_an_endless_element_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("pipeline.formats.lmf.reader.LINE_CHARACTERS", 100_000)
    (tmp_path / "in.xml").write_text(TEXT.replace("noun.artifact", "x" * 300_000), "utf-8")
    with pytest.raises(InputError, match="longer than 100,000 characters"):
        read(tmp_path / "in.xml")
