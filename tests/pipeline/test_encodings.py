"""A file gives the letters that were written, or a choice of readings; never wrong letters."""

import pytest

from pipeline.errors import InputError
from pipeline.files.decoding import read_text
from pipeline.files.encodings import DAMAGED_UTF8, reading_as
from pipeline.files.questions import Ambiguity
from pipeline.files.tables import only_member

GERMAN = (
    "Der Müller trägt die schweren Säcke über die Brücke, während seine Töchter für die Gäste "
    "frühstücken. Später können sie vielleicht zurück in die Küche gehen und Brötchen essen.\n"
) * 3
RUSSIAN = "Собака лежала у двери и ждала хозяина, который ушёл рано утром на работу.\n"


@pytest.fixture
def read(tmp_path):
    def read(content, encoding=""):
        (tmp_path / "file").write_bytes(content)
        with reading_as(encoding):
            return read_text(only_member(tmp_path / "file"))

    return read


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(("blåbær\nsøt\n", name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be")),
        (GERMAN, "cp1252"),
        (GERMAN, "mac-roman"),
        (RUSSIAN, "cp1251"),
        ("C++-like +AGE- ~{a~}\n", "ascii"),
    ],
)
@pytest.mark.parametrize("start", ["", "hund\n" * 60_000], ids=["short", "after much ASCII"])
def test_text_is_read_in_the_encoding_it_was_saved_in(start, text, encoding, read):
    assert read((start + text).encode(encoding)).removeprefix(start) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("id,lemmas\n1,año\n", "cp1252"),
        ("thé 0.1 0.2\n", "cp1252"),
        ("blåbær\nsøt\n", "mac-roman"),
        ("ţară\nşarpe\npâine\n", "cp1250"),
    ],
)
def test_a_few_accents_are_not_guessed_at_and_the_right_reading_is_offered(text, encoding, read):
    with pytest.raises(Ambiguity, match="--encoding") as asked:
        read(text.encode(encoding))
    assert text in [read(text.encode(encoding), choice) for choice in asked.value.choices]
    assert read(text.encode(encoding), encoding) == text


@pytest.mark.parametrize("text", [GERMAN * 20, RUSSIAN * 9, RUSSIAN * 999], ids=len)
def test_a_stray_byte_does_not_turn_utf8_into_a_code_page(text, read):
    content = text.encode() + b"it\x92s"
    with pytest.raises(Ambiguity) as asked:
        read(content)
    assert next(iter(asked.value.choices)) == DAMAGED_UTF8
    assert read(content, DAMAGED_UTF8) == text + "it\ufffds"
    with pytest.raises(Ambiguity, match="mixes encodings near"):
        read(content, "utf-8")


@pytest.mark.parametrize(
    ("start", "encoding"),
    [
        ('<?xml version="1.0" encoding="ISO-8859-16"?>', "iso8859-16"),
        ("<html><meta charset=iso-8859-16>", "iso8859-16"),
        ('<?xml version="1.0" encoding="ISO-8859-16"?>', "utf-8"),
        ('<?xml version="1.0" encoding="UTF-16"?>', "utf-8"),
    ],
)
def test_a_declaration_wins_unless_the_file_was_saved_again_as_unicode(start, encoding, read):
    assert read(f"{start}<p>țară</p>".encode(encoding)).endswith("<p>țară</p>")


def test_a_choice_wins_over_the_detector_but_spoils_no_unicode_file_beside_it(read):
    assert read(RUSSIAN.encode("cp1251"), "koi8-r") == RUSSIAN.encode("cp1251").decode("koi8-r")
    assert read(RUSSIAN.encode(), "cp1252") == RUSSIAN


@pytest.mark.parametrize(
    ("content", "encoding", "cause"),
    [
        (bytes(range(256)), "", "not text"),
        (bytes(range(256)), "cp437", "not text"),
        (b"a", "klingon", "not an encoding"),
        (b"a", "zlib", "not an encoding"),
    ],
)
def test_what_is_no_text_or_no_encoding_is_refused(content, encoding, cause, read):
    with pytest.raises(InputError, match=cause):
        read(content, encoding)
