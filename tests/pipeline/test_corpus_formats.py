import bz2
import gzip
import io
import lzma
import random
from contextlib import suppress

import openpyxl
import pypdf
import pytest

from pipeline import languages, limits
from pipeline.errors import InputError
from pipeline.files.questions import Ambiguity
from pipeline.text import store
from pipeline.text.readers.tags import part_of_speech
from tests.corpus_files import EPUB, FIRST, RUNNING, SECOND, WITH_TAGS, pdf, saved, xlsx, zipped
from tests.shared_data import shared

BARE = languages.load("und")
TEXTUAL = {
    name: content for name, content in (RUNNING | WITH_TAGS).items() if isinstance(content, str)
}


@pytest.fixture
def read(tmp_path):
    def text_of(content, name="file", language=BARE, **options):
        store.build([saved(tmp_path, content, name)], tmp_path / "corpus", language, **options)
        return store.open_text([tmp_path / "corpus"], language)

    return text_of


def sentences(text):
    return [text.sentence(number) for number in range(len(text.starts) - 1)]


@pytest.mark.parametrize("name", RUNNING)
def test_each_format_is_known_by_its_content_and_gives_only_its_text(read, name):
    assert sentences(read(RUNNING[name])) == [FIRST, SECOND]


@pytest.mark.parametrize("name", WITH_TAGS)
def test_a_taggers_lemmas_and_tags_are_used(read, name):
    text = read(WITH_TAGS[name], language=languages.load("en") if name == "form_TAG" else BARE)
    lemmas = [text.lemmas[lemma] for lemma in text.lemma_of[text.tokens]]
    assert " ".join(lemmas) == "bjørn paddle two kayak , slowly . the dog bark ."
    assert "".join(tag or "x" for tag in text.tags[text.tokens]) == "pvxnxrxxnvx"
    assert text.starts.tolist() == [0, 7, 11]


@pytest.mark.parametrize("name", TEXTUAL)
def test_a_file_saved_on_windows_reads_the_same(read, name):
    expected = sentences(read(TEXTUAL[name]))
    for encoding in "utf-8-sig", "utf-16":
        assert sentences(read(TEXTUAL[name].replace("\n", "\r\n").encode(encoding))) == expected


@pytest.mark.parametrize(
    "pack", [gzip.compress, bz2.compress, lzma.compress, lambda data: zipped({"a/b": data})]
)
def test_packed_files_are_unpacked(read, pack):
    assert sentences(read(pack(RUNNING["docx"]))) == [FIRST, SECOND]


@pytest.mark.parametrize(
    "lines",
    [
        ["Good start, this", "Fine song, that", "Nice tune, too", "Well done, all"],
        ["In short, text", "It cost 1,5 kroner, they said."],
        ["[Music] plays on", "{unclear} he said"],
        ["10:30 we left the quay", "Then it rained"],
        ["1,5 kilos of rice", "2,5 litres of milk", "3 eggs, beaten", "4 onions"],
        ["Take plan B", "We chose plan A", "Vitamin C", "So do I"],
        ["<3 to you all", "a < b"],
        ["snake_case is_a way_of naming_things"],
        ["\tAn indented line", "\tAnd another one", "\tAnd a third"],
    ],
)
def test_prose_that_looks_like_a_format_stays_prose(read, lines):
    assert sentences(read("\n".join(lines))) == [line.strip() for line in lines]


def test_lines_wrapped_at_a_width_are_joined(read):
    text = read(
        "The ferry left the quay at dawn and made its way out of the\n"
        "fjord. Behind it came two kayaks, a dugout and a small sail-\n"
        "ing boat, all of them low in the water and none of them in a\n"
        "hurry.\n\nChapter two\n"
    )
    assert sentences(text)[1:] == [
        "Behind it came two kayaks, a dugout and a small sailing boat, all of them low in "
        "the water and none of them in a hurry.",
        "Chapter two",
    ]


def test_a_pdfs_running_lines_are_left_out_wherever_their_numbers_stand(read):
    pages = (
        [f"The {word} barked.", "Printed on Monday", f"Page {n} of 3"]
        for n, word in enumerate(["dog", "fox", "seal"])
    )
    assert set(read(pdf(*pages)).forms) == {"The", "dog", "fox", "seal", "barked", "."}


