import shutil

import pytest
from pyoxigraph import RdfFormat, parse

from pipeline import formats, limits
from pipeline.errors import InputError
from tests.lmf_xml import EVERYTHING, dtd_errors
from tests.shared_data import shared
from tests.wordnet_files import (
    NORWEGIAN,
    entries,
    hypernyms,
    links,
    read,
    read_text,
    synsets,
    texts,
    words,
)

NAMESPACES = 'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:w="http://www.w3.org/2006/03/wn/wn20/schema/"'
PREFIXES = """@prefix w: <http://www.w3.org/2006/03/wn/wn20/schema/> .
@prefix : <http://example.org/> .
@prefix o: <http://www.w3.org/ns/lemon/ontolex#> .
@prefix wn: <https://globalwordnet.github.io/schemas/wn#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
"""


def rdf_xml(label, entities=""):
    synset = f'<w:NounSynset rdf:about="urn:a"><w:senseLabel>{label}</w:senseLabel></w:NounSynset>'
    return f"<!DOCTYPE rdf:RDF [{entities}]>\n<rdf:RDF {NAMESPACES}>\n{synset}\n</rdf:RDF>"


def test_the_norwegian_files_make_one_wordnet():
    records, _ = read(NORWEGIAN, language="nb")
    found = synsets(records)
    assert (len(found), len(entries(records)), records[0].version) == (18, 19, "1.1")
    assert words(records)["synset-3"] == ["hund", "bikkje"]
    assert hypernyms(records)["salt & pepper"] == hypernyms(records)["blåbær"] == ["mat"]
    assert [found[f"synset-{n}"].pos for n in (10, 16, 17, 18)] == ["n", "v", "a", "n"]
    assert texts(found["synset-3"].definitions) == ["husdyr som bjeffer & logrer"]
    assert texts(found["synset-3"].examples) == ["hunden gjør", "gå tur med hunden"]
    assert ("holo_part", "synset-12") in links(found["synset-18"])
    assert links(found["synset-14"]) == [("hypernym", "synset-11")]  # and not the denied part
    assert found["synset-16"].extra["dc:relation"] == "hyponymOf synset-404"


@pytest.mark.parametrize(
    "line",
    [
        "Bare “&” escaped: 3 (norwegian/glossary.rdf, line 10,",
        "Mismatched closing tags corrected: 3 (norwegian/synsets.rdf, line 26,",
        "Stray text between elements, left out: 1",
        "Repeated senses dropped: 1 (hund in synset-3)",
        "their word is absent: 1 (sense-52)",
        "their synset is absent: 1 (synset-404)",
        "given that of their words: 1 (synset-18)",
        "given the synset's: 1 (sense-11)",
        "Links whose target is absent, kept only as text in dc:relation: 1",
        "their source is absent: 1 (synset-405)",
        "they have no sense: 1 (ensom)",
        "Negative assertions, which deny a link, left out: 1",
    ],
)
def test_every_repair_is_reported(line):
    assert line in read(NORWEGIAN)[1]


def test_the_mended_wordnet_is_valid_and_the_same_from_an_archive(tmp_path):
    records, _ = read(
        tmp_path / shutil.make_archive(tmp_path / "nwn", "gztar", NORWEGIAN), language="nb"
    )
    assert hypernyms(records) == hypernyms(read(NORWEGIAN)[0])
    formats.write(records, tmp_path / "out.xml")
    assert dtd_errors(tmp_path / "out.xml") == []


def test_a_part_of_a_wordnet_is_refused_with_the_files_that_it_needs():
    with pytest.raises(
        InputError, match=r"17 hypernym links, but no synsets.*synsets\.rdf, words\.rdf"
    ):
        read(NORWEGIAN / "ordnett.owl", NORWEGIAN / "hyponymOf.rdf")


def test_the_basic_form_gives_offsets_and_splits_princetons_glosses(tmp_path):
    records, _ = read_text(
        tmp_path,
        PREFIXES
        + """<http://example.org/synset-cat's-noun-1> a w:NounSynset; w:senseLabel "cat"@en;
            w:synsetId 102121620;
        w:gloss '(a feline; small; "it purrs; loudly")'; w:instanceOf :b .
        :b a w:NounSynset; w:senseLabel "pet"@en .""",
    )
    cat = synsets(records)["synset-cat-0027-s-noun-1"]
    assert (records[0].language, cat.extra["dc:identifier"]) == ("en", "02121620-n")
    assert (texts(cat.definitions), texts(cat.examples)) == (
        ["a feline; small"],
        ["it purrs; loudly"],
    )
    assert links(cat) == [("instance_hypernym", "b")]


