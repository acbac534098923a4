"""Lending a pivot wordnet's hierarchy to a wordnet that has none of its own."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Set
from pathlib import Path

from pipeline.errors import InputError
from pipeline.files.decoding import open_text
from pipeline.files.unpack import members
from pipeline.messages import gettext as _
from pipeline.wordnet.graph import word_class
from pipeline.wordnet.hierarchy import ancestors, implied_links, nearest
from pipeline.wordnet.index import Link, Wordnet
from pipeline.wordnet.records import Synset

# VisDic names the version, and writes b for r.
OFFSET = re.compile(r"(?i)(ENG(?!30)\d+-)?(?<!\d)(\d{8})[-_]([nvarsb])\b")
ILI = re.compile(r"(?i)\bi\d+\b")
NO_ILI = ("", "in")
# The dc:identifier of a synset whose id holds the offset of a concept that it is not.
UNLINKED = "unlinked"
# An offset is a place in a file with a synset every 200 bytes, so another version's may hit one.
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
            _(
                "%(file)s is no ILI map. Each line needs an id and an offset: i35545, "
                "then 00001740-n.",
                file=path.name,
            )
        )
    return ili_of


def offset_in(text: str) -> str:
    if not (match := OFFSET.search(text)):
        return ""
    return f"{match[1] or ''}{match[2]}-".upper() + word_class(match[3].lower().replace("b", "r"))


def offset_of(synset: Synset) -> str:
    identifier = synset.extra.get("dc:identifier", "")
    return "" if identifier == UNLINKED else offset_in(identifier) or offset_in(synset.id)


def counterparts(own: Iterable[Synset], pivot: Iterable[Synset]) -> dict[str, str]:
    """Own synsets to the pivot's: by ILI where both have one, otherwise by Princeton offset."""

    def names(synsets: Iterable[Synset]) -> dict[str, tuple[str, str]]:
        return {one.id: ("" if one.ili in NO_ILI else one.ili, offset_of(one)) for one in synsets}

    return match_names(names(own), names(pivot))


def match_names(
    own: Mapping[str, tuple[str, str]], pivot: Mapping[str, tuple[str, str]]
) -> dict[str, str]:
    """Both sides give each id's ILI and offset, either of which may be empty."""
    by_ili = {ili: id for id, (ili, _) in pivot.items() if ili}
    by_offset = {offset: id for id, (_, offset) in pivot.items() if offset}
    shared = _shared_numbering({offset for _, offset in own.values() if offset}, by_offset.keys())
    matches = {}
    for id, (ili, offset) in own.items():
        if ili in by_ili:
            matches[id] = by_ili[ili]
        elif offset in shared:
            their_ili, _ = pivot[by_offset[offset]]
            if not (ili and their_ili):
                matches[id] = by_offset[offset]
    return matches


def _shared_numbering(own: Set[str], pivot: Set[str]) -> set[str]:
    """The offsets in both, of each part of speech where they agree far more than by chance."""
    shared = own & pivot
    ours = Counter(offset[-1] for offset in own)
    theirs = Counter(offset[-1] for offset in pivot)
    both = Counter(offset[-1] for offset in shared)
    trusted = {pos for pos in both if both[pos] >= 10 * CHANCE * min(ours[pos], theirs[pos])}
    return {offset for offset in shared if offset[-1] in trusted}


def borrowed_links(
    own: Wordnet,
    pivot: Wordnet,
    matches: Mapping[str, str],
    removed: Container[tuple[str, str]] = (),
    borrowing: Container[str] = (),
) -> list[Link]:
    """Link each synset without a hypernym to its nearest ancestors in the pivot that `own` has.

    No child and parent in `removed` are linked. Those in `borrowing` borrow beside their own.
    """
    holders: dict[str, str] = {}
    for synset, concept in matches.items():
        holders.setdefault(concept, synset)
    instances = {child for child, kind, _ in pivot.upward_links if kind == "instance_hypernym"}
    tops = {synset.id for synset in own.top_synsets}
    parents = dict(own.parents)
    links: list[Link] = []
    for synset in (one.id for one in own.synsets):
        if synset not in matches or not (synset in tops or synset in borrowing):
            continue
        kind = "instance_hypernym" if matches[synset] in instances else "hypernym"
        for concept in nearest(matches[synset], pivot.parents, holders):
            parent, present = holders[concept], parents.get(synset, [])
            if parent in present or (synset, parent) in removed:
                continue
            if synset not in ancestors(parent, parents):
                parents[synset] = [*present, parent]
                links.append((synset, kind, parent))
    implied = {(child, far) for child, _, far in implied_links(parents)}
    return [(child, kind, up) for child, kind, up in links if (child, up) not in implied]
