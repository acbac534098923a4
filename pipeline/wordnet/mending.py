"""Keeping the details that name senses true to the senses that there are."""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set

from pipeline.wordnet.index import Wordnet


def forget_senses(wordnet: Wordnet, removed: Set[str]) -> None:
    """Take senses that are gone out of the definitions and frames that name them."""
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


def mend_members(wordnet: Wordnet, regrouped: Mapping[str, Sequence[str]]) -> None:
    """`regrouped` has the synsets whose senses have changed, each with those senses, oldest first.

    Members that stay keep their order. Newcomers follow, named as the others are: by sense or by
    entry. A synset that stated no order gets one only if its entries come in another.
    """
    entry_of: dict[str, dict[str, str]] = defaultdict(dict)  # synset -> sense -> entry
    for entry in wordnet.entries:
        for sense in entry.senses:
            if sense.synset in regrouped:
                entry_of[sense.synset][sense.id] = entry.id
    for id, by_age in regrouped.items():
        synset, senses = wordnet.synset_by_id[id], entry_of[id]
        order = list(dict.fromkeys([*(sense for sense in by_age if sense in senses), *senses]))
        if not synset.members and order == list(senses):
            continue
        kept = [member for member in synset.members if member in (*senses, *senses.values())]
        by_entry = bool(kept) and kept[0] not in senses
        for sense_id in order:
            if sense_id not in kept and senses[sense_id] not in kept:
                kept.append(senses[sense_id] if by_entry else sense_id)
        synset.members = kept