def conllu(*rows):
    """From rows of id, form, lemma, tag and, if there is one, a note."""
    padded = ([*row.split(), "_"][:5] for row in rows)
    return "\n".join("\t".join([*cells[:4], *"_____", cells[4]]) for cells in padded)


def test_conllu_shows_a_contraction_as_written_and_keeps_its_spacing(read):
    rows = ["1-2 au _ _", "1 à à ADP", "2 le le DET", "2.1 vu voir VERB"]
    rows += ["3-4 dog's _ _ SpaceAfter=No", "3 dog dog NOUN", "4 's 's PART", "5 . . PUNCT"]
    text = read(conllu(*rows))
    assert sentences(text) == ["au dog's."]
    assert text.lemmas == ["à", "dog", "'s", "."]


def test_marks_between_the_parts_of_a_compound_are_no_part_of_its_lemma(read):
    rows = ["1 kirjakaupan kirja#kauppa NOUN", "2 linja-autot linja#auto NOUN"]
    rows += ["3 raudteel raud_tee NOUN", "4 C#a C#a NOUN"]
    assert read(conllu(*rows)).lemmas == ["kirjakauppa", "linja-auto", "raudtee", "c#a"]


@pytest.mark.parametrize(
    ("pos", "tags"),
    [
        ("n", "Ncmsn Ncfpg Ncmsan Somei NNMS1-----A---- NNT1 NNL2 NNU NN1-VVB ND1 subst:sg Noun"),
        ("p", "Npmsn Npfsl Npmsay Slmei NP1 NPD1 NP0-NN1"),
        ("v", "Vmr3s Vmep-sm Vmen Vmn Vmis-sfa-p Ggnste VB-S---3P-AA--- VDD VV0 VVGK Verb"),
        ("a", "Agpmsny Aspfsn Appmpn Afpms-n Ppnmein AAMS1----1A---- JJR JK AJ0-AV0 Adj"),
        ("r", "Rgp Rsn Dg-------1A---- RRR RRT RL RT Adv"),
        ("x", "Va-r3s-n Pp3msn Sl Sg Cc Mlc VM VM0 AT1 II PPHS1 Aux Num Art"),
    ],
)
def test_tags_of_many_tagsets_are_understood(pos, tags):
    assert {tag: part_of_speech(tag) for tag in tags.split()} == dict.fromkeys(tags.split(), pos)


def test_a_pdf_that_is_encrypted_without_a_password_is_read(read):
    def locked(password):
        writer = pypdf.PdfWriter(clone_from=io.BytesIO(pdf([SECOND])))
        writer.encrypt(password, "owner", algorithm="AES-128")
        writer.write(written := io.BytesIO())
        return written.getvalue()

    assert sentences(read(locked(""))) == [SECOND]
    with pytest.raises(InputError, match="without a password"):
        read(locked("secret"))


@pytest.mark.parametrize("row", ["{}\t{}", "{}\teng\t{}", "{}\tnews\t2020\tweb.org\t{}"])
@pytest.mark.parametrize("before", [0, 400])
def test_in_numbered_lines_a_quotation_mark_is_only_text(read, row, before):
    lines = [f"It rained on day {day} and all night." for day in range(before)]
    lines += ['"Go home, he said.', "We all stayed there.", 'So be it."', '"Why not, she asked.']
    content = "".join(row.format(number, line) + "\n" for number, line in enumerate(lines, 1))
    assert sentences(read(content)) == lines


@pytest.mark.parametrize("row", ["GEN 1:{}\t{}", "GEN\xa01:{} \t {}", "GEN 1:{};{}", '"{}","{}"'])
def test_references_are_left_out_however_the_lines_were_saved(read, row):
    lines = [f"It rained on day {day}, and all night." for day in range(1, 5)]
    content = "".join(row.format(number, line) + "\n" for number, line in enumerate(lines, 1))
    assert sentences(read(content)) == lines
    assert sentences(read("Genesis\n" + content)) == lines


def tier(name, *texts, attributes=""):
    values = "".join(f"<ANNOTATION_VALUE>{text}</ANNOTATION_VALUE>" for text in texts)
    return f'<TIER TIER_ID="{name}" {attributes}>{values}</TIER>'


