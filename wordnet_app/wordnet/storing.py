"""Records into rows. A thing gets its key when first mentioned, so nothing waits for the rest."""

import sys
from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import Any

from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.text.normalise import search_key
from pipeline.wordnet import records
from pipeline.wordnet.hierarchy import cycles
from pipeline.wordnet.relations import DOWNWARD, HIERARCHY, SYNSET_INVERSES
from wordnet_app.db import bulk
from wordnet_app.db.hierarchy import point_outside
from wordnet_app.models import (
    Entry,
    Job,
    Lexicon,
    Project,
    Relation,
    Sense,
    SenseRelation,
    Synset,
    Wordnet,
)
from wordnet_app.wordnet.rows import (
    ABSENT,
    COLUMNS,
    IMPLIED,
    LEXICON_FIELDS,
    Values,
    dumps,
    entry_row,
    relation_row,
    sense_relation_row,
    sense_row,
    synset_row,
)

AFTER_THE_BASE = 1000  # the position from which an extension's senses follow an entry's own
RECORDS_A_FLUSH = 100


class Storer:
    """Adds lexicons to one wordnet: its base, unless it has one already, and then extensions."""

    def __init__(self, wordnet: Wordnet, writer: bulk.Writer) -> None:
        self.wordnet, self.writer = wordnet, writer
        self.first_key = wordnet.key_of(0)
        self.new_key = count(wordnet.key_of(wordnet.next_number)).__next__
        self.rows: dict[Any, list[Values]] = {model: [] for model in COLUMNS}
        self.synsets: dict[str, int] = defaultdict(
            self.new_key, Synset.objects.of(wordnet.pk).keys_by_id()
        )
        self.defined = set(self.synsets.values())
        self.needed: set[int] = set()  # synsets that must have a row, defined or not
        self.upward: dict[tuple[int, str, int], None] = {}  # in the order of the file
        self.downward: list[tuple[int, str, int, int]] = []
        self.lexicons: list[tuple[Lexicon, records.Lexicon]] = []
        self.absent: list[str] = []
        self.added = 0

    def add(self, record: records.Record) -> None:
        if isinstance(record, records.Lexicon):
            self._begin(record)
            return
        if self.extending:
            self._remember(record)
        if isinstance(record, records.Entry):
            self._add_entry(record)
        else:
            self._add_synset(record)
        self.added += 1
        if self.added % RECORDS_A_FLUSH == 0:
            self._flush()

    def _begin(self, record: records.Lexicon) -> None:
        fields = {name: getattr(record, name) for name in LEXICON_FIELDS}
        lexicon = Lexicon.objects.create(wordnet=self.wordnet, uid=record.id, **fields)
        self.lexicons.append((lexicon, record))
        self.wordnet_id, self.lexicon_id = self.wordnet.pk, lexicon.pk
        self.extending = bool(record.extends)
        if self.extending:
            self._flush(everything=True)
            self.entries, self.senses = (
                Entry.objects.of(self.wordnet.pk).keys_by_id(),
                Sense.objects.of(self.wordnet.pk).keys_by_id(),
            )
            lexicon.extra = {"layout": {"order": [], "external": {}}}

    def _remember(self, record: records.Entry | records.Synset) -> None:
        """Keep with an extension's lexicon its order, and the additions that are no rows."""
        layout = self.lexicons[-1][0].extra["layout"]
        things: list[Any] = [record, *getattr(record, "senses", ())]
        for thing in things:
            layout["order"].append(thing.id)
            if thing.external:
                parts = {
                    name: getattr(thing, name, None)
                    for name in ("extra", "definitions", "examples")
                }
                layout["external"][thing.id] = {name: part for name, part in parts.items() if part}

    def _add_entry(self, entry: records.Entry) -> None:
        key = self.entries.get(entry.id) if entry.external else None
        if key is None:
            key = self.new_key()
            row = entry_row(
                id=key,
                wordnet_id=self.wordnet_id,
                lexicon_id=self.lexicon_id,
                extra=self._extra_of(entry) if entry.extra or entry.external else "{}",
                uid=entry.id,
                lemma=entry.lemma,
                key=search_key(entry.lemma),
                pos=entry.pos,
            )
            self.rows[Entry].append(row)
        for position, sense in enumerate(entry.senses, AFTER_THE_BASE if entry.external else 0):
            self._add_sense(sense, key, position)

    def _add_sense(self, sense: records.Sense, entry: int, position: int) -> None:
        key = self.senses.get(sense.id) if sense.external else None
        if key is None:
            key = self.new_key()
            synset = self.synsets[sense.synset]
            self.needed.add(synset)
            row = sense_row(
                id=key,
                wordnet_id=self.wordnet_id,
                lexicon_id=self.lexicon_id,
                extra=self._extra_of(sense) if sense.extra or sense.external else "{}",
                uid=sense.id,
                entry_id=entry,
                synset_id=synset,
                position=position,
                examples=dumps(sense.examples) if sense.examples else "[]",
            )
            self.rows[Sense].append(row)
        for relation in sense.relations:
            link = sense_relation_row(
                id=self.new_key(),
                wordnet_id=self.wordnet_id,
                lexicon_id=self.lexicon_id,
                extra=dumps(relation.extra) if relation.extra else "{}",
                source_id=key,
                kind=relation.kind,
                target=relation.target,
            )
            self.rows[SenseRelation].append(link)

    def _add_synset(self, synset: records.Synset) -> None:
        key = self.synsets[synset.id]
        if synset.external:
            self.needed.add(key)
        elif key in self.defined:
            message = _("An extension defines the synset %s again. Make it an ExternalSynset.")
            raise InputError(message % synset.id)
        else:
            self.defined.add(key)
            row = synset_row(
                id=key,
                wordnet_id=self.wordnet_id,
                lexicon_id=self.lexicon_id,
                extra=dumps(synset.extra) if synset.extra else "{}",
                uid=synset.id,
                pos=synset.pos,
                ili=synset.ili,
                position=self.new_key() - self.first_key,
                definitions=dumps(synset.definitions),
                examples=dumps(synset.examples) if synset.examples else "[]",
                members=dumps(synset.members) if synset.members else "[]",
            )
            self.rows[Synset].append(row)
        for relation in synset.relations:
            kind, target = relation.kind, self.synsets[relation.target]
            link = relation_row(
                id=self.new_key(),
                wordnet_id=self.wordnet_id,
                lexicon_id=self.lexicon_id,
                extra=dumps(relation.extra) if relation.extra else "{}",
                source_id=key,
                kind=kind,
                target_id=target,
            )
            self.rows[Relation].append(link)
            if kind in DOWNWARD:
                self.downward.append((target, SYNSET_INVERSES[kind], key, self.lexicon_id))
            elif kind in HIERARCHY:
                self.upward[key, sys.intern(kind), target] = None

    def _extra_of(self, thing: records.Entry | records.Sense) -> str:
        return self._stand_in(thing.id) if thing.external else dumps(thing.extra)

    def _stand_in(self, id: str) -> str:
        self.absent.append(id)
        return dumps(ABSENT)

    def _flush(self, everything: bool = False) -> None:
        """Hand the writer the rows that fill a commit."""
        for model, rows in self.rows.items():
            if ready := len(rows) if everything else len(rows) - len(rows) % bulk.ROWS_A_COMMIT:
                self.writer.insert(model, COLUMNS[model], rows[:ready])
                del rows[:ready]
        if everything:
            self.writer.wait()

    def finish(self) -> None:
        undefined = {key: id for id, key in self.synsets.items() if key not in self.defined}
        for key in sorted(undefined.keys() & self.needed):
            id = undefined.pop(key)
            stand_in = synset_row(
                id=key,
                wordnet_id=self.wordnet_id,
                lexicon_id=self.lexicon_id,
                extra=self._stand_in(id),
                uid=id,
            )
            self.rows[Synset].append(stand_in)
        for child, kind, parent, lexicon in self.downward:
            if (child, kind, parent) not in self.upward and child not in undefined:
                self.upward[child, kind, parent] = None
                link = relation_row(
                    id=self.new_key(),
                    wordnet_id=self.wordnet_id,
                    lexicon_id=lexicon,
                    source_id=child,
                    kind=kind,
                    target_id=parent,
                    origin=IMPLIED,
                )
                self.rows[Relation].append(link)
        self._flush(everything=True)
        point_outside(undefined)
        for row, record in self.lexicons:
            row.extra |= record.extra  # complete only now
            row.save(update_fields=["extra"])
        self.wordnet.next_number = self.new_key() - self.first_key
        self.wordnet.save(update_fields=["next_number"])

    def cycles(self) -> list[list[int]]:
        """Among the hypernyms that it has stored."""
        parents = defaultdict(list)
        for child, _kind, parent in self.upward:
            parents[child].append(parent)
        return list(cycles(parents))


