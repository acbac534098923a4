"""The whole job on a wordnet and a text, and on many times that text.

    python benchmarks/scale.py WORDNET TEXT FOLDER [COPIES]

The larger corpus is ten copies of the text, or COPIES. In each some rare words are respelled, so
that the vocabulary grows as real text's does, and every sentence differs from its twins, which
would be left out. TEXT is UTF-8, perhaps gzipped. The data folders stay in FOLDER, for pages.py.
"""

import gzip
import os
import random
import sys
from collections import Counter
from pathlib import Path

from timing import Cost, lexreview

from pipeline import formats
from pipeline.wordnet.records import Entry

WORDS, MOST_WORDS = 10_000, 100_000  # to place: for each copy of the text, and in all
RARE = 20  # uses
NEW_SHARE = 0.4  # of a copy's rare words; it makes types grow about as the 0.65th power of tokens


def write_corpus(lines: list[str], copies: int, path: Path) -> Counter[str]:
    counts = Counter(word for line in lines for word in line.split())
    written: Counter[str] = Counter()
    with path.open("w", encoding="utf-8") as file:
        for copy in range(copies):
            chance, mark = random.Random(copy), "aeiou"[copy % 5] + "ktmnprslbd"[copy // 5 % 10]
            rare = (word for word, count in counts.items() if copy and count < RARE)
            respelled = {
                word: word[:2] + mark + word[2:] for word in rare if chance.random() < NEW_SHARE
            }
            for line in lines:
                words = [respelled.get(word, word) for word in line.split()]
                written.update(words)
                ends = (f"{copy}, {word}" if copy and word[-1] in ".!?" else word for word in words)
                print(*ends, file=file)
    return written


def whole_job(wordnet: Path, lines: list[str], copies: int, folder: Path) -> Cost:
    folder.mkdir(parents=True)
    os.environ["LEXREVIEW_DATA_DIR"] = str(folder / "data")
    counts = write_corpus(lines, copies, folder / "corpus.txt")
    known = {one.lemma.lower() for one in formats.read([wordnet]) if isinstance(one, Entry)}
    words = [
        word for word, _ in counts.most_common() if word.isalpha() and word.lower() not in known
    ]
    words = list(dict.fromkeys(map(str.lower, words)))[: min(WORDS * copies, MOST_WORDS)]
    (folder / "words.tsv").write_text("".join(f"{word}\tn\n" for word in words), encoding="utf-8")
    print(f"{counts.total():,} words of text, {len(counts):,} different; {len(words):,} to place")
    steps = {
        "import_wordnet": [wordnet],
        "add_corpus": [folder / "corpus.txt"],
        "propose": ["--words", folder / "words.tsv"],
        "export_wordnet": ["--out", folder / "export.xml"],
    }
    total = Cost()
    for command, arguments in steps.items():
        total += (step := lexreview(command, *arguments))
        print(f"  {command}: {step}", flush=True)
    return total


def main(wordnet: Path, text: Path, folder: Path, copies: int) -> None:
    opener = gzip.open if text.suffix == ".gz" else open
    with opener(text, "rt", encoding="utf-8") as file:
        lines = list(file)
    small, large = (
        whole_job(wordnet, lines, times, folder / f"times-{times}") for times in (1, copies)
    )
    print(f"{small}; then {large}: {large.seconds / small.seconds:.1f} times as long")


if __name__ == "__main__":
    wordnet, text, folder, *copies = sys.argv[1:]
    main(Path(wordnet), Path(text), Path(folder), int(copies[0]) if copies else 10)