def elan(*tiers):
    return f"<ANNOTATION_DOCUMENT>{''.join(tiers)}</ANNOTATION_DOCUMENT>"


OROMO, ENGLISH = ["Saani nyaatti.", "Ni rooba."], ["The cow eats.", "It rains."]
PAIRS = list(zip(OROMO, ENGLISH, strict=True))
PARALLEL = {
    "tmx": "<tmx>{}</tmx>".format(
        "".join(
            f'<tu><tuv xml:lang="EN-GB"><seg>{english}</seg></tuv><tuv xml:lang="om">'
            f"<seg><bpt>&lt;b&gt;</bpt>{oromo}<ept>&lt;/b&gt;</ept></seg></tuv></tu>"
            for oromo, english in PAIRS
        )
    ),
    "tatoeba": "".join(f"1\teng\t{english}\n2\torm\t{oromo}\n" for oromo, english in PAIRS),
    "csv": "en,om\n" + "".join(f"{english},{oromo}\n" for oromo, english in PAIRS) * 2,
    "elan": elan(
        tier("en", *ENGLISH, attributes='LANG_REF="eng"'),
        tier("om", *OROMO, attributes='LANG_REF="gaz"'),
    ),
}


@pytest.mark.parametrize("name", PARALLEL)
def test_only_the_projects_language_is_taken_and_an_unclear_one_is_asked_for(read, name):
    assert sentences(read(PARALLEL[name], language=languages.load("om"))) == OROMO
    with pytest.raises(Ambiguity) as asked:
        read(PARALLEL[name], language=languages.load("sw"))
    answers = {sample: answer for answer, sample in asked.value.choices.items()}
    assert sentences(read(PARALLEL[name], column=answers[ENGLISH[0]])) == ENGLISH


def test_elan_gives_each_speakers_transcription_and_no_tier_around_it(read):
    tiers = [tier("ref@A", "cow.001"), tier("ft@A", *ENGLISH, attributes='PARENT_REF="ref@A"')]
    tiers += [tier("tx@A", OROMO[0], attributes='PARENT_REF="ref@A"'), tier("tx@B", OROMO[1])]
    tiers += [tier("words@A", "saani", attributes='PARENT_REF="tx@A"')]
    assert sentences(read(elan(*tiers))) == OROMO
    with pytest.raises(Ambiguity, match="which tier"):
        read(elan(tier("one", *OROMO), tier("two", *ENGLISH)))


def test_flex_gives_the_orthography_less_morphemes_and_glosses(read):
    def word(text, kind="txt"):
        return (
            f'<word><item type="txt" lang="om-fonipa">ʔ</item><item type="{kind}" lang="om">{text}'
            '</item><morphemes><morph><item type="txt" lang="om">-a</item></morph></morphemes>'
            '<item type="gls" lang="en">rain</item></word>'
        )

    words = word("Ni") + word("rooba") + word(".", "punct")
    phrase = f'<phrase><words>{words}</words><item type="gls" lang="en">It rains.</item></phrase>'
    content = f"<document><interlinear-text>{phrase}</interlinear-text></document>"
    assert sentences(read(content, language=languages.load("om"))) == ["Ni rooba."]


def test_toolbox_asks_for_a_marker_that_it_does_not_know(read):
    content = "\\ref 1\n\\oro Ni rooba.\n\\eng It rains.\n"
    with pytest.raises(Ambiguity, match=r"oro \(“Ni rooba.”\)"):
        read(content)
    assert sentences(read(content, column="\\oro")) == ["Ni rooba."]


def test_a_table_without_a_header_keeps_a_short_first_row(read):
    content = "greeting,Good morning\nthanks,Thank you very much\nbye,I am going home now\n"
    assert sentences(read(content, "a.csv"))[0] == "Good morning"
    assert sentences(read("kind,English text\n" + content, "a.csv"))[0] == "Good morning"


