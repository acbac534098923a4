"""The table with which Sand, Velldal and Øvrelid (2017) describe a wordnet."""

from collections import Counter, defaultdict
from dataclasses import astuple, dataclass

from pipeline.wordnet.graph import word_class
from pipeline.wordnet.index import Wordnet


@dataclass
class Counts:
    lemmas: int = 0
    synsets: int = 0
    senses: int = 0
    monosemous: int = 0
    polysemous: int = 0
    top_nodes: int = 0


def statistics(wordnet: Wordnet) -> dict[str, Counts]:
    """By part of speech, then "total". A lemma counts as written, once in each part of speech."""
    table: dict[str, Counts] = defaultdict(Counts)
    for pos, senses_of_lemma in _count_senses(wordnet).items():
        for senses, lemmas in Counter(senses_of_lemma.values()).items():
            table[pos].lemmas += lemmas
            table[pos].senses += lemmas * senses
            if senses == 1:
                table[pos].monosemous += lemmas
            elif senses > 1:
                table[pos].polysemous += lemmas
    own = [synset for synset in wordnet.synsets if not synset.external]
    for pos, synsets in Counter(map(wordnet.pos_of, own)).items():
        table[pos].synsets = synsets
    for synset in wordnet.top_synsets:
        table[wordnet.pos_of(synset)].top_nodes += 1
    rows = {
        pos: table[pos]
        for pos in dict.fromkeys([*"nvar", *sorted(table)])
        if any(astuple(table[pos]))
    }
    return rows | {"total": Counts(*map(sum, zip(*map(astuple, rows.values()), strict=True)))}


def _count_senses(wordnet: Wordnet) -> dict[str, dict[str, int]]:
    """By part of speech and lemma. What an extension adds to an entry counts for that entry."""
    counts: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    added: Counter[str] = Counter()
    for entry in wordnet.entries:
        if entry.external:
            added[entry.id] += sum(not sense.external for sense in entry.senses)
    for entry in wordnet.entries:
        if not entry.external:
            senses = len(entry.senses) + added.pop(entry.id, 0)
            counts[word_class(entry.pos)][entry.lemma] += senses
    for id, senses in added.items():  # their base is not here
        counts["u"][id] += senses
    return counts
