"""Keeping the details that name senses true to the senses that there are."""

from collections import defaultdict
from collections.abc import Set

from pipeline.wordnet.index import Wordnet


def mend_references(wordnet: Wordnet, regrouped: Set[str], removed: Set[str]) -> None:
    """`regrouped` are synsets whose senses have changed, and `removed` the senses that are gone."""
    _mend_members(wordnet, regrouped)
    if not removed:
        return
    for synset in wordnet.synsets:
        for definition in synset.definitions:
            if definition.get("sourceSense") in removed:
                del definition["sourceSense"]
    for record in wordnet.records:
        for frame in list(record.extra.get("SyntacticBehaviour", ())):
            if not removed.isdisjoint(senses := frame.get("senses", "").split()):
                frame["senses"] = " ".join(sense for sense in senses if sense not in removed)
                if not frame["senses"]:
                    del frame["senses"]
                    if "id" not in frame:  # a frame that names no sense would hold for all
                        record.extra["SyntacticBehaviour"].remove(frame)


def _mend_members(wordnet: Wordnet, regrouped: Set[str]) -> None:
    """Those that stay keep their order, and newcomers follow, named as the others are: by sense or by entry."""
    entry_of: dict[str, dict[str, str]] = defaultdict(dict)  # synset -> sense -> entry
    for entry in wordnet.entries:
        for sense in entry.senses:
            if sense.synset in regrouped:
                entry_of[sense.synset][sense.id] = entry.id
    for id in regrouped:
        synset, senses = wordnet.synset_by_id[id], entry_of[id]
        kept = [
            member for member in synset.members if member in senses or member in senses.values()
        ]
        by_entry = bool(kept) and kept[0] not in senses
        new = [
            entry if by_entry else sense
            for sense, entry in senses.items()
            if not {sense, entry} & set(kept)
        ]
        synset.members = list(dict.fromkeys(kept + new))
