"""Words that differ only at one end: "lineswoman" goes where "linesman" is.

What each swap of two endings or beginnings means is learned from the wordnet's own pairs.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.context import FeatureContext
from pipeline.attach.evidence.base import (
    Explanations,
    Gather,
    Queries,
    Signal,
    by_lemmas,
    others,
)
from pipeline.attach.taxonomy import Taxonomy

# In letters. A stem counts for less until it is as long as SURE_STEM.
LONGEST_AFFIX, SHORTEST_STEM, SURE_STEM = 7, 3, 6
LONGEST_WORD = 40
# A stem that more words have says nothing of any two of them.
LARGEST_GROUP = 30
# A swap starts as if it had joined so many unrelated pairs.
SMOOTHING = 3
# How strongly the other word nominates its synsets, and their parents.
NOMINATING = {"sister": (0.7, 0.7), "hypernym": (0.5,)}
TELLING = 0.15  # a stronger vote is named on the card
MULTIPLIER, AFFIX_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15), np.uint32(2654435761)


class Pairs(NamedTuple):
    """Of words that share a stem."""

    word: np.ndarray
    other: np.ndarray
    swap: np.ndarray  # a hash of the two affixes
    sureness: np.ndarray  # of the stem


class Cuts:
    """Each way to cut some words into a stem and an affix, as hashes, sorted by stem."""

    def __init__(self, lemmas: Sequence[str], step: int) -> None:
        """With `step` -1 the affix is the beginning."""
        joined = [lemma.replace(" ", "").replace("-", "")[::step] for lemma in lemmas]
        lengths = np.array([len(word) for word in joined], np.int32)
        letters = np.array(joined, f"U{LONGEST_WORD + 1}")[:, None].view(np.uint32)
        powers = MULTIPLIER ** np.arange(1, LONGEST_WORD + 2, dtype=np.uint64)
        word = np.flatnonzero(lengths <= LONGEST_WORD).astype(np.int32)
        stem, affix = np.einsum("wl,l->w", letters, powers)[word], np.zeros(len(word), np.uint32)
        found = []
        for size in range(LONGEST_AFFIX + 1):
            kept = lengths[word] - size >= SHORTEST_STEM
            word, stem, affix = word[kept], stem[kept], affix[kept]
            cut = lengths[word] - size
            found.append((stem, word, affix, letters[word, cut], cut.astype(np.uint8)))
            last = letters[word, cut - 1]
            stem, affix = stem - last * powers[cut - 1], (affix + last) * AFFIX_MULTIPLIER
        stems, *columns = map(np.concatenate, zip(*found, strict=True))
        order = np.argsort(stems)
        self.stem = stems[order]
        self.word, self.affix, self.initial, self.length = (column[order] for column in columns)

    def pairs(self, known: "Cuts") -> Pairs:
        """Each of these words with each of the `known` that has one of its stems."""
        first = np.searchsorted(known.stem, self.stem)
        sizes = np.searchsorted(known.stem, self.stem, "right") - first
        sizes[sizes > LARGEST_GROUP] = 0
        own, other = [], []
        cuts = np.arange(len(sizes))
        for nth in range(LARGEST_GROUP):
            cuts = cuts[sizes[cuts] > nth]
            # Two words are paired once, at the longest stem that they share.
            differing = cuts[self.initial[cuts] != known.initial[first[cuts] + nth]]
            own.append(differing)
            other.append(first[differing] + nth)
        ours, theirs = np.concatenate(own), np.concatenate(other)
        swap = self.affix[ours].astype(np.uint64) << 32 | known.affix[theirs]
        sureness = np.minimum(self.length[ours] / np.float32(SURE_STEM), 1) ** 2
        return Pairs(self.word[ours], known.word[theirs], swap, sureness)


class Side:
    """The wordnet's swaps at one end of its words."""

    def __init__(self, lemmas: Sequence[str], step: int) -> None:
        self.step, self.cuts = step, Cuts(lemmas, step)
        pairs = self.cuts.pairs(self.cuts)
        # A swap's first hit may be luck and is not counted, so one that joins one pair can go.
        swaps, number, counts = np.unique(pairs.swap, return_inverse=True, return_counts=True)
        self.swaps = swaps[counts > 1]
        self.pairs = Pairs(*(column[counts[number] > 1] for column in pairs))

    def numbers(self, pairs: Pairs) -> np.ndarray:
        """Of their swaps, with the one past the last for a swap that is not known."""
        found = np.searchsorted(self.swaps, pairs.swap)
        is_known = np.append(self.swaps, np.uint64(0))[found] == pairs.swap
        return np.where(is_known, found, len(self.swaps))

    def trust(self, known: Taxonomy) -> dict[str, np.ndarray]:
        """(swaps + 1,): how often the other word is a sister or synonym, and a hypernym."""
        word, other, _, sureness = self.pairs
        parents = known.senses @ known.parents
        families = mx.scale_columns(parents, known.is_family)
        related = {
            "sister": families[word].multiply(parents[other]).sum(axis=1) > 0,
            "hypernym": parents[word].multiply(known.senses[other]).sum(axis=1) > 0,
        }
        number, size = self.numbers(self.pairs), len(self.swaps) + 1
        both_known = known.present[word] & known.present[other]
        joined = np.bincount(number, both_known * sureness, size) + SMOOTHING
        return {
            relation: np.maximum(np.bincount(number, hits, size) - 1, 0) / joined
            for relation, hits in related.items()
        }


class Swaps:
    def __init__(self, context: FeatureContext) -> None:
        lemmas = context.inventory.lemmas
        self.sides = {"ending": Side(lemmas, 1), "beginning": Side(lemmas, -1)}

    def given(self, known: Taxonomy) -> Gather:
        trusts = {name: side.trust(known) for name, side in self.sides.items()}

        def gather(queries: Queries) -> Iterator[Signal]:
            for name, side in self.sides.items():
                pairs = Cuts(queries.lemmas, side.step).pairs(side.cuts)
                number = side.numbers(pairs)
                for relation, weights in NOMINATING.items():
                    strength = trusts[name][relation][number] * pairs.sureness
                    votes = mx.matrix(pairs.word, pairs.other, queries.own.shape, strength)
                    votes = others(votes, queries, known)
                    yield from by_lemmas(f"{relation} by another {name}", votes, known, *weights)
                    telling = mx.with_values(votes, votes.data * (votes.data > TELLING))
                    yield Explanations("spelled_like", "spelled_like", telling)

        return gather
