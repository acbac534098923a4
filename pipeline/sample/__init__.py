"""Two made-up samples, for trying the product without files.

The first is a wordnet and a text. wordnet.txt is an outline of synsets, in which a line of +words
names words that the text uses and the wordnet lacks. The second is a Toolbox dictionary of an
invented language, with part of the same outline as its pivot.
"""

import random
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from importlib.resources import files
from itertools import product
from pathlib import Path

from pipeline import formats
from pipeline.wordnet.records import Entry, Lexicon, Record, Relation, Sense, Synset

DATA = files(__name__)
OUTLINE = (DATA / "wordnet.txt").read_text(encoding="utf-8")
SHARE_OF_SENTENCES = 0.6  # so that the words of a category are alike, and not identical


def write(folder: Path) -> tuple[Path, Path]:
    """The wordnet's file and the text's."""
    records, words = _outline(OUTLINE.splitlines())
    wordnet, text = folder / "sample.xml", folder / "made-up sentences.txt"
    formats.write(records, wordnet)
    text.write_text("\n".join(_sentences(words)), encoding="utf-8")
    return wordnet, text


def write_dictionary(folder: Path) -> Path:
    path = folder / "made-up dictionary.sfm"
    path.write_bytes((DATA / "dictionary.sfm").read_bytes())
    return path


def pivot() -> list[Record]:
    ilis = tomllib.loads((DATA / "ilis.toml").read_text(encoding="utf-8"))
    lines = [line for line in OUTLINE.splitlines() if _first_word(line) in ilis]
    records, _words = _outline(lines)
    synsets = [record for record in records if isinstance(record, Synset)]
    for line, synset in zip(lines, synsets, strict=True):
        synset.ili = ilis[_first_word(line)]
    return records


def _first_word(line: str) -> str:
    return re.split("[,:]", line.strip())[0]


def new_words() -> list[str]:
    return re.findall(r"\+(\w+)", OUTLINE)


def _outline(lines: list[str]) -> tuple[list[Record], dict[str, list[str]]]:
    """The records, and the words directly below each synset's first lemma."""
    entries: list[Entry] = []
    synsets: list[Synset] = []
    words: dict[str, list[str]] = defaultdict(list)
    # The synsets above a line, each with its first word and its indentation.
    path: list[tuple[str, Synset, int]] = []
    for line in lines:
        indent = len(line) - len(line.lstrip())
        path = [step for step in path if step[2] < indent]
        if "+" in line:
            words[path[-1][0]] += line.replace("+", "").split()
            continue
        members, gloss = line.strip().split(": ")
        lemmas = members.split(", ")
        synset = Synset(f"sample-s{len(synsets)}", "n", definitions=[{"text": gloss}])
        synsets.append(synset)
        for lemma in lemmas:
            uid = f"sample-w{len(entries)}"
            entries.append(Entry(uid, lemma, "n", [Sense(f"{uid}-1", synset.id)]))
        if path:
            name, parent, _indent = path[-1]
            synset.relations.append(Relation("hypernym", parent.id))
            parent.relations.append(Relation("hyponym", synset.id))
            words[name] += lemmas
        path.append((lemmas[0], synset, indent))
    lexicon = Lexicon("sample", "A made-up sample", "en", "nobody@example.org", "CC0-1.0")
    return [lexicon, *entries, *synsets], words


def _sentences(words: dict[str, list[str]]) -> Iterator[str]:
    data = tomllib.loads((DATA / "sentences.toml").read_text(encoding="utf-8"))
    every = [
        (opening, frame, word)
        for category, frames in data["frames"].items()
        for opening, frame, word in product(data["openings"], frames, words[category])
    ]
    chosen = random.Random(1).sample(every, int(len(every) * SHARE_OF_SENTENCES))
    for opening, frame, word in chosen:
        if word[0] in "aeiou":
            frame = f" {frame}".replace(" a {}", " an {}").lstrip()
        sentence = f"{opening} {frame.format(word)}.".lstrip()
        yield sentence[0].upper() + sentence[1:]
