"""A file on its way to a reader."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from pipeline.errors import InputError
from pipeline.files.decoding import read_lines
from pipeline.files.member import HEAD_BYTES, Member
from pipeline.messages import gettext as _

PROLOGUE = r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE(?:[^\[>]|\[.*?\])*+>)*+"
ROOT = re.compile(rf"{PROLOGUE}<(?:[\w.-]+:)?([^\W\d][\w.-]*)[\s/>]", re.DOTALL)


@dataclass
class Source:
    member: Member
    language: str = ""  # the project's, as `languages.code_of` gives it
    column: str = ""  # the column, tier or language that has the text, if the user has said
    sheet: str = ""  # likewise, of a workbook
    taken: str = ""  # the column, tier or language that the reader took

    @cached_property
    def start(self) -> str:
        return self.member.start

    @cached_property
    def top(self) -> list[str]:
        """The whole lines of `start` that are not blank."""
        lines = self.start.split("\n")
        if len(self.member.head) == HEAD_BYTES and lines[1:]:
            lines.pop()
        return [line.rstrip() for line in lines if line.strip()]

    @cached_property
    def root(self) -> str:
        """The name of the first element, in lower case, if the file begins with one."""
        found = ROOT.match(self.start)
        return found[1].lower() if found else ""

    def lines(self) -> Iterator[str]:
        return read_lines(self.member)

    def refuse_a_dictionary(self) -> None:
        from pipeline.dictionaries import is_dictionary

        if is_dictionary(self.member):
            raise InputError(
                _(
                    "%(file)s is a dictionary, and not text. "
                    "Add it as a dictionary, with add_translations.",
                    file=self.member.name,
                )
            )


def mostly(test: Callable[[str], object], items: Iterable[str], share: float = 0.8) -> bool:
    results = [bool(test(item)) for item in items]
    return bool(results) and sum(results) >= share * len(results)
