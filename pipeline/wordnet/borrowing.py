"""Lending a pivot wordnet's hierarchy to a wordnet that has none of its own."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Set
from pathlib import Path

from pipeline.errors import InputError
from pipeline.files.decoding import open_text
from pipeline.files.unpack import members
from pipeline.wordnet.graph import word_class
from pipeline.wordnet.hierarchy import ancestors, implied_links, nearest
from pipeline.wordnet.index import Link, Wordnet
from pipeline.wordnet.records import Synset

OFFSET = re.compile(
    r"(?i)(ENG(?!30)\d+-)?(?<!\d)(\d{8})[-_]([nvarsb])\b"
)  # VisDic names the version, and b for r
ILI = re.compile(r"(?i)\bi\d+\b")
# An offset is a place in a file with a synset every 200 bytes, so one from another version of WordNet may hit one.
CHANCE = 1 / 200


def read_ili_map(path: Path) -> dict[str, str]:
    """Princeton offsets to interlingual ids, from a file that has one of each on a line."""
    ili_of: dict[str, str] = {}
    for member in members([path]):
        with open_text(member) as lines:
            ili_of |= {
                offset: ili[0].lower()
                for line in lines
                if (offset := offset_in(line)) and (ili := ILI.search(line))
            }
    if not ili_of:
        raise InputError(
            f"{path.name} is no ILI map. Each line needs an id and an offset: i35545, then 00001740-n."
        )
    return ili_of


def offset_in(text: str) -> str:
    if not (match := OFFSET.search(text)):
        return ""
    return f"{match[1] or ''}{match[2]}-".upper() + word_class(match[3].lower().replace("b", "r"))


def offset_of(synset: Synset) -> str:
    return offset_in(synset.extra.get("dc:identifier", "")) or offset_in(synset.id)


def counterparts(
    own: Iterable[Synset], pivot: Iterable[Synset], ili_of: Mapping[str, str]
) -> dict[str, str]:
    """Own synsets to the pivot's: by interlingual id where both sides have one, otherwise by Princeton offset."""

    def keys(synset: Synset) -> tuple[str, str]:
        offset = offset_of(synset)
        return synset.ili if synset.ili not in ("", "in") else ili_of.get(offset, ""), offset

    keyed = [(synset.id, *keys(synset)) for synset in pivot]
    by_ili = {ili: id for id, ili, _ in keyed if ili}
    by_offset = {offset: (id, ili) for id, ili, offset in keyed if offset}
    own_keyed = [(synset.id, *keys(synset)) for synset in own]
    shared = _shared_numbering({offset for _, _, offset in own_keyed if offset}, by_offset.keys())
    matches = {}
    for id, ili, offset in own_keyed:
        if ili in by_ili:
            matches[id] = by_ili[ili]
        elif offset in shared and not (ili and by_offset[offset][1]):
            matches[id] = by_offset[offset][0]
    return matches


def _shared_numbering(own: Set[str], pivot: Set[str]) -> set[str]:
    """The offsets in both, but only for a part of speech in which they agree far more often than by chance."""
    shared = own & pivot
    ours, theirs, both = (
        Counter(offset[-1] for offset in offsets) for offsets in (own, pivot, shared)
    )
    trusted = {pos for pos in both if both[pos] >= 10 * CHANCE * min(ours[pos], theirs[pos])}
    return {offset for offset in shared if offset[-1] in trusted}


def borrowed_links(own: Wordnet, pivot: Wordnet, matches: Mapping[str, str]) -> list[Link]:
    """Link each synset that has no hypernym to the nearest ones above it in the pivot that this wordnet has too."""
    ours = defaultdict(list)
    for synset, counterpart in matches.items():
        ours[counterpart].append(synset)
    instances = {child for child, kind, _ in pivot.upward_links if kind == "instance_hypernym"}
    parents = dict(own.parents)
    borrowers = [synset.id for synset in own.top_synsets if synset.id in matches]
    for synset in borrowers:
        above = [
            ours[counterpart][0] for counterpart in nearest(matches[synset], pivot.parents, ours)
        ]
        parents[synset] = [parent for parent in above if synset not in ancestors(parent, parents)]
    implied = {(child, far) for child, _, far in implied_links(parents)}
    return [
        (synset, "instance_hypernym" if matches[synset] in instances else "hypernym", parent)
        for synset in borrowers
        for parent in parents[synset]
        if (synset, parent) not in implied
    ]
