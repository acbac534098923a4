"""How often each source of suggested relations is right, by a wordnet that states them.

    python benchmarks/entries.py WORDNET TEXT FOLDER [LANGUAGE]

Each word of one sense plays a new word. A suggestion is right if the wordnet has that relation to
that very sense or synset. The tokenised text is kept in FOLDER for the next time. The patterns
are English, and are here alone because they are mostly wrong.
"""

import random
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from pipeline import formats, languages
from pipeline.entries import glosses, relations
from pipeline.entries.cues import cues_of
from pipeline.text import concordance, store
from pipeline.text.stored import Stored
from pipeline.wordnet.graph import word_class
from pipeline.wordnet.index import Wordnet
from pipeline.wordnet.records import Sense

Verdicts = Iterator[tuple[str, bool]]  # a source's name, and whether its suggestion was right

WORDS_DEFINED = 5_000
ARTICLE = "(?:an? |the )?"
PATTERNS = [
    ("antonym", "a", r"(?:both|either|neither) (?P<word>\w+) (?:and|or|nor) (?P<other>\w+)"),
    ("antonym", "n", rf"{ARTICLE}(?P<word>\w+) is the opposite of {ARTICLE}(?P<other>\w+)"),
    ("holo_part", "n", rf"(?P<word>\w+) (?:is|are) {ARTICLE}parts? of {ARTICLE}(?P<other>\w+)"),
    ("mero_part", "n", rf"(?P<word>\w+) (?:consists|is made up) of {ARTICLE}(?P<other>\w+)"),
    ("domain_topic", "n", rf"^in (?P<other>\w+), {ARTICLE}(?P<word>\w+) (?:is|are) "),
]


class Gold:
    def __init__(self, wordnet: Wordnet) -> None:
        self.wordnet = wordnet
        self.senses: dict[tuple[str, str], list[Sense]] = defaultdict(list)
        for entry in wordnet.entries:
            self.senses[entry.lemma, word_class(entry.pos)] += entry.senses
        self.new = {word: senses[0] for word, senses in self.senses.items() if len(senses) == 1}

    def suggested(self, lemma: str, pos: str) -> Sense | None:
        senses = self.senses.get((lemma, pos), [])
        return senses[0] if 0 < len(senses) <= relations.MOST_SENSES else None

    def has(self, sense: Sense, relation: str, other: Sense) -> bool:
        links = {(sense.id, relation, other.id), (sense.synset, relation, other.synset)}
        return not links.isdisjoint(self.wordnet.distinct_links)


def by_spelling(gold: Gold, language: languages.Language) -> Verdicts:
    cues = cues_of(language.code)
    for (lemma, pos), sense in gold.new.items():
        for relative in relations.relatives_by_spelling(lemma, pos, cues):
            if other := gold.suggested(relative.lemma, relative.pos):
                yield f"{relative.relation}, by spelling", gold.has(sense, relative.relation, other)
        if pos == "a" and lemma.startswith("un") and (other := gold.suggested(lemma[2:], pos)):
            yield "antonym, of an adjective in un- (not used)", gold.has(sense, "antonym", other)


def by_label(gold: Gold) -> Verdicts:
    for sense in gold.new.values():
        for definition in gold.wordnet.synset_by_id[sense.synset].definitions[:1]:
            if topic := gold.suggested(relations.topic_in(definition["text"]), "n"):
                yield "domain_topic, by the gloss's label", gold.has(sense, "domain_topic", topic)


def by_sisters(gold: Gold) -> Verdicts:
    families = defaultdict(list)
    for child, _kind, parent in gold.wordnet.upward_links:
        families[parent].append(gold.wordnet.synset_by_id[child])
    for parent, family in families.items():
        links = [{(link.kind, link.target) for link in one.relations} for one in family]
        attributes = [{("lexfile", one.extra.get("lexfile"))} for one in family]
        of_parent = gold.wordnet.synset_by_id[parent].extra.get("lexfile")
        for at, synset in enumerate(family):
            sisters = links[:at] + links[at + 1 :]
            for link in relations.shared_by(sisters, relations.FEWEST_SISTERS):
                if link[0] in relations.SHARED_RELATIONS:
                    yield f"{link[0]}, of all its sisters", link in links[at]
            if of_parent:
                sisters = attributes[:at] + attributes[at + 1 :] or [{("lexfile", of_parent)}]
                for attribute in relations.shared_by(sisters):
                    yield "lexfile, of all its sisters", attribute in attributes[at]
                yield "lexfile, of its parent (baseline)", of_parent == synset.extra.get("lexfile")


def by_patterns(gold: Gold, folder: Path) -> Verdicts:
    corpus = Stored(folder)
    cue = re.compile("both|either|opposite|part|consists|made up|^in ")
    pairs = set()
    for number in range(len(corpus["hashes"])):
        sentence = corpus.sentence(number).lower()
        for relation, pos, pattern in PATTERNS if cue.search(sentence) else ():
            for found in re.finditer(pattern, sentence):
                pairs.add((relation, pos, found["word"], found["other"]))
    for relation, pos, word, other in sorted(pairs):
        # Any sense of either word counts, which favours the patterns.
        senses, others = gold.senses.get((word, pos), []), gold.senses.get((other, pos), [])
        if senses and others:
            is_right = any(gold.has(one, relation, two) for one in senses for two in others)
            yield f"{relation}, by patterns (not used)", is_right


def by_definitions(gold: Gold, folder: Path, language: languages.Language) -> Verdicts:
    wordnet, cues = gold.wordnet, cues_of(language.code)
    nouns = [(lemma, sense) for (lemma, pos), sense in gold.new.items() if pos == "n"]
    random.Random(0).shuffle(nouns)
    used = (noun for noun in nouns if concordance.examples([folder], noun[0], language, count=1))
    for _number, (lemma, sense) in zip(range(WORDS_DEFINED), used, strict=False):
        above = wordnet.parents.get(sense.synset, [])
        genus = [word for parent in above for word in wordnet.lemmas.get(parent, ())]
        lines = concordance.openings([folder], lemma, language)
        found = glosses.definitions(lines, cues, language, genus)
        yield "a noun of the text gets a drafted gloss", bool(found)
        synonyms = {word.lower() for word in wordnet.lemmas[sense.synset]}
        for alias in found[0].aliases if found else ():
            yield "synonym, named in a definition (known or not)", alias.lower() in synonyms
            if (alias, "n") in gold.senses:
                yield "synonym, named in a definition (a known word)", alias.lower() in synonyms


def main(wordnet: str, text: str, folder: str, tag: str = "en") -> None:
    language, corpus = languages.load(tag), Path(folder)
    gold = Gold(Wordnet(formats.read([Path(wordnet)], tag)))
    if not corpus.exists():
        store.build([Path(text)], corpus, language)
    store.open_text([corpus], language, (lemma for lemma, _pos in gold.senses))
    verdicts = Counter(by_spelling(gold, language))
    for source in by_label(gold), by_sisters(gold), by_patterns(gold, corpus):
        verdicts.update(source)
    verdicts.update(by_definitions(gold, corpus, language))
    print("| source | cases | right |\n| --- | --- | --- |")
    for name in sorted({name for name, _is_right in verdicts}):
        cases = verdicts[name, True] + verdicts[name, False]
        print(f"| {name} | {cases:,} | {verdicts[name, True] / cases:.2f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