def test_sheets_are_joined_only_when_asked(read):
    book = openpyxl.load_workbook(io.BytesIO(xlsx(["text"], [ENGLISH[0]])))
    book.create_sheet("Notes").append(["Typed on Monday"])
    book.save(written := io.BytesIO())
    assert sentences(read(written.getvalue())) == [ENGLISH[0]]
    book.create_sheet("Oromo").append(["Text"])
    book["Oromo"].append([OROMO[0]])
    book.save(written := io.BytesIO())
    with pytest.raises(Ambiguity, match="--sheet"):
        read(written.getvalue())
    assert sentences(read(written.getvalue(), sheet="oromo")) == [OROMO[0]]
    assert sentences(read(written.getvalue(), sheet="all"))[::2] == [ENGLISH[0], OROMO[0]]


def test_the_summary_shows_what_was_taken(tmp_path):
    path = saved(tmp_path, PARALLEL["tmx"].encode("utf-16"))
    summary = store.build([path], tmp_path / "corpus", languages.load("om"))
    assert (summary.formats, summary.taken, summary.encodings) == (["TMX"], ["om"], ["utf-16"])
    assert (summary.examples, summary.commonest) == (OROMO, ["saani", "nyaatti", "ni", "rooba"])


def test_a_lemma_is_split_from_its_tag_at_the_last_underscore(read):
    assert read("ice_cream_NOUN melt_VERB").lemmas == ["ice cream", "melt"]


@pytest.mark.parametrize(
    "content",
    [
        "english,oromo\nThe cow eats grass,Saani marga nyaatti\n"
        "I go home,Gara manaa deema\nIt rains,Ni rooba\n",
        '{"english": "The cow eats grass", "oromo": "Saani marga nyaatti"}',
        xlsx(["english", "oromo"], ["The cow eats grass", "Saani marga nyaatti"]),
    ],
    ids=["csv", "json", "xlsx"],
)
def test_of_two_text_columns_the_user_chooses_one(read, content):
    with pytest.raises(Ambiguity) as question:
        read(content)
    assert list(question.value.choices) == ["english", "oromo"]
    assert sentences(read(content, column="Oromo"))[0] == "Saani marga nyaatti"
    with pytest.raises(Ambiguity, match="no column amharic"):
        read(content, column="amharic")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no text"),
        (" \n\u200b\n", "holds no text"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "is not text"),
        (pdf([]), "text recognition"),
        (b"%PDF-1.4\nnothing", "damaged or locked PDF"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "Save it as .docx"),
        ("{\\rtf1 Hello}", "Save it as .docx"),
        ("<TEI><text>\n<p>Open</text></TEI>", "line 2"),
        ('<?xml version="1.0"?><LexicalResource/>', "Import it as a wordnet"),
        ('{"text": "One two"}\n{"text": \n', "line 2 is not valid JSON"),
        ("\\lx saani\n\\ge cow\n", "is a dictionary"),
        ('{"word": "saani", "lang_code": "om", "senses": [{"glosses": ["a"]}]}', "is a dictionary"),
        (zipped(EPUB | {"book/a.opf": '<a><itemref idref="b"/></a>'}), "holds no text"),
        (zipped(EPUB | {"META-INF/container.xml": "<a/>"}), "damaged EPUB"),
        (
            zipped(EPUB | {"META-INF/encryption.xml": '<CipherReference URI="book/z.xhtml"/>'}),
            "DRM",
        ),
        ("<TEI>" + "<p>" * 500, "nested"),
        (gzip.compress(b"Some text. " * 500)[:-9], "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_an_unreadable_file_is_named_with_its_cause_and_leaves_nothing(
    read, tmp_path, content, message
):
    with pytest.raises(InputError, match=f"notes.*{message}"):
        read(content, "notes")
    assert [path.name for path in tmp_path.iterdir()] == ["notes"]


def test_xml_never_reads_another_file(read, tmp_path):
    other = saved(tmp_path, "unshared", "other")
    with pytest.raises(InputError, match="markup is broken"):
        read(f'<!DOCTYPE TEI [<!ENTITY e SYSTEM "{other.as_uri()}">]><TEI><p>A &e;</p></TEI>')