def store(
    stream: Iterable[records.Record], project: Project, job: Job | None = None
) -> list[Storer]:
    """Store each lexicon, with its extensions, as a wordnet that is hidden until published."""
    storers: list[Storer] = []
    by_lexicon: dict[str, Storer] = {}
    with bulk.Writer() as writer:
        for record in stream:
            if isinstance(record, records.Lexicon):
                if record.extends not in by_lexicon:
                    storers.append(Storer(Wordnet.objects.create(project=project, job=job), writer))
                storer = by_lexicon[record.id] = by_lexicon.get(record.extends, storers[-1])
            storer.add(record)
        for storer in storers:
            storer.finish()
    return storers


def remove(wordnet: Wordnet) -> None:
    """Delete a wordnet that is no longer seen, in short commits."""
    for model in COLUMNS:
        rows = model.objects.of(wordnet.pk).order_by("pk")
        keys = rows.values_list("pk", flat=True)
        while last := keys[bulk.ROWS_A_COMMIT : bulk.ROWS_A_COMMIT + 1]:
            rows.filter(pk__lt=last[0]).delete()
        rows.delete()
    wordnet.delete()


def remove_unpublished(job: Job) -> None:
    for wordnet in Wordnet.objects.filter(job=job, published=False):
        remove(wordnet)


def choose(storers: list[Storer], language: str) -> Storer:
    """Of the wordnets that stand on their own, the first in this language, or else the first."""
    whole = [
        storer for storer in storers if not storer.absent and not storer.lexicons[0][1].extends
    ]
    if not storers:
        raise InputError(_("The file holds no lexicon."))
    if not whole:
        first = storers[0].lexicons[0][1]
        message = _(
            "%(id)s builds on %(base)s. Import that wordnet first, or give both files together."
        )
        raise InputError(message % {"id": first.id, "base": first.extends or storers[0].absent[0]})
    return min(whole, key=lambda storer: storer.lexicons[0][1].language.lower() != language.lower())