def test_nested_descriptions_and_relative_addresses_are_read(tmp_path):
    text = f"""<rdf:RDF {NAMESPACES} xml:base="http://example.org/wn" xml:lang="da">
      <w:NounSynset rdf:ID="a"><w:containsWordSense><w:NounWordSense>
        <w:word rdf:parseType="Resource"><w:lexicalForm>dyr</w:lexicalForm></w:word>
      </w:NounWordSense></w:containsWordSense></w:NounSynset>
      <rdf:Description rdf:about="#b" w:senseLabel="kat">
        <rdf:type rdf:resource="http://www.w3.org/2006/03/wn/wn20/schema/NounSynset"/>
        <w:hyponymOf rdf:resource="http://example.org/wn#a"/>
      </rdf:Description></rdf:RDF>"""
    records, _ = read_text(tmp_path, text)
    assert (records[0].language, hypernyms(records)) == ("da", {"kat": ["dyr"]})


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("AT&T;", "AT&T;"),
        ("bl&aring;", "blå"),
        ("1 < 2", "1 < 2"),
        ("<![CDATA[a & <b>]]>", "a & <b>"),
        ("a\fb", "a b"),
    ],
)
def test_mending_keeps_the_text(written, meant, tmp_path):
    assert words(read_text(tmp_path, rdf_xml(written))[0]) == {"a": [meant]}


LAUGHS = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            rdf_xml("&e;", '<!ENTITY e SYSTEM "secret.txt">'),
            "line 1: an entity refers to another file",
        ),
        (
            rdf_xml("&e;", f'<!ENTITY e "{"x" * (limits.XML_ENTITY_CHARACTERS + 1)}">'),
            "entity is longer",
        ),
        (rdf_xml("&e10;", LAUGHS), "amplification"),
        (rdf_xml("<a>" * limits.XML_DEPTH), "line 3: elements are nested more than"),
        (rdf_xml("cat").removesuffix("</rdf:RDF>"), "cut short"),
        (PREFIXES + ":a :b " + "<<( :a :b " * 200_000, "triple terms"),
        (PREFIXES + ":a :b :c :d .", "line 6"),
    ],
    ids=[
        "external entity",
        "long entity",
        "nested entities",
        "depth",
        "cut short",
        "deep terms",
        "bad Turtle",
    ],
)
def test_what_cannot_be_mended_is_refused_with_its_cause(text, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        read_text(tmp_path, text)


def test_ontolex_is_read_as_the_present_dannet_writes_it(tmp_path):
    records, _ = read_text(
        tmp_path,
        PREFIXES
        + """:w1 o:canonicalForm [o:writtenRep "kat"@da]; wn:partOfSpeech wn:noun; o:sense :s1 .
        :w2 o:canonicalForm [o:writtenRep "dyr"@da]; wn:partOfSpeech wn:noun; o:sense :s2 .
        :a a o:LexicalConcept; o:lexicalizedSense :s1; skos:definition "et kæledyr"@da;
            wn:hypernym :b; :usedFor :b .
        :b a o:LexicalConcept; o:lexicalizedSense :s2 .""",
    )
    assert (records[0].language, hypernyms(records)) == ("da", {"kat": ["dyr"]})
    assert texts(synsets(records)["a"].definitions) == ["et kæledyr"]
    assert synsets(records)["a"].relations[1].extra == {"dc:type": "usedFor"}


@pytest.mark.parametrize(
    ("name", "syntax"), [("out.ttl", RdfFormat.TURTLE), ("out.rdf", RdfFormat.RDF_XML)]
)
def test_exports_satisfy_a_strict_parser_and_link_upwards_by_the_models_own_property(
    name, syntax, tmp_path
):
    formats.write(read(EVERYTHING)[0], tmp_path / name)
    up = "wn#hypernym" if name.endswith("ttl") else "wn20/schema/hyponymOf"
    found = [
        (q.subject.value, q.object.value)
        for q in parse(path=tmp_path / name, format=syntax)
        if up in str(q.predicate)
    ]
    assert ("https://example.org/all#all-canoe", "https://example.org/all#all-boat") in found


@pytest.mark.parametrize("name", ["example.ttl", "example.json"])
def test_the_specifications_examples_are_read(name):
    records, _ = read(shared(f"data/lmf-spec/{name}"))
    assert words(records)["example-en-1-n"] == ["paternal grandfather", "farfar"]
    assert [synset.ili for synset in synsets(records).values()] == ["i90287", "in"]
    assert entries(records)["paternal grandfather"].senses[0].relations[0].extra == {
        "dc:creator": "John McCrae"
    }
    assert entries(records)["farfar"].extra["Form"][0]["Tag"] == [
        {"category": "penn", "text": "NNS"}
    ]
