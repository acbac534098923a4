"""Fitting an extension to another version of the wordnet than the one that it was made for."""

from collections.abc import Mapping, Sequence
from typing import Any

from pipeline.errors import InputError
from pipeline.messages import gettext as _
from pipeline.updating.matching import keys_for, local_id
from pipeline.updating.version import Version
from pipeline.wordnet.records import Entry, Lexicon, Record

MOST_NAMED = 5


def present_ids(its_base: Version, ours: Version) -> dict[str, str]:
    """Our id for each thing of the version that an extension was made for."""
    keys = keys_for(its_base, ours, ours, first_free=1 << 62)
    return {str(id): ours.things[key].id for id, key in keys.items() if key in ours.things}


def retarget(extension: Sequence[Record], ours: Version, known: Mapping[str, str]) -> None:
    """Give what it names in its base the ids that these things have now.

    An extension names them by id alone, so `known` has all that is known besides: ids that an
    update has changed, or those found through a copy of its base.
    """
    heading = extension[0]
    assert isinstance(heading, Lexicon)
    by_local_id = {local_id(thing.id, ours.prefix): thing.id for thing in ours.things.values()}
    things: list[Any] = [record for record in extension if not isinstance(record, Lexicon)]
    senses = [sense for entry in things if isinstance(entry, Entry) for sense in entry.senses]
    things += senses

    ids, missing = {}, []
    for thing in things:
        if thing.external:
            local = local_id(local_id(thing.id, heading.extends), ours.prefix)
            if present := known.get(thing.id) or by_local_id.get(local):
                ids[thing.id] = present
            else:
                missing.append(thing.id)
    if missing:
        raise InputError(
            _(
                "The extension adds to %(names)s, which this wordnet lacks. "
                "If it was made for another version, import it together with that version's file.",
                names=", ".join(missing[:MOST_NAMED]),
            )
        )

    for thing in things:
        thing.id = ids.get(thing.id, thing.id)
        for relation in getattr(thing, "relations", ()):
            relation.target = ids.get(relation.target, relation.target)
    for sense in senses:
        sense.synset = ids.get(sense.synset, sense.synset)
