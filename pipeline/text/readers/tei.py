"""TEI, less its header, its notes and the readings that an editor has corrected; and other XML."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain

from pipeline.errors import InputError
from pipeline.messages import gettext as _
from pipeline.messages import gettext_noop
from pipeline.text.readers.markup import Paragraphs, blocks_of, xml_paragraphs
from pipeline.text.readers.source import Source

NAME = gettext_noop("TEI or XML")
DECLARED = re.compile(r"\s*<(\?xml|!DOCTYPE)")
USUAL_ROOTS = {"tei", "teicorpus", "corpus", "text"}
WORDNET = re.compile(r"<(LexicalResource|rdf:RDF|SYNSET)\b")
BLOCKS = {"p", "l", "s", "u", "ab", "head", "item", "cell", "para", "paragraph", "sentence"}
# These are inline even with no text beside them, as the words of a tokenised sentence are.
INLINE = {
    "b",
    "c",
    "choice",
    "em",
    "emph",
    "hi",
    "i",
    "name",
    "pc",
    "persname",
    "placename",
    "span",
}
SPACES = {"br", "cb", "lb", "pb", "space", "tok", "token", "w", "wf", "word"}
SKIPPED = {
    *("del", "facsimile", "figdesc", "fw", "note", "rdg", "speaker", "standoff"),
    *("information", "meta", "metadata"),
}
UNEDITED = {"sic", "orig", "abbr"}


class Edition(Paragraphs):
    """Within <choice>, only the editor's reading."""

    in_choice = False

    def is_skipped(self, name: str, attributes: Mapping[str, str]) -> bool:
        self.in_choice = self.in_choice or name == "choice"
        return name in SKIPPED or name.endswith("header") or (self.in_choice and name in UNEDITED)

    def end(self, tag: str) -> None:
        self.in_choice = self.in_choice and not tag.endswith("choice")
        super().end(tag)


def recognises(source: Source) -> bool:
    if DECLARED.match(source.start) or source.root in USUAL_ROOTS:
        return True
    return bool(source.root) and "</" in source.start


def read(source: Source) -> Iterator[str]:
    if WORDNET.search(source.start):
        raise InputError(
            _(
                "%(file)s is a wordnet, and not text. Import it as a wordnet.",
                file=source.member.name,
            )
        )
    source.refuse_a_dictionary()
    blocks = blocks_of(source.member)
    if not DECLARED.match(source.start):  # it may be a row of documents with nothing around them
        blocks = chain(["<documents>"], blocks, ["</documents>"])
    return xml_paragraphs(blocks, Edition(BLOCKS, SKIPPED, SPACES, INLINE))
