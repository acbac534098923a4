"""Judging WN-LMF files without the product's own reader."""

from pathlib import Path

from lxml import etree

from pipeline.files.unpack import members
from pipeline.wordnet.records import Entry, Lexicon, Relation, Sense, Synset
from pipeline.wordnet.report import Report
from tests.shared_data import shared


def parse(path):
    with next(members([path])).open() as file:
        return etree.parse(file, etree.XMLParser(remove_comments=True, resolve_entities=False))


def canonical(path):
    """Every element in order, with its size, attributes and text, but not its indentation."""
    return [
        (
            element.tag,
            len(element),
            dict(element.attrib),
            element.text if (element.text or "").strip() else "",
        )
        for element in parse(path).iter()
    ]


def dtd_errors(path):
    tree = parse(path)
    dtd = etree.DTD(str(shared("data/lmf-spec/" + tree.docinfo.system_url.rsplit("/", 1)[1])))
    dtd.validate(tree)
    return [error.message for error in dtd.error_log]


EVERYTHING = Path(__file__).parent / "fixtures" / "everything.xml"


def small_wordnet(synsets, links="", id="t"):
    """Records from shorthand: {"a": "cat, puss"} and "a hypernym b; b hyponym a".

    Sense ids are like "cat-a".
    """
    records = {name: Synset(name, "n", definitions=[{"text": f"the {name}"}]) for name in synsets}
    entries = {}
    for name, lemmas in synsets.items():
        for lemma in filter(None, lemmas.split(", ")):
            stem = lemma.replace(" ", "_")
            entries.setdefault(lemma, Entry(f"{stem}-n", lemma, "n")).senses.append(
                Sense(f"{stem}-{name}", name)
            )
    for source, kind, target in map(str.split, filter(None, links.split(";"))):
        records[source].relations.append(Relation(kind, target))
    return [Lexicon(id, "Test", "en", "t@example.org", "CC0"), *entries.values(), *records.values()]


def fill(project, records):
    """Import records into an empty project."""
    from wordnet_app.exchange.importing import import_records

    import_records(project, records, Report())
