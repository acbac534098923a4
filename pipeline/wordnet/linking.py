"""A synset's link to a concept. It is kept by the concept's own names, and outlives a pivot."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pipeline.wordnet.borrowing import NO_ILI, UNLINKED, match_names, offset_in, offset_of
from pipeline.wordnet.records import Synset


class Concept(NamedTuple):
    """Each name is empty where it is not known. With none, it says "linked to nothing"."""

    ili: str = ""
    # WordNet 3.0's, as 02084071-n, or another version's, as ENG31-02086723-n.
    offset: str = ""
    # Its id and its words in the pivot that last had it.
    id: str = ""
    words: str = ""

    def with_names_of(self, other: "Concept") -> "Concept":
        """Most wordnets go by the offsets of WordNet 3.0, so one of those is never given up."""
        offsets = sorted(filter(None, [other.offset, self.offset]), key=lambda name: name[0] == "E")
        return Concept(
            self.ili or other.ili,
            offsets[0] if offsets else "",
            other.id or self.id,
            other.words or self.words,
        )

    def stored(self) -> dict[str, str]:
        return {name: value for name, value in self._asdict().items() if value}

    @classmethod
    def of(cls, stored: Mapping[str, str]) -> "Concept":
        return cls(*(str(stored.get(name, "")) for name in cls._fields))


def concept_of(synset: Synset, version: str, words: str = "") -> Concept:
    """The names of a pivot's synset. `version` is the Princeton WordNet that its offsets are of."""
    offset = offset_of(synset)
    says_version = "ENG" in f"{synset.extra.get('dc:identifier', '')} {synset.id}".upper()
    if offset and version != "3.0" and not says_version:
        offset = f"ENG{version.replace('.', '')}-{offset}"
    return Concept("" if synset.ili in NO_ILI else synset.ili, offset, synset.id, words)


def find_concepts(links: Mapping[str, Concept], pivot: Iterable[Concept]) -> dict[str, str]:
    """For each link whose ILI or offset the pivot has, the id of that concept."""
    return match_names(
        {key: (link.ili, link.offset) for key, link in links.items()},
        {concept.id: (concept.ili, concept.offset) for concept in pivot},
    )


def state_link(synset: Synset, concept: Concept, ilis_taken: set[str]) -> bool:
    """Make a synset name its concept wherever it is written. Says whether anything was added."""
    before = synset.ili, synset.extra
    if concept.ili and not synset.ili and concept.ili not in ilis_taken:
        synset.ili = concept.ili
        ilis_taken.add(concept.ili)
    stated = synset.extra.get("dc:identifier", "")
    if concept.offset and concept.offset != offset_of(synset):
        kept = "" if offset_in(stated) or stated == UNLINKED else stated
        synset.extra = synset.extra | {"dc:identifier": f"{concept.offset} {kept}".strip()}
    elif not any(concept) and offset_of(synset):
        synset.extra = synset.extra | {"dc:identifier": UNLINKED}
    return before != (synset.ili, synset.extra)
