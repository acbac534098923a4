"""What a card says of an entry beside its place, its gloss and its example."""

from typing import NamedTuple

from pipeline.targets import Target


class ExtraRelation(NamedTuple):
    """A further relation of the word, or a further synonym, whose target is `new:LEMMA`."""

    relation: str
    target: str
    lemma: str = ""  # the word of the target, for a relation between words

    @classmethod
    def parse(cls, text: str) -> "ExtraRelation":
        relation, _space, rest = text.partition(" ")
        if Target.parse(rest).is_new:
            return cls(relation, rest)
        target, _space, lemma = rest.partition(" ")
        return cls(relation, target, lemma)

    def __str__(self) -> str:
        return " ".join(self).strip()

    @property
    def aim(self) -> Target:
        return Target.parse(self.target)


class Details(NamedTuple):
    gloss_source: str = ""
    example_source: str = ""
    extras: tuple[ExtraRelation, ...] = ()
