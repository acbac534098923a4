"""The part of an update that leaves the wordnet's shape alone: new ids, glosses and attributes.

A release may bring these for every row. They can be written a few at a time, and after each few
the wordnet is sound.
"""

from collections import ChainMap, defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from django.db.models import Count, Model

from pipeline.updating.version import EntryFacts, Key, Link, SenseFacts, SynsetFacts, Version
from pipeline.wordnet.borrowing import NO_ILI
from wordnet_app.exchange.updating.rows import Rows
from wordnet_app.history.changes import Step
from wordnet_app.history.reverting.effects import Effects
from wordnet_app.models import Proposal

PROPOSALS_A_THING = 4  # so many follow their synset to a new id in the time that it takes itself


class Renewal:
    def __init__(self, rows: Rows, result: Version) -> None:
        self.rows = rows
        ours = rows.stored.version
        layouts = [one.extra["layout"] for one in rows.wordnet.lexicons.exclude(extends="")]
        # An extension's layout names things by their ids, and follows them in the last part.
        fixed = {id for layout in layouts for id in layout["order"]}
        keys = _renewable(ours, result, fixed)
        self.things = {key: result.things[key] for key in keys}  # as they are to be
        self.present = Version(dict(ours.things), ours.links, ours.prefix)
        # The rows that name a thing by its id, and so change together with it.
        self.listing: dict[Key, list[Key]] = defaultdict(list)
        self.pointing: dict[Key, list[Link]] = defaultdict(list)
        for key, synset in ours.all_of(SynsetFacts).items():
            for member in {*synset.order, *getattr(self.things.get(key), "order", ())}:
                self.listing[member].append(key)
        for link in ours.links:
            if isinstance(ours.things[link.source], SenseFacts):
                self.pointing[link.target].append(link)

    def parts(self, size: int) -> Iterator[list[Key]]:
        """The keys of about so many things at a time, or of fewer that are often proposed."""
        first_key = self.rows.first_key
        last_key = self.rows.wordnet.key_of(self.rows.wordnet.next_number)
        at_own = Proposal.objects.filter(synset__gt=first_key, synset__lt=last_key)
        counts = at_own.values_list("synset").annotate(count=Count("*"))
        proposals: dict[Key, int] = {synset - first_key: count for synset, count in counts}
        part: list[Key] = []
        weight = 0.0
        for key in self.things:
            part.append(key)
            weight += 1 + proposals.get(key, 0) / PROPOSALS_A_THING
            if weight >= size:
                yield part
                part, weight = [], 0
        if part:
            yield part

    def steps_for(self, keys: Collection[Key]) -> list[Step]:
        """Afterwards these things count as renewed."""
        renewed = {key: self.things[key] for key in keys}
        after: Any = ChainMap(renewed, self.present.things)
        listing = [synset for key in keys for synset in self.listing.get(key, ())]
        links = [link for key in keys for link in self.pointing.get(key, ())]
        new = Version(after, self.present.links)
        steps = list(self.rows.among(self.present, new, dict.fromkeys([*keys, *listing]), links))
        self.present.things |= renewed
        return steps

    def untouched(self, keys: Iterable[Key], others: Iterable[Effects]) -> list[Key]:
        """Those whose rows nobody else has written, and whose ids they have not named."""
        first_key = self.rows.first_key
        touched: set[Key] = set()
        for effects in others:
            for effect in effects.values():
                touched.add(effect.key - first_key)
                touched.update(id for kind, id in effect.mentions(effect.after) if kind is Model)
        return [key for key in keys if touched.isdisjoint(self._bound_to(key))]

    def _bound_to(self, key: Key) -> Iterator[Key]:
        yield from (key, self.present.things[key].id, *self.listing.get(key, ()))
        yield from getattr(self.things[key], "order", ())
        for link in self.pointing.get(key, ()):
            yield from self.rows.stored.link_rows[link]


def _renewable(ours: Version, result: Version, fixed: set[str]) -> list[Key]:
    """The changed things that need no other change first. A synset comes with its words."""
    our_senses, new_senses = ours.senses_by_synset(), result.senses_by_synset()
    synsets = ours.all_of(SynsetFacts)
    ids = {thing.id for thing in ours.things.values()}
    ilis = {synset.ili for synset in synsets.values()} - set(NO_ILI)

    def stands_alone(key: Key, was: Any, now: Any) -> bool:
        if was.id != now.id and (now.id in ids or was.id in fixed):
            return False
        if isinstance(was, EntryFacts):
            return (was.lemma, was.pos, was.order) == (now.lemma, now.pos, now.order)
        if isinstance(was, SenseFacts):
            is_quoted = '"sourceSense"' in synsets[was.synset].definitions
            return (was.entry, was.synset) == (now.entry, now.synset) and not is_quoted
        return (
            was.pos == now.pos
            and set(our_senses[key]) == set(new_senses[key])
            and all(member in ours.things for member in now.order)
            and (was.ili == now.ili or now.ili not in ilis)
            and '"sourceSense"' not in now.definitions
        )

    things: dict[Key, Any] = ours.things
    in_order: dict[Key, None] = {}
    for synset in synsets:
        senses = our_senses[synset]
        in_order |= dict.fromkeys([synset, *senses, *(things[sense].entry for sense in senses)])
    return [
        key
        for key in in_order
        if result.things.get(key, things[key]) != things[key]
        and stands_alone(key, things[key], result.things[key])
    ]
