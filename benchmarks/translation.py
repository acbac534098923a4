"""Translation through a pivot, beside "the first sense of the first translation".

    python -m benchmarks.translation FREEDICT.dict.dz GOLD.tab PIVOT

The gold is an OMW .tab file, and the pivot's ids hold the same Princeton offsets. A word counts if the gold has it and
the pivot has one of its translations. The ranking's weights were set on the even half of the words.
"""

import gzip
import re
import sys
import zlib
from collections import defaultdict
from pathlib import Path

from pipeline import formats, languages
from pipeline.bootstrap.translation import Translator
from pipeline.bootstrap.word_pairs import Translation
from pipeline.wordnet.borrowing import offset_in
from pipeline.wordnet.graph import Graph


def read_freedict(path: Path) -> list[Translation]:
    rows, lemma = [], ""
    for line in gzip.decompress(path.read_bytes()).decode().splitlines():
        if headword := re.match(r"(.+?) /.+/", line):
            lemma = headword[1]
        elif lemma:
            rows += [
                Translation(lemma, part.strip())
                for part in re.sub(r"^\d+\.", "", line).split(",")
                if part.strip()
            ]
    return list(dict.fromkeys(rows))


def read_gold(path: Path) -> dict[str, set[str]]:
    gold = defaultdict(set)
    for line in path.read_text(encoding="utf-8").splitlines()[1:]:
        synset, kind, lemma = line.split("\t")[:3]
        if kind.endswith("lemma"):
            gold[lemma].add(offset_in(synset))
    return gold


def first_senses(pivot: Graph, rows: list[Translation]) -> dict[str, list[str]]:
    """Each word's synsets by the order of its translations, then nouns first, then the order of their senses."""
    ranked = defaultdict(list)
    for row in rows:
        ranked[row.lemma] += [
            synset
            for pos in row.pos or "nvar"
            for synset in pivot.senses.get((row.translation, pos), [])
        ]
    return {lemma: list(dict.fromkeys(synsets)) for lemma, synsets in ranked.items() if synsets}


def proposed(pivot: Graph, rows: list[Translation]) -> dict[str, list[str]]:
    places = defaultdict(list)
    for card in Translator(pivot, rows, languages.load("und")).cards():
        places[card.word.lemma] += card.places
    return {
        lemma: [p.target for p in sorted(found, key=lambda p: -p.confidence)]
        for lemma, found in places.items()
    }


def main(dictionary: Path, gold_file: Path, pivot_file: Path) -> None:
    rows, gold, pivot = (
        read_freedict(dictionary),
        read_gold(gold_file),
        Graph.from_records(formats.read([pivot_file])),
    )
    with_pos = [
        row._replace(pos=pos) for row in rows for pos in {s[-1] for s in gold.get(row.lemma, ())}
    ]
    for title, given in ("no parts of speech", rows), ("parts of speech given", with_pos):
        baseline = first_senses(pivot, given)
        words = [lemma for lemma in baseline if lemma in gold and zlib.crc32(lemma.encode()) % 2]
        for method, ranked in ("first sense", baseline), ("lexreview", proposed(pivot, given)):
            top = [
                sum(bool(gold[w] & set(map(offset_in, ranked.get(w, [])[:n]))) for w in words)
                for n in (1, 5)
            ]
            print(
                f"{title}, {len(words)} words, {method}: top1 {top[0] / len(words):.3f} top5 {top[1] / len(words):.3f}"
            )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
