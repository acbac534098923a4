"""A dictionary's senses: as a file writes them, and as the product uses them."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from pipeline.files.member import Member
from pipeline.progress import Progress, silent
from pipeline.wordnet.report import Report


class DictionarySense(NamedTuple):
    """One meaning of a word of the project's language."""

    lemma: str
    # n, v, a or r, or "" where the dictionary does not say.
    pos: str
    # In the pivot's language, the usual one first.
    translations: tuple[str, ...]
    # Its number among the senses of this lemma and pos. A plain table of translations has none.
    sense: str = ""
    # In the pivot's language.
    definition: str = ""
    # The definition in the word's own language, or else `definition`.
    gloss: str = ""
    examples: tuple[str, ...] = ()
    domains: tuple[str, ...] = ()

    @property
    def definition_adds(self) -> bool:
        """Whether the definition says more than the translations do."""
        parts = {part.strip() for part in self.definition.replace(";", ",").split(",")}
        return not parts <= {"", *self.translations}

    @property
    def meaning(self) -> object:
        """Equal for two statements of one sense of a word."""
        return self.gloss or self.translations


@dataclass(slots=True)
class WrittenSense:
    """What a reader finds under a headword, whichever way the dictionary runs."""

    place: str
    headword: str
    word_class: str = ""
    # The headword's language, where the file states it.
    language: str = ""
    # In the other language. One item may list several, as "bank (of a river), shore" does.
    equivalents: list[str] = field(default_factory=list)
    definition: str = ""
    # In the headword's language.
    own_definition: str = ""
    examples: list[str] = field(default_factory=list)
    domains: list[str] = field(default_factory=list)
    # A row of a plain table, which says nothing of senses.
    plain: bool = False
    # Its equivalent is a headword of the file, and its definition names no others.
    turned_round: bool = False


@dataclass(frozen=True)
class Options:
    language: str = ""
    pivot_language: str = "en"
    # Whether the headwords are in the pivot's language. None leaves it to the file.
    from_pivot: bool | None = None
    # Which of some words the pivot has. This shows the direction of a file that does not state it.
    in_pivot: Callable[[Collection[str]], Collection[str]] = lambda words: ()
    report: Report = field(default_factory=Report)
    progress: Progress = silent
    # There is no pivot yet, so `pivot_language` is only the likeliest.
    awaits_pivot: bool = False


@dataclass
class Dictionary:
    name: str
    format: str
    senses: list[DictionarySense]
    # The language of the lemmas, where the file states it.
    language: str = ""
    from_pivot: bool = False
    # What was left out or assumed.
    notes: list[str] = field(default_factory=list)
    # Whether the file or the options said which way it runs.
    states_direction: bool = True
    # Its file, if that may have glosses in other languages than were read.
    multilingual_file: Member | None = None
