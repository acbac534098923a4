"""A row for each synset."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from pipeline.files.tables import write_rows
from pipeline.formats.base import Report
from pipeline.formats.common.lexicons import Whole, lemmas_by_synset, whole_lexicons
from pipeline.formats.common.names import written_name
from pipeline.formats.table.cells import join_cell
from pipeline.wordnet.records import Record, Synset
from pipeline.wordnet.relations import DOWNWARD, SYNSET_INVERSES, UPWARD

HEADER = [
    "id",
    "pos",
    "lemmas",
    "definition",
    "examples",
    *UPWARD,
    "relations",
    "ili",
    "offset",
    "language",
]
HELD = ("ili", "definitions", "synset_examples", "hierarchy", "synset_relations", "member_order")


def write(records: Iterable[Record], file: BinaryIO, report: Report, suffix: str) -> None:
    write_rows(file, suffix, HEADER, _rows(whole_lexicons(records, report)))


def _rows(wholes: list[Whole]) -> Iterator[list[str]]:
    synsets = [synset for whole in wholes for synset in whole.synsets]
    entries = [entry for whole in wholes for entry in whole.entries]
    lemmas = lemmas_by_synset(entries, synsets)
    links = _links(synsets)
    pos_of_words = {sense.synset: entry.pos for entry in entries for sense in entry.senses}
    for whole in wholes:
        for synset in whole.synsets:
            own = links[synset.id]
            yield [
                synset.id,
                synset.pos or pos_of_words.get(synset.id, "u"),
                join_cell(lemmas.get(synset.id, [])),
                synset.definitions[0]["text"] if synset.definitions else "",
                "\n".join(" ".join(example["text"].split()) for example in synset.examples),
                *(
                    join_cell([target for kind, target in own if kind == upward])
                    for upward in UPWARD
                ),
                join_cell([f"{kind}:{target}" for kind, target in own if kind not in UPWARD]),
                synset.ili,
                synset.extra.get("dc:identifier", ""),
                whole.lexicon.language,
            ]


def _links(synsets: list[Synset]) -> dict[str, dict[tuple[str, str], None]]:
    """The hierarchy is written once, upwards: that is where a person would edit it."""
    ids = {synset.id for synset in synsets}
    links: dict[str, dict[tuple[str, str], None]] = defaultdict(dict)
    for synset in synsets:
        for relation in synset.relations:
            if relation.kind in DOWNWARD and relation.target in ids:
                links[relation.target][SYNSET_INVERSES[relation.kind], synset.id] = None
            else:
                links[synset.id][written_name(relation), relation.target] = None
    return links
