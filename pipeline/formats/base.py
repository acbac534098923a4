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
    columns: Mapping[str, str] | None = (
        None  # for a table: each column's heading -> its role; None to go by headings
    )
    report: Report = field(default_factory=Report)
    progress: Progress = silent


@dataclass(frozen=True)
class Format:
    name: str  # as typed after --format
    label: str
    suffixes: tuple[
        str, ...
    ] = ()  # file names that ask for it on export; the first is given to downloads
    recognises: Callable[[Member], bool] = lambda member: False
    read: Callable[[Sequence[Member], Reading], Iterator[Record]] | None = (
        None  # gets every file that it recognised
    )
    write: Callable[[Iterable[Record], BinaryIO, Report], None] | None = (
        None  # may go through the records once
    )
    cannot_hold: tuple[str, ...] = ()  # keys of features.FEATURES
    exact: bool = False  # its ids are WN-LMF's own, so faults in them are refused unless a repair is asked for
    last_resort: bool = (
        False  # almost any text passes for a table, so it counts only where nothing else is found
    )
