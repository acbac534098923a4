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
    senses_of: dict[tuple[str, str], int] = defaultdict(int)
    extended = {entry.id for entry in wordnet.entries if entry.external}
    bases = {
        entry.id: entry for entry in wordnet.entries if entry.id in extended and not entry.external
    }
    for entry in wordnet.entries:
        if entry.external:
            base = bases.get(entry.id)
            word = (base.lemma, word_class(base.pos)) if base else (entry.id, "u")
            senses_of[word] += sum(not sense.external for sense in entry.senses)
        else:
            senses_of[entry.lemma, word_class(entry.pos)] += len(entry.senses)
    alike = Counter([(pos, senses) for (_, pos), senses in senses_of.items()])
    for (pos, senses), lemmas in alike.items():
        table[pos].lemmas += lemmas
        table[pos].senses += lemmas * senses
        table[pos].monosemous += lemmas * (senses == 1)
        table[pos].polysemous += lemmas * (senses > 1)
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