def test_xml_expands_its_own_entities_but_not_without_end(read):
    assert sentences(read('<!DOCTYPE TEI [<!ENTITY o "ø">]><TEI><p>Bj&o;rn</p></TEI>')) == ["Bjørn"]
    entities = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
    with pytest.raises(InputError, match="markup is broken"):
        read(f'<!DOCTYPE TEI [<!ENTITY e0 "word ">{entities}]><TEI><p>&e9;</p></TEI>')


def test_a_web_page_that_never_closes_its_tags_is_read_to_the_end(read):
    text = read("<html><body>" + "".join(f"<div><font>Line {number}" for number in range(300)))
    assert sentences(text)[-1] == "Line 299"


def test_an_unreadable_file_among_many_is_named_and_none_of_it_goes_in(tmp_path, monkeypatch):
    monkeypatch.setattr("pipeline.text.scanner.BATCH", 2)
    files = {"bad.jsonl": f'{{"text": "Half read. {SECOND}"}}\n' * 60 + "{", "good.txt": SECOND}
    summary = store.build([saved(tmp_path, zipped(files), "all.zip")], tmp_path / "corpus", BARE)
    assert (summary.files, summary.tokens, summary.types, summary.repeated) == (1, 4, 4, 0)
    assert summary.problems == [
        "all.zip/bad.jsonl, line 61 is not valid JSON. Mend the line or remove it."
    ]


def test_a_line_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(limits, "LINE_CHARACTERS", 1000)
    with pytest.raises(InputError, match="line 2 is longer than 1,000"):
        read("Short.\n" + "word " * 300)
    with pytest.raises(InputError, match="paragraph is longer than 1,000"):
        read("<html><body><p>" + "<b>word</b>\n" * 300)


def mutated(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        at, other = chance.randrange(len(data) + 1), chance.randrange(len(data) + 1)
        odd = chance.choice(
            [b"\t", b"\n", b'"', b"<", b"_", b"\0", b"\\ud800", b"&#10;", b",", chance.randbytes(1)]
        )
        data[at : at + chance.choice([0, 1, 8, 200])] = chance.choice(
            [b"", odd, data[other : other + 20]]
        )
    return bytes(data)


@pytest.mark.parametrize("name", RUNNING | WITH_TAGS)
def test_a_damaged_file_is_read_or_refused_and_never_crashes(read, name):
    content, chance = (RUNNING | WITH_TAGS)[name], random.Random(name)
    for _ in range(8):
        with suppress(InputError):
            text = read(mutated(content.encode() if isinstance(content, str) else content, chance))
            assert len(text.forms) == len(text.tags)
            assert all(sentences(text))


def test_the_norwegian_treebank_gives_its_own_counts(tmp_path):
    path = shared("data/corpora/no_bokmaal-ud-dev.conllu")
    blocks = [
        block.splitlines() for block in path.read_text(encoding="utf-8").strip().split("\n\n")
    ]
    distinct = {
        tuple(row.split("\t")[1] for row in rows if row.split("\t")[0].isdigit()) for rows in blocks
    }
    summary = store.build([path], tmp_path / "corpus", BARE)
    assert (summary.sentences, summary.repeated) == (len(distinct), len(blocks) - len(distinct))
    assert summary.tokens == sum(map(len, distinct))


@pytest.mark.parametrize(
    ("name", "format_", "absent"),
    [
        ("en-wikiextractor.txt", "WikiExtractor", "curid"),
        ("ro-novel-tei.xml.gz", "TEI or XML", "ELTeC"),
        ("en-2john.sfm", "USFM", "Anointed"),
        ("en-2john.usx", "USX", "Anointed"),
        ("apalai.flextext", "FLEx text", "jaguar"),
        ("om-tweets.txt.gz", "plain text", "\ufffd"),
    ],
)
def test_real_corpora_go_in_without_their_markup(tmp_path, name, format_, absent):
    assert store.build([shared(f"data/corpora/{name}")], tmp_path / "corpus", BARE).formats == [
        format_
    ]
    assert not any(absent in form for form in store.open_text([tmp_path / "corpus"], BARE).forms)


def test_a_short_verse_beside_its_reference_is_no_header(read):
    text = read(f'"{FIRST}",GEN 1:1\nAmen,GEN 1:2\n{SECOND},GEN 1:3\n', "verses.csv")
    assert sentences(text) == [FIRST, "Amen", SECOND]
