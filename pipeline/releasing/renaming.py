"""Giving an earlier release today's ids: an update may have changed every one."""

from pipeline.updating.matching import keys_for
from pipeline.updating.version import Version
from pipeline.wordnet.index import Wordnet
from pipeline.wordnet.records import Entry, Synset

GONE = " (former)"  # no id holds a space


def with_ids_of(now: Wordnet, earlier: Wordnet) -> Wordnet:
    """Alters the records of `earlier`. Things are matched as an update matches them."""
    present = _version(now)
    ids = {}
    for id, key in keys_for(_version(earlier), present, present, first_free=0).items():
        if isinstance(key, str):
            ids[id] = key
        elif id in present.things:  # it now names something else
            ids[id] = f"{id}{GONE}"
    for entry in earlier.entries:
        entry.id = ids.get(entry.id, entry.id)
    for sense in earlier.senses:
        sense.synset = ids.get(sense.synset, sense.synset)
    for meaning in earlier.meanings:
        meaning.id = ids.get(meaning.id, meaning.id)
        for relation in meaning.relations:
            relation.target = ids.get(relation.target, relation.target)
    for synset in earlier.synsets:
        synset.members = [ids.get(member, member) for member in synset.members]
    return Wordnet(earlier.records)


def _version(wordnet: Wordnet) -> Version:
    version = Version(prefix=wordnet.lexicons[0].id)
    things: list[Entry | Synset] = [*wordnet.entries, *wordnet.synsets]
    for thing in things:
        if not thing.external:
            version.add(thing)
    return version
