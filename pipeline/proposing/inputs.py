"""All that proposals are made from."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from pipeline.attach.cards import Verdict, Word
from pipeline.attach.resources import Extras, Pair
from pipeline.attach.settings import Settings
from pipeline.concepts.ranker import Translating
from pipeline.encoder.vectors import Encoder
from pipeline.languages import Language
from pipeline.patterns import extraction
from pipeline.patterns.grammar import Grammar
from pipeline.patterns.grammar import load as shipped_grammar
from pipeline.text.corpus import Text
from pipeline.wordnet.graph import Graph


@dataclass(frozen=True)
class Inputs:
    graph: Graph
    text: Text | None  # a project with a pivot can do without
    language: Language
    settings: Settings
    folder: Path  # keeps one project's vectors and models between runs
    grammar: Grammar | None = None  # None for the patterns that the language comes with
    translating: Translating | None = None
    encoder: Encoder | None = None
    vectors_file: Path | None = None  # the user's own
    verdicts: Sequence[Verdict] = ()  # oldest first
    leave_out: Collection[Word] = ()  # decided already
    # Left out too, and they teach which words not to offer. A mapping gives each one's reason.
    junk: Collection[Word] = ()

    @property
    def patterns(self) -> Grammar:
        return self.grammar or shipped_grammar(self.language.code)

    @property
    def extras(self) -> Extras:
        """The hypernym ranker's evidence beyond the text's vectors."""
        return Extras(self._pairs(), self.vectors_file, self.encoder)

    def _pairs(self) -> Iterator[Pair]:
        assert self.text
        for pair in extraction.from_lists(self.text, self.language, self.patterns, self.folder):
            yield pair.hyponym, pair.hypernym, pair.confidence
