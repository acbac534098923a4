"""What a proposal points to. Files, the API and the database hold it as text."""

from enum import StrEnum
from typing import NamedTuple


class Prefix(StrEnum):
    OWN = ""
    PIVOT = "pivot:"
    NEW = "new:"
    TEXT = "text:"


class Target(NamedTuple):
    """A synset's id, a pivot's id, a lemma that has no synset yet, or a passage such as a gloss."""

    prefix: Prefix
    name: str

    @classmethod
    def parse(cls, text: str) -> "Target":
        for prefix in Prefix.PIVOT, Prefix.NEW, Prefix.TEXT:
            if text.startswith(prefix):
                return cls(prefix, text.removeprefix(prefix))
        return cls(Prefix.OWN, text)

    @classmethod
    def typed(cls, text: str) -> "Target":
        """As people write one: "New: kayak" is "new:kayak"."""
        head, colon, rest = text.partition(":")
        tidied = cls.parse(head.strip().lower() + colon + rest.strip())
        return cls.own(text.strip()) if tidied.prefix is Prefix.OWN else tidied

    @classmethod
    def own(cls, id: str) -> "Target":
        return cls(Prefix.OWN, id)

    @classmethod
    def pivot(cls, id: str) -> "Target":
        return cls(Prefix.PIVOT, id)

    @classmethod
    def new(cls, lemma: str) -> "Target":
        return cls(Prefix.NEW, lemma)

    @classmethod
    def text(cls, passage: str) -> "Target":
        return cls(Prefix.TEXT, passage)

    def __str__(self) -> str:
        return self.prefix + self.name

    @property
    def is_own(self) -> bool:
        return self.prefix is Prefix.OWN and bool(self.name)

    @property
    def in_pivot(self) -> bool:
        return self.prefix is Prefix.PIVOT

    @property
    def is_new(self) -> bool:
        return self.prefix is Prefix.NEW

    @property
    def is_text(self) -> bool:
        return self.prefix is Prefix.TEXT

    @property
    def is_synset(self) -> bool:
        """Whether it names a synset by its id, in the wordnet or in the pivot."""
        return self.is_own or self.in_pivot
