"""Records into rows. A thing gets its key when it is first mentioned, so nothing waits for what comes later."""

import sys
from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import Any

import orjson
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.text.normalise import search_key
from pipeline.wordnet import records
from pipeline.wordnet.relations import DOWNWARD, HIERARCHY, SYNSET_INVERSES
from wordnet_app.db import bulk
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

COMMON = ("id", "wordnet_id", "lexicon_id", "extra")
COLUMNS: dict[Any, tuple[str, ...]] = {
    Entry: (*COMMON, "uid", "lemma", "key", "pos"),
    Sense: (*COMMON, "uid", "entry_id", "synset_id", "position", "examples"),
    SenseRelation: (*COMMON, "source_id", "kind", "target"),
    Synset: (*COMMON, "uid", "pos", "ili", "position", "definitions", "examples", "members"),
    Relation: (*COMMON, "source_id", "kind", "target_id", "outside", "origin"),
}
LEXICON_FIELDS = ("label", "language", "email", "license", "version", "lmf_version", "extends")
ABSENT = {
    "absent": True
}  # the `extra` of a row that stands in for something of a lexicon that is not in its wordnet
AFTER_THE_BASE = 1000  # the position from which an extension's senses follow an entry's own
POINT_OUTSIDE = (
    f"UPDATE {Relation._meta.db_table} SET target_id = NULL, outside = %s WHERE target_id = %s"
)
STATED, IMPLIED = Relation.Origin.STATED.value, Relation.Origin.IMPLIED.value


def dumps(value: object) -> str:
    return orjson.dumps(value).decode()


