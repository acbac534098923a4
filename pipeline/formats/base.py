"""What a format is, and what it is given."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import BinaryIO

from pipeline.files.member import Member
from pipeline.progress import Progress, silent
from pipeline.wordnet.records import Record
from pipeline.wordnet.report import Report

__all__ = ["Format", "Reading", "Report"]


@dataclass(frozen=True)
class Reading:
    language: str = ""  # for a file that does not state its own
    name: str = "wordnet"  # the lexicon's id, likewise
    # For a table: each column's heading and its role, or None to go by the headings.
    columns: Mapping[str, str] | None = None
    report: Report = field(default_factory=Report)
    progress: Progress = silent
    sheets: Sequence[str] = ()  # the titles of those to read, where a workbook has several


@dataclass(frozen=True)
class Format:
    name: str  # as typed after --format
    label: str
    # The file names that ask for it on export. Downloads get the first.
    suffixes: tuple[str, ...] = ()
    recognises: Callable[[Member], bool] = lambda member: False
    # Gets every file that it recognised.
    read: Callable[[Sequence[Member], Reading], Iterator[Record]] | None = None
    # May go through the records only once.
    write: Callable[[Iterable[Record], BinaryIO, Report], None] | None = None
    cannot_hold: tuple[str, ...] = ()  # keys of features.FEATURES
    # Its ids are WN-LMF's own, so faults in them are refused unless a repair is asked for.
    exact: bool = False
    # Almost any text passes for a table, so it counts only where nothing else is found.
    last_resort: bool = False
