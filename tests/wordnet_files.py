"""One small wordnet in each format that can be read, and ways to look at what was read."""

from pathlib import Path

from pipeline import formats
from pipeline.wordnet.graph import Graph
from pipeline.wordnet.records import Entry, Synset
from pipeline.wordnet.report import Report

NORWEGIAN = Path(__file__).parent / "fixtures" / "norwegian"

VISDIC = """<WN>
<SYNSET><ID>X-1-n</ID><POS>n</POS><SYNONYM><LITERAL>dyr<SENSE>1</SENSE></LITERAL></SYNONYM></SYNSET>
<SYNSET><ID>X-2-n</ID><POS>n</POS><SYNONYM><LITERAL>blåhval</LITERAL><LITERAL>stor hval</LITERAL>
    </SYNONYM>
<ILR><TYPE>hypernym</TYPE>X-1-n</ILR><DEF>det største dyret</DEF><USAGE>blåhvalen blåser</USAGE>
    </SYNSET>
</WN>
"""
WNDB = """  1 A licence, indented.
00000100 05 n 01 dyr 0 001 ~ 00000200 n 0000 |
00000200 05 n 02 blåhval 0 stor_hval 0 001 @ 00000100 n 0000 | det største dyret; "blåhvalen blåser"
"""


def read(*paths, **options):
    """The records, and the report as one text."""
    report = Report()
    return list(formats.read(paths, report=report, **options)), "\n".join(report.lines())


def read_text(folder, text, name="wordnet", **options):
    (folder / name).write_text(text, encoding="utf-8", newline="")
    return read(folder / name, **options)


def synsets(records):
    return {record.id: record for record in records if isinstance(record, Synset)}


def entries(records):
    return {record.lemma: record for record in records if isinstance(record, Entry)}


def words(records):
    return {id: node.lemmas for id, node in Graph.from_records(records).synsets.items()}


def hypernyms(records):
    """Each linked synset's first word, and those of its hypernyms."""
    nodes = Graph.from_records(records).synsets
    return {
        node.lemmas[0]: [nodes[id].lemmas[0] for id in node.hypernyms]
        for node in nodes.values()
        if node.hypernyms
    }


def links(owner):
    return [(relation.kind, relation.target) for relation in owner.relations]


def texts(passages):
    return [passage["text"] for passage in passages]


def sample(name, folder):
    """A file that the format with this name reads or writes, holding the wordnet of VISDIC."""
    path = folder / "sample"
    if name in formats.writable():
        formats.write(read_text(folder, VISDIC, language="nb")[0], path, name)
    else:
        path.write_text({"visdic": VISDIC, "wndb": WNDB}[name], encoding="utf-8")
    return path
