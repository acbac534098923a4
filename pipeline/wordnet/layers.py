"""Parting a lexicon from its extensions again, after they have been edited as one wordnet.

The base is layer 0. A sense or relation is stated in the latest layer of those it touches, since a
lexicon cannot refer to one that extends it. If its parent is in an earlier layer, it goes into an
external stub of that parent.
"""

from collections.abc import Iterable
from typing import Any

from pipeline.wordnet.records import Entry, Lexicon, Record, Sense, Synset

ABSENT = -1


class Layers:
    """An extension's `extra` has a "layout": the "order" of its ids, and what its "external" stubs
    hold."""

    def __init__(self, lexicons: list[Lexicon]) -> None:
        self.lexicons = lexicons
        self.layouts = [
            lexicon.extra.pop("layout", {"order": [], "external": {}}) for lexicon in lexicons
        ]
        self.marks: dict[int, int] = {}  # by identity, since relations have no ids
        self.stubs: list[dict[str, Any]] = [{} for _ in lexicons]

    def mark(self, thing: object, layer: int) -> None:
        self.marks[id(thing)] = layer

    def mark_absent(self, thing: object) -> None:
        """It belongs to a lexicon that is not here."""
        self.mark(thing, ABSENT)

    def records(self, entries: Iterable[Entry], synsets: Iterable[Synset]) -> list[Record]:
        things: list[Entry | Synset] = [*entries, *synsets]
        if len(self.lexicons) == 1 and not self.marks:
            return [*self.lexicons, *things]
        self.entry_of = {
            sense.id: thing
            for thing in things
            if isinstance(thing, Entry)
            for sense in thing.senses
        }
        self.by_id: dict[str, Any] = {
            s.id: s for entry in self.entry_of.values() for s in entry.senses
        }
        self.by_id |= {thing.id: thing for thing in things}
        for layer, layout in enumerate(self.layouts):
            for id in layout["external"]:
                self._refer(id, layer)
        for thing in things:
            for sense in list(getattr(thing, "senses", ())):
                self._place_sense(sense)
        for thing in self.by_id.values():
            self._place_relations(thing)
        return [
            record for layer in range(len(self.lexicons)) for record in self._layer(layer, things)
        ]

    def _of(self, thing: object) -> int:
        return self.marks.get(id(thing), 0)

    def _of_id(self, id: str) -> int:
        return self._of(self.by_id[id]) if id in self.by_id else ABSENT

    def _place_sense(self, sense: Sense) -> None:
        entry = self.entry_of[sense.id]
        if self._of(sense) != ABSENT:
            self.mark(
                sense, layer := max(self._of(sense), self._of(entry), self._of_id(sense.synset))
            )
            self._refer(sense.synset, layer)
            if layer != self._of(entry):
                entry.senses.remove(sense)
                self._holder(entry, layer).senses.append(sense)

    def _place_relations(self, source: Entry | Sense | Synset) -> None:
        if not isinstance(source, Entry):
            relations, source.relations = source.relations, []
            for relation in relations:
                layer = max(self._of(relation), self._of(source), self._of_id(relation.target))
                self._holder(source, layer).relations.append(relation)
                self._refer(relation.target, layer)

    def _refer(self, id: str, layer: int) -> None:
        if id in self.by_id and self.lexicons[layer].extends:
            self._holder(self.by_id[id], layer)

    def _holder(self, thing: Entry | Sense | Synset, layer: int) -> Any:
        """The thing itself in its own layer, and its stub in any other."""
        if self._of(thing) == layer:
            return thing
        if thing.id not in self.stubs[layer]:
            parts = self.layouts[layer]["external"].get(thing.id, {})
            stub: Entry | Sense | Synset
            if isinstance(thing, Sense):
                stub = Sense(thing.id, "", external=True, **parts)
                self._holder(self.entry_of[thing.id], layer).senses.append(stub)
            else:
                stub = (
                    Entry(thing.id, "", "", **parts)
                    if isinstance(thing, Entry)
                    else Synset(thing.id, "", **parts)
                )
                stub.external = True
            self.stubs[layer][thing.id] = stub
        return self.stubs[layer][thing.id]

    def _layer(self, layer: int, things: list[Entry | Synset]) -> list[Record]:
        places = {id: place for place, id in enumerate(self.layouts[layer]["order"])}
        own = [thing for thing in things if self._of(thing) == layer]
        own += [stub for stub in self.stubs[layer].values() if not isinstance(stub, Sense)]
        own.sort(key=lambda thing: (isinstance(thing, Synset), places.get(thing.id, len(places))))
        for entry in own:
            if isinstance(entry, Entry) and entry.external:
                entry.senses.sort(key=lambda sense: places.get(sense.id, len(places)))
        return [self.lexicons[layer], *own]
