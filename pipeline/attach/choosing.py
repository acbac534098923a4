"""Which words get a card: those on the user's list, or else those worth adding."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.cards import Card, Word
from pipeline.attach.material import Material
from pipeline.attach.taxonomy import Taxonomy
from pipeline.attach.terms import frequencies, worthy_terms
from pipeline.attach.worth import Worth
from pipeline.languages import Language

TOP_SHARE, TOP_SIZE = (
    0.05,
    20,
)  # a synset with this much of the wordnet below it is meant to have no hypernym


def identity(word: Word, language: Language) -> tuple[str, str]:
    return ("", word.synset) if word.synset else (language.normalise(word.lemma), word.pos)


def choose(
    words: Sequence[Word] | None,
    taxonomies: dict[str, Taxonomy],
    material: Material,
    leave_out: Collection[Word],
    junk: Collection[Word],
) -> tuple[list[Card], list[Word]]:
    """Cards with no places yet, and the listed words that the wordnet has already."""
    language, most = material.language, material.settings.max_words
    closed = {identity(word, language) for word in (*leave_out, *junk)}
    worth = Worth(material, taxonomies, junk)

    def still_open(cards: Iterator[Card]) -> list[Card]:
        distinct: dict[tuple[str, str], Card] = {}
        for card in cards:
            distinct.setdefault(identity(card.word, language), card)
        return [
            card
            for key, card in distinct.items()
            if key not in closed and (key[0], "") not in closed
        ]

    if words is None:
        offered = still_open(chain(worth.words(), worthy_terms(material, worth, taxonomies["n"])))
        offered.sort(key=lambda card: -card.worth * np.log(card.frequency + 1) ** 0.5)
        orphans = still_open(
            card for taxonomy in taxonomies.values() for card in _orphans(taxonomy, material)
        )
        return offered[:most] + sorted(orphans, key=lambda card: -card.frequency)[:most], []
    listed, known = [], []
    for word in words:
        classes = [pos for pos in word.pos or taxonomies if pos in taxonomies]
        found = [pos for pos in classes if taxonomies[pos].lexicon.find(word.lemma) is not None]
        if found and not word.synset:
            known.append(replace(word, pos=found[0]))
        else:
            listed.append(word if word.pos else replace(word, pos=worth.part_of_speech(word.lemma)))
    return still_open(map(Card, listed, frequencies(listed, material))), known


def _orphans(taxonomy: Taxonomy, material: Material) -> Iterator[Card]:
    """Synsets that lack a hypernym, in the parts of speech that have them."""
    lexicon = taxonomy.lexicon
    if lexicon.pos not in "nv" and taxonomy.parents.nnz < TOP_SHARE * len(lexicon.ids):
        return
    nodes = [lexicon.graph.synsets[synset] for synset in lexicon.ids]
    synsets = [
        n
        for n, node in enumerate(nodes)
        if node.lemmas and not node.hypernyms and not node.instance_of
    ]
    below = mx.row_sizes(
        taxonomy.below(mx.from_lists([[synset] for synset in synsets], len(nodes)))
    )
    uses = material.frequency[lexicon.rows(material.vocabulary)] @ taxonomy.divided
    worth = 0.5 + 0.5 * len(synsets) / max(
        1, len(nodes)
    )  # new words lead, unless much of the wordnet is unlinked
    for synset, size in zip(synsets, below, strict=True):
        if size < max(TOP_SIZE, TOP_SHARE * len(nodes)):
            yield Card(lexicon.as_word(synset), round(float(uses[synset])), worth=worth)
