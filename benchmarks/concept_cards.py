"""How often a concept card's first word is right, beside looking the concept up in the dictionary.

    lexreview propose_concepts --project P --concepts OFFSETS --out CARDS
    python benchmarks/concept_cards.py CARDS GOLD --wordnet FILE --pivot FILE --dictionary FILE

GOLD has the columns lemma and offset, for words that were taken out of the wordnet. A concept is
judged if that left it with no word. One that gets no proposal counts as a miss.
"""

import argparse
from collections import defaultdict
from pathlib import Path

from pipeline import formats
from pipeline.dictionaries import read_dictionaries
from pipeline.files.tables import read_table
from pipeline.formats.common.lexicons import lemmas_by_synset
from pipeline.text.normalise import normalise
from pipeline.wordnet.borrowing import offset_in, offset_of
from pipeline.wordnet.index import Wordnet

SURE = 0.5


def words_by_offset(path: Path) -> dict[str, list[str]]:
    wordnet = Wordnet(formats.read([path], "und"))
    lemmas = lemmas_by_synset(wordnet.entries, wordnet.synsets)
    return {offset_of(one): lemmas[one.id] for one in wordnet.synsets if lemmas.get(one.id)}


def looked_up(concepts: dict[str, list[str]], dictionary: Path) -> dict[str, list[str]]:
    """The dictionary's words for a concept's first lemma, then for its second, and so on."""
    words = defaultdict(list)
    for sense in read_dictionaries([dictionary])[0].senses:
        for translation in sense.translations:
            words[normalise(translation)].append(sense)
    found = {}
    for offset, lemmas in concepts.items():
        senses = [sense for lemma in lemmas for sense in words[normalise(lemma)]]
        fitting = [sense.lemma for sense in senses if sense.pos in ("", offset[-1])]
        found[offset] = list(dict.fromkeys(fitting))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "cards", "gold":
        parser.add_argument(name, type=Path)
    for name in "--wordnet", "--pivot", "--dictionary":
        parser.add_argument(name, type=Path, required=True)
    arguments = parser.parse_args()

    covered = words_by_offset(arguments.wordnet)
    gold = defaultdict(set)
    for row in read_table(arguments.gold, ["lemma", "offset"]):
        if row["offset"] not in covered:
            gold[row["offset"]].add(normalise(row["lemma"]))
    cards, sure = defaultdict(list), set()
    for row in read_table(arguments.cards, ["lemma", "synset", "confidence"]):
        cards[offset_in(row["synset"])].append(row["lemma"])
        if float(row["confidence"]) >= SURE:
            sure.add(offset_in(row["synset"]))
    pivot = words_by_offset(arguments.pivot)
    baseline = looked_up({offset: pivot.get(offset, []) for offset in gold}, arguments.dictionary)

    def share(ranked: dict[str, list[str]], depth: int, concepts: set[str]) -> str:
        right = [gold[one] & set(map(normalise, ranked.get(one, [])[:depth])) for one in concepts]
        return f"{sum(map(bool, right)) / max(len(concepts), 1):.2f}"

    translated = {offset for offset in gold if baseline[offset]}
    groups = {"all": set(gold), "in the dictionary": translated, "ticked": sure & gold.keys()}
    print("concepts\tcount\tfirst\tin five\tlook-up: first\tlook-up: in five")
    for name, concepts in groups.items():
        shares = [
            share(ranked, depth, concepts) for ranked in (cards, baseline) for depth in (1, 5)
        ]
        print(name, len(concepts), *shares, sep="\t")


if __name__ == "__main__":
    main()
