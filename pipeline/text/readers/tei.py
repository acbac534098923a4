"""TEI, less its header, its notes and the readings that an editor has corrected; and the text of any other XML."""

import re
from collections.abc import Iterator, Mapping

from pipeline.errors import InputError
from pipeline.files.decoding import open_text
from pipeline.text.readers.markup import Paragraphs, xml_paragraphs
from pipeline.text.readers.source import Source

NAME = "TEI or XML"
START = re.compile(r"\s*<(\?xml|!--|!DOCTYPE|TEI|teiCorpus|corpus\b|text\b)")
WORDNET = re.compile(r"<(LexicalResource|rdf:RDF|SYNSET)\b")
INLINE = re.compile(
    r"a|abbr|add|b|c|choice|corr|date|del|distinct|em|emph|ex|expan|foreign|forename|g|gap|gloss|hi|i|measure|mentioned"
    r"|milestone|anchor|\w*name|note|num|orig|ptr|q|ref|reg|rs|said|seg|sic|socalled|span|supplied|term|time|title|unclear"
    r"|app|lem|rdg|fw|w|pc"
)
SKIPPED = {"teiheader", "note", "fw", "del", "rdg", "figdesc", "facsimile", "standoff", "speaker"}
SPACES = {"lb", "pb", "cb", "space", "w"}


class Edition(Paragraphs):
    """Within <choice>, only the editor's reading."""

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag.endswith("choice"):
            self.skipped = SKIPPED | {"sic", "orig", "abbr"}
        super().start(tag, attributes)

    def end(self, tag: str) -> None:
        if tag.endswith("choice"):
            self.skipped = SKIPPED
        super().end(tag)


def recognises(source: Source) -> bool:
    return bool(START.match(source.start))


def read(source: Source) -> Iterator[str]:
    if WORDNET.search(source.start):
        raise InputError(
            f"{source.member.name} is a wordnet, and not text. Import it as a wordnet."
        )
    target = Edition(lambda name: not INLINE.fullmatch(name), SKIPPED, SPACES)
    return xml_paragraphs(open_text(source.member), target)
