"""Which words get a card: those on the user's list, or else those worth adding."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.cards import Card, Word
from pipeline.attach.lemma_probability import LemmaProbability
from pipeline.attach.resources import Resources
from pipeline.attach.taxonomy import Taxonomy
from pipeline.attach.terms import frequencies, worthy_terms
from pipeline.languages import Language
from pipeline.text.normalise import is_pointed, normalise

TOP_SHARE, TOP_SIZE = (
    0.05,
    20,
)  # a synset with this much of the wordnet below it is meant to have no hypernym


def identity(word: Word, language: Language) -> tuple[str, str, str]:
    if word.synset:
        return "", word.synset, ""
    key = normalise(word.lemma) if is_pointed(word.lemma) else language.normalise(word.lemma)
    return key, word.pos, word.sense


def choose(
    words: Sequence[Word] | None,
    taxonomies: dict[str, Taxonomy],
    resources: Resources,
    leave_out: Collection[Word],
    junk: Collection[Word],
) -> tuple[list[Card], list[Word]]:
    """Cards with no places yet, and the listed words that the wordnet has already."""
    language, most = resources.language, resources.settings.max_words
    closed = {identity(word, language) for word in (*leave_out, *junk)}
    worth = LemmaProbability(resources, taxonomies, junk)

    def still_open(cards: Iterator[Card]) -> list[Card]:
        distinct: dict[tuple[str, str, str], Card] = {}
        for card in cards:
            distinct.setdefault(identity(card.word, language), card)
        return [
            card
            for key, card in distinct.items()
            if key not in closed and (key[0], "", "") not in closed
        ]

    if words is None:
        offered = still_open(chain(worth.words(), worthy_terms(resources, worth, taxonomies["n"])))
        offered.sort(key=lambda card: -card.worth * np.log(card.frequency + 1) ** 0.5)
        orphans = still_open(
            card for taxonomy in taxonomies.values() for card in _orphans(taxonomy, resources)
        )
        return offered[:most] + sorted(orphans, key=lambda card: -card.frequency)[:most], []
    listed, known = [], []
    for word in words:
        classes = [pos for pos in word.pos or taxonomies if pos in taxonomies]
        found = [pos for pos in classes if taxonomies[pos].inventory.has(word.lemma)]
        if found and not word.synset and not word.sense:
            known.append(replace(word, pos=found[0]))
        else:
            listed.append(word if word.pos else replace(word, pos=worth.part_of_speech(word.lemma)))
    return still_open(map(Card, listed, frequencies(listed, resources))), known


def _orphans(taxonomy: Taxonomy, resources: Resources) -> Iterator[Card]:
    """Synsets that lack a hypernym, in the parts of speech that have them."""
    inventory = taxonomy.inventory
    if inventory.pos not in "nv" and taxonomy.parents.nnz < TOP_SHARE * len(inventory.ids):
        return
    nodes = [inventory.graph.synsets[synset] for synset in inventory.ids]
    synsets = [
        n
        for n, node in enumerate(nodes)
        if node.lemmas and not node.hypernyms and not node.instance_of
    ]
    below = mx.row_sizes(
        taxonomy.below(mx.from_lists([[synset] for synset in synsets], len(nodes)))
    )
    uses = resources.frequency[inventory.rows(resources.vocabulary)] @ taxonomy.divided
    worth = 0.5 + 0.5 * len(synsets) / max(
        1, len(nodes)
    )  # new words lead, unless much of the wordnet is unlinked
    for synset, size in zip(synsets, below, strict=True):
        if size < max(TOP_SIZE, TOP_SHARE * len(nodes)):
            yield Card(inventory.as_word(synset), round(float(uses[synset])), worth=worth)
