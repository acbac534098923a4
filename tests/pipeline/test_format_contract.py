"""What is true of every format. A new one is tested here as soon as it can be written."""

import gzip
import json
import random
import re
import zipfile
from copy import deepcopy

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline import formats
from pipeline.errors import InputError
from pipeline.files.encodings import reading_as
from pipeline.formats.features import FEATURES
from pipeline.wordnet.records import Entry, Lexicon, Sense, Synset
from tests.lmf_xml import EVERYTHING, dtd_errors, parse
from tests.shared_data import shared
from tests.wordnet_files import NORWEGIAN, entries, hypernyms, read, sample, synsets, texts, words

WRITTEN = [name for name in formats.writable() if not name.startswith("lmf-")]
EVERY = [*WRITTEN, "visdic", "wndb"]
TEXTUAL = [name for name in EVERY if name != "xlsx"]
AWKWARD = [
    *(
        "=1+1",
        "-și",
        "@home",
        "'tis",
        "'=quoted",
        "<b>&amp;</b>",
        "x'); DROP TABLE a_b--",
        "a, b",
        "a; b",
        "a|b",
    ),
    *(
        'say "hi"',
        "(un)do",
        "señor",
        "Capital: Critique",
        "007",
        "TRUE",
        "#N/A",
        "back\\slash",
        "ሰላም",
        "_x0041_",
    ),
]


@pytest.mark.parametrize("name", EVERY)
def test_it_is_recognised_without_a_file_name_and_gives_words_glosses_and_links(name, tmp_path):
    records, _ = read(sample(name, tmp_path), language="nb")
    whale = list(synsets(records).values())[1]
    assert [type(record) for record in records] == [Lexicon, Entry, Entry, Entry, Synset, Synset]
    assert records[0].language == "nb"
    assert list(words(records).values()) == [["dyr"], ["blåhval", "stor hval"]]
    assert (texts(whale.definitions), texts(whale.examples)) == (
        ["det største dyret"],
        ["blåhvalen blåser"],
    )
    assert hypernyms(records) == ({} if name == "tab" else {"blåhval": ["dyr"]})


@pytest.mark.parametrize("name", EVERY)
def test_what_is_read_exports_as_valid_wn_lmf(name, tmp_path):
    formats.write(read(sample(name, tmp_path), language="nb")[0], tmp_path / "out.xml")
    assert dtd_errors(tmp_path / "out.xml") == []


@pytest.mark.parametrize("name", EVERY)
def test_it_is_read_from_an_archive_beside_a_readme(name, tmp_path):
    path = sample(name, tmp_path)
    with zipfile.ZipFile(tmp_path / "packed", "w") as archive:
        archive.writestr("README", "This wordnet is free to use.\n")
        archive.writestr("data/wordnet.gz", gzip.compress(path.read_bytes()))
    records, report = read(tmp_path / "packed")
    assert records == read(path)[0]
    assert "README" in report


@pytest.mark.parametrize("name", TEXTUAL)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_it_is_read_as_windows_saves_it(name, encoding, tmp_path):
    path = sample(name, tmp_path)
    (tmp_path / "windows").write_text(path.read_text("utf-8-sig"), encoding, newline="\r\n")
    with reading_as("cp1252"):
        assert read(tmp_path / "windows")[0] == read(path)[0]


@pytest.mark.parametrize("name", WRITTEN)
def test_awkward_words_and_glosses_come_back_unchanged(name, tmp_path):
    # There "_" stands for a space.
    lemmas = [word for word in AWKWARD if name != "tab" or word != "_x0041_"]
    records = [Lexicon("t", "T", "en")]
    records += [
        Entry(f"w{n}", word, "n", [Sense(f"s{n}", f"t-{n}-n")]) for n, word in enumerate(lemmas)
    ]
    records += [
        Synset(f"t-{n}-n", "n", "", [{"text": word}], [{"text": word}])
        for n, word in enumerate(lemmas)
    ]
    formats.write(records, tmp_path / "out", name)
    back, _ = read(tmp_path / "out")
    assert list(words(back).values()) == [[word] for word in lemmas]
    assert [texts(s.definitions + s.examples) for s in synsets(back).values()] == [
        [word, word] for word in lemmas
    ]


@pytest.mark.parametrize("name", [name for name in WRITTEN if name != "tab"])
@settings(max_examples=10, derandomize=True, deadline=None, database=None)
@given(
    st.lists(
        st.from_regex(r"""[aø;,|"'()=&<\\-]+( [aø;,"]+)?""", fullmatch=True),
        min_size=1,
        unique=True,
    )
)
def test_any_words_of_one_synset_come_back(name, tmp_path_factory, lemmas):
    path = tmp_path_factory.mktemp("any") / "out"
    words_in = [Entry(f"w{n}", word, "n", [Sense(f"s{n}", "a")]) for n, word in enumerate(lemmas)]
    formats.write([Lexicon("t", "T", "en"), *words_in, Synset("a", "n")], path, name)
    assert words(read(path)[0]) == {"a": lemmas}


def _parts(records, kind):
    own = [record for record in records if isinstance(record, Entry | Synset)]
    return [
        part
        for part in own + [s for r in own for s in getattr(r, "senses", ())]
        if isinstance(part, kind)
    ]