class Storer:
    """Adds lexicons to one wordnet: its base and then extensions, or extensions alone if it has rows already."""

    def __init__(self, wordnet: Wordnet, writer: bulk.Writer) -> None:
        self.wordnet, self.writer = wordnet, writer
        self.first_key = wordnet.key_of(0)
        self.new_key = count(wordnet.key_of(wordnet.next_number)).__next__
        self.rows: dict[Any, list[tuple[Any, ...]]] = {model: [] for model in COLUMNS}
        self.synsets: dict[str, int] = defaultdict(self.new_key, _keys(Synset, wordnet))
        self.defined = set(self.synsets.values())
        self.needed: set[int] = set()  # synsets that must have a row, defined or not
        self.upward: set[tuple[int, str, int]] = set()
        self.downward: list[tuple[int, str, int, int]] = []
        self.lexicons: list[tuple[Lexicon, records.Lexicon]] = []
        self.absent: list[str] = []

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

    def _begin(self, record: records.Lexicon) -> None:
        fields = {name: getattr(record, name) for name in LEXICON_FIELDS}
        lexicon = Lexicon.objects.create(wordnet=self.wordnet, uid=record.id, **fields)
        self.lexicons.append((lexicon, record))
        self.owners = self.wordnet.pk, lexicon.pk
        self.extending = bool(record.extends)
        if self.extending:
            self._flush(everything=True)
            self.entries, self.senses = _keys(Entry, self.wordnet), _keys(Sense, self.wordnet)
            lexicon.extra = {"layout": {"order": [], "external": {}}}

    def _remember(self, record: records.Entry | records.Synset) -> None:
        """An extension's senses and relations are rows. Its order, and all else that it adds to its base, are kept
        with its lexicon."""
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
        rows, (wordnet, lexicon), new_key = self.rows, self.owners, self.new_key
        if not (key := entry.external and self.entries.get(entry.id)):
            key, extra = new_key(), self._stand_in(entry.id) if entry.external else entry.extra
            extra_text, lemma = dumps(extra) if extra else "{}", entry.lemma
            rows[Entry].append(
                (key, wordnet, lexicon, extra_text, entry.id, lemma, search_key(lemma), entry.pos)
            )
        for position, sense in enumerate(entry.senses, AFTER_THE_BASE * entry.external):
            if not (source := sense.external and self.senses.get(sense.id)):
                source, extra = (
                    new_key(),
                    self._stand_in(sense.id) if sense.external else sense.extra,
                )
                self.needed.add(synset := self.synsets[sense.synset])
                extra_text, examples = (
                    dumps(extra) if extra else "{}",
                    dumps(sense.examples) if sense.examples else "[]",
                )
                rows[Sense].append(
                    (
                        source,
                        wordnet,
                        lexicon,
                        extra_text,
                        sense.id,
                        key,
                        synset,
                        position,
                        examples,
                    )
                )
            for link in sense.relations:
                extra_text = dumps(link.extra) if link.extra else "{}"
                rows[SenseRelation].append(
                    (new_key(), wordnet, lexicon, extra_text, source, link.kind, link.target)
                )
        if max(len(rows[Entry]), len(rows[Sense])) >= bulk.ROWS_A_COMMIT:
            self._flush()

    def _add_synset(self, synset: records.Synset) -> None:
        rows, (wordnet, lexicon), new_key = self.rows, self.owners, self.new_key
        key = self.synsets[synset.id]
        if synset.external:
            self.needed.add(key)
        elif key in self.defined:
            raise InputError(
                _("An extension defines the synset %s again. Make it an ExternalSynset.")
                % synset.id
            )
        else:
            self.defined.add(key)
            head = (
                key,
                wordnet,
                lexicon,
                dumps(synset.extra) if synset.extra else "{}",
                synset.id,
                synset.pos,
            )
            lists = [
                dumps(part) if part else "[]"
                for part in (synset.definitions, synset.examples, synset.members)
            ]
            rows[Synset].append((*head, synset.ili, new_key() - self.first_key, *lists))
        for link in synset.relations:
            kind, target, extra_text = (
                link.kind,
                self.synsets[link.target],
                dumps(link.extra) if link.extra else "{}",
            )
            rows[Relation].append(
                (new_key(), wordnet, lexicon, extra_text, key, kind, target, "", STATED)
            )
            if kind in DOWNWARD:
                self.downward.append((target, SYNSET_INVERSES[kind], key, lexicon))
            elif kind in HIERARCHY:
                self.upward.add((key, sys.intern(kind), target))
        if max(len(rows[Synset]), len(rows[Relation])) >= bulk.ROWS_A_COMMIT:
            self._flush()

    def _stand_in(self, id: str) -> records.Extra:
        self.absent.append(id)
        return ABSENT

    def _flush(self, everything: bool = False) -> None:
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
            self.rows[Synset].append(
                (key, *self.owners, dumps(self._stand_in(id)), id, "", "", 0, "[]", "[]", "[]")
            )
        for child, kind, parent, lexicon in self.downward:
            if (child, kind, parent) not in self.upward and child not in undefined:
                self.upward.add((child, kind, parent))
                self.rows[Relation].append(
                    (
                        self.new_key(),
                        self.wordnet.pk,
                        lexicon,
                        "{}",
                        child,
                        kind,
                        parent,
                        "",
                        IMPLIED,
                    )
                )
        self._flush(everything=True)
        bulk.execute_many(POINT_OUTSIDE, [(id, key) for key, id in undefined.items()])
        for row, record in self.lexicons:
            row.extra |= record.extra  # complete only now
            row.save(update_fields=["extra"])
        self.wordnet.next_number = self.new_key() - self.first_key
        self.wordnet.save(update_fields=["next_number"])


def _keys(model: Any, wordnet: Wordnet) -> dict[str, int]:
    return dict(model.objects.of(wordnet.pk).values_list("uid", "pk"))


def store(
    stream: Iterable[records.Record], project: Project, job: Job | None = None
) -> list[Storer]:
    """Store each lexicon, with the extensions that follow it, as a wordnet that nobody sees until it is published."""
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
        while last := rows.values_list("pk", flat=True)[
            bulk.ROWS_A_COMMIT : bulk.ROWS_A_COMMIT + 1
        ]:
            rows.filter(pk__lt=last[0]).delete()
        rows.delete()
    wordnet.delete()


def remove_unpublished(job: Job) -> None:
    for wordnet in Wordnet.objects.filter(job=job, published=False):
        remove(wordnet)


def choose(storers: list[Storer], language: str) -> Storer:
    """The wordnet to work with: the first in this language, or else the first, of those that stand on their own."""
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
