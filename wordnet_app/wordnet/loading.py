"""Rows into records."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from sys import intern
from typing import Any

from orjson import loads

from pipeline.allocation import bulk_allocation
from pipeline.wordnet import records
from pipeline.wordnet.layers import Layers
from pipeline.wordnet.relations import SYNSET_INVERSES, UPWARD
from wordnet_app.db.reading import plain_rows, snapshot
from wordnet_app.models import (
    Entry,
    Lexicon,
    Project,
    Relation,
    Sense,
    SenseRelation,
    Synset,
    Wordnet,
)
from wordnet_app.wordnet.rows import ABSENT, BORROWED, LEXICON_FIELDS, STATED

# Takes a model, a wordnet and columns. Gives rows in order of key.
Rows = Callable[..., Iterable[tuple[Any, ...]]]


def holds_words(project: Project) -> bool:
    wordnet = Project.objects.values_list("wordnet", flat=True).get(pk=project.pk)
    return Entry.objects.of(wordnet).exists() or Synset.objects.of(wordnet).exists()


def stored_rows(model: Any, wordnet: Wordnet, *columns: str) -> Iterator[tuple[Any, ...]]:
    rows = wordnet.lexicons.all() if model is Lexicon else model.objects.of(wordnet.pk)
    return plain_rows(rows.order_by("pk").values_list(*columns))


def load(
    wordnet: Wordnet, borrowed: bool = False, flat: bool = False, rows: Rows = stored_rows
) -> list[records.Record]:
    """A wordnet as it would be exported; on request with its borrowed links, stated both ways.

    If `flat`, what its extensions add stays folded into its base, as people see it.
    """
    with snapshot(), bulk_allocation():
        loader = _Loader(wordnet, rows)
        loader.add_relations(borrowed)
    if flat:
        return [*loader.layers.lexicons, *loader.entries.values(), *loader.ordered_synsets]
    return loader.layers.records(loader.entries.values(), loader.ordered_synsets)


class _Loader:
    def __init__(self, wordnet: Wordnet, rows: Rows) -> None:
        self.wordnet, self.rows = wordnet, rows
        lexicons = {}
        for key, id, extra, *values in rows(
            Lexicon, wordnet, "id", "uid", "extra", *LEXICON_FIELDS
        ):
            fields = dict(zip(LEXICON_FIELDS, values, strict=True))
            lexicons[key] = records.Lexicon(id, **fields, extra=loads(extra))
        self.layers = Layers(list(lexicons.values()))
        # Few wordnets have extensions, so only for those is each row's lexicon looked at.
        self.layer_of = {key: layer for layer, key in enumerate(lexicons) if layer}
        self._add_synsets()
        self._add_entries()
        self._add_senses()

    def _read(self, model: Any, *columns: str) -> Iterable[tuple[Any, ...]]:
        return self.rows(model, self.wordnet, "id", "lexicon_id", "extra", *columns)

    def _note(self, thing: Any, lexicon: int, extra: str) -> None:
        thing.extra = loads(extra)
        if thing.extra == ABSENT:
            self.layers.mark_absent(thing)
        elif lexicon in self.layer_of:
            self.layers.mark(thing, self.layer_of[lexicon])

    def _add_synsets(self) -> None:
        self.synsets: dict[int, records.Synset] = {}
        positions = {}
        columns = ("uid", "pos", "ili", "position", "definitions", "examples", "members")
        for row in self._read(Synset, *columns):
            key, lexicon, extra, id, pos, ili, position, definitions, examples, members = row
            passages = [] if examples == "[]" else loads(examples)
            synset = self.synsets[key] = records.Synset(
                id, pos, ili, loads(definitions), passages, [], loads(members), {}
            )
            positions[key] = position
            if extra != "{}" or lexicon in self.layer_of:
                self._note(synset, lexicon, extra)
        self.ordered_synsets = [
            self.synsets[key] for key in sorted(positions, key=positions.__getitem__)
        ]

    def _add_entries(self) -> None:
        self.entries: dict[int, records.Entry] = {}
        for key, lexicon, extra, id, lemma, pos in self._read(Entry, "uid", "lemma", "pos"):
            entry = self.entries[key] = records.Entry(id, lemma, pos, [], {})
            if extra != "{}" or lexicon in self.layer_of:
                self._note(entry, lexicon, extra)

    def _add_senses(self) -> None:
        self.senses: dict[int, records.Sense] = {}
        # By entry and index, the positions of those senses that did not come in their order.
        moved: dict[int, dict[int, int]] = defaultdict(dict)
        rows = self._read(Sense, "uid", "entry_id", "synset_id", "position", "examples")
        for key, lexicon, extra, id, entry, synset, position, examples in rows:
            passages = [] if examples == "[]" else loads(examples)
            sense = self.senses[key] = records.Sense(id, self.synsets[synset].id, [], passages, {})
            senses = self.entries[entry].senses
            if position != len(senses):
                moved[entry][len(senses)] = position
            senses.append(sense)
            if extra != "{}" or lexicon in self.layer_of:
                self._note(sense, lexicon, extra)
        for entry, positions in moved.items():
            senses = self.entries[entry].senses
            order = sorted((positions.get(index, index), index) for index in range(len(senses)))
            senses[:] = [senses[index] for _, index in order]

    def add_relations(self, borrowed: bool) -> None:
        for _, lexicon, extra, source, kind, target in self._read(
            SenseRelation, "source_id", "kind", "target"
        ):
            self.senses[source].relations.append(
                relation := records.Relation(intern(kind), target, {})
            )
            if extra != "{}" or lexicon in self.layer_of:
                self._note(relation, lexicon, extra)
        synsets, columns = self.synsets, ("source_id", "kind", "target_id", "outside", "origin")
        for _, lexicon, extra, source, kind, target, outside, origin in self._read(
            Relation, *columns
        ):
            if origin == STATED:
                relation = records.Relation(intern(kind), outside or synsets[target].id, {})
                synsets[source].relations.append(relation)
                if extra != "{}" or lexicon in self.layer_of:
                    self._note(relation, lexicon, extra)
            elif (
                borrowed
                and origin == BORROWED
                and kind in UPWARD
                and source in synsets
                and target in synsets
            ):
                synsets[source].relations.append(records.Relation(kind, synsets[target].id))
                synsets[target].relations.append(
                    records.Relation(SYNSET_INVERSES[kind], synsets[source].id)
                )