# How much of a feature some records have, counted without the product's own list of features.
AMOUNTS = {
    "several_lexicons": lambda records: sum(isinstance(record, Lexicon) for record in records),
    "lexicon_metadata": lambda records: "logo" in records[0].extra,
    "ids": lambda records: "all-boat-1" in [sense.id for sense in _parts(records, Sense)],
    "ili": lambda records: [synset.ili for synset in _parts(records, Synset)],
    "ili_definitions": lambda records: repr(records).count("ILIDefinition"),
    "further_definitions": lambda records: max(
        len(synset.definitions) for synset in _parts(records, Synset)
    ),
    "synset_examples": lambda records: sum(
        len(synset.examples) for synset in _parts(records, Synset)
    ),
    "sense_examples": lambda records: sum(len(sense.examples) for sense in _parts(records, Sense)),
    "hierarchy": lambda records: repr(records).count("'hypernym'"),
    "synset_relations": lambda records: repr(records).count("'also'"),
    "sense_relations": lambda records: sum(
        len(sense.relations) for sense in _parts(records, Sense)
    ),
    "empty_entries": lambda records: sum(not entry.senses for entry in _parts(records, Entry)),
    "forms": lambda records: repr(records).count("'boats'"),
    "pronunciations": lambda records: repr(records).count("bəʊt"),
    "tags": lambda records: repr(records).count("'Tag'"),
    "counts": lambda records: repr(records).count("'Count'"),
    "frames": lambda records: repr(records).count("----s"),
    "lexfiles": lambda records: repr(records).count("noun.artifact"),
    "metadata": lambda records: repr(records).count("a dictionary"),
}


def everything():
    """Every feature of WN-LMF but extensions."""
    records, _ = read(EVERYTHING)
    return records[
        : next(at for at, record in enumerate(records) if getattr(record, "extends", ""))
    ]


@pytest.mark.parametrize("name", WRITTEN)
def test_each_feature_either_comes_back_or_is_reported_lost(name, tmp_path):
    records = everything()
    untouched = deepcopy(records)
    report = "\n".join(formats.write(records, tmp_path / "out", name).lines())
    back, _ = read(tmp_path / "out")
    lost = {feature for feature, amount in AMOUNTS.items() if amount(back) != amount(records)}
    assert lost == {feature for feature in AMOUNTS if f"cannot hold {FEATURES[feature]}" in report}
    assert records == untouched


@pytest.mark.parametrize("name", [name for name in WRITTEN if name != "lmf"])
def test_an_extension_is_folded_into_its_base(name, tmp_path):
    cat = Entry("cat", "cat", "n", [Sense("cat-1", "t-1-n")])
    extension = [
        Lexicon("x", "X", "en", extends="t"),
        Entry("cat", "", "", [Sense("cat-2", "t-2-n")], external=True),
        Synset("t-1-n", "", examples=[{"text": "the cat sat"}], external=True),
        Synset("t-2-n", "n"),
    ]
    formats.write(
        [Lexicon("t", "T", "en"), cat, Synset("t-1-n", "n"), *extension], tmp_path / "out", name
    )
    back, _ = read(tmp_path / "out")
    assert [sense.synset for sense in entries(back)["cat"].senses] == ["t-1-n", "t-2-n"]
    assert texts(synsets(back)["t-1-n"].examples) == ["the cat sat"]


def test_json_exports_keep_to_the_published_schema(tmp_path):
    schema = json.loads(shared("data/lmf-spec/wn-json-schema-1.4.json").read_text())
    formats.write(read(EVERYTHING)[0], tmp_path / "out.json")
    jsonschema.Draft7Validator(schema).validate(
        json.loads((tmp_path / "out.json").read_text("utf-8"))
    )


def mutated(data, chance):
    """Bytes flipped, cut, repeated or swapped for markup."""
    pieces = re.findall(rb"\w+|\W", data)
    for _ in range(chance.randint(1, 3)):
        at, other = chance.randrange(len(pieces)), chance.choice(pieces)
        junk = [
            b"<",
            b">",
            b"&",
            b'"',
            b"\t",
            b"\n",
            b"[",
            b"{",
            b"null",
            b"-1",
            b"9" * 30,
            b"\\ud800",
            b"\0",
            b"/",
        ]
        pieces[at] = chance.choice(
            [b"", other, pieces[at] * 2, chance.randbytes(1), chance.choice(junk)]
        )
    return b"".join(pieces[: chance.choice([None] * 9 + [at])])


def survives(path, out):
    """A file is refused with the product's own error, or read into what can be written."""
    try:
        records, report = read(path, language="nb")
    except InputError as error:
        str(error).encode()
        return False
    report.encode()
    for name in "json", "ontolex", "w3c", "tab", "csv", "lmf":
        formats.write(records, out, name)
    assert parse(out).getroot().tag == "LexicalResource"
    return True


@pytest.mark.parametrize("name", [*(name for name in EVERY if name != "lmf"), "norwegian"])
def test_a_damaged_file_raises_only_the_products_own_error(name, tmp_path):
    source = NORWEGIAN / "wordsenses.rdf" if name == "norwegian" else sample(name, tmp_path)
    data, chance = source.read_bytes(), random.Random(name)
    outcomes = set()
    for _ in range(25):
        (tmp_path / "damaged").write_bytes(mutated(data, chance))
        outcomes.add(survives(tmp_path / "damaged", tmp_path / "out"))
    assert False in outcomes
