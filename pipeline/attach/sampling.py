"""Which of the wordnet's own words train the ranker: those that are like the ones people add.

New words are mostly rare, often phrases, and nearly always leaves that need a synset of their own.
A wordnet's commonest words are none of these.
"""

from dataclasses import astuple, dataclass

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.context import FeatureContext
from pipeline.attach.folds import Task
from pipeline.attach.taxonomy import Taxonomy

# A fold never hides more than one item in this many, nor more than LARGEST_FOLD of one kind.
FOLDS, LARGEST_FOLD = 8, 1800
# A small wordnet is divided into folds this many times.
REPEATS = 3
FEWEST_ITEMS = 60
# How likely a word that the text lacks is to be chosen, a new leaf being 1. Names are seldom added.
OTHER_RARE_CHANCE, NAME_CHANCE = 0.07, 0.15
# A newly coined word means what its parts say more often than the ones that were entered first.
TRANSPARENT_CHANCE = 3
# A wordnet's rare words are crowded in families that were entered wholesale, and are easy to place.
# New ones are spread everywhere, so in calibration a word with more sisters than this counts less.
USUAL_SISTERS = 4
# People's glosses are looser than the wordnet's own, which were written with the hypernym in view.
LOOSE_GLOSSES = 0.35
# The weight in the loss of a word that has something below it.
INNER_WEIGHT = 0.5
# If the text has nearly every word, this share of a fold comes again, as if the text lacked it.
UNSEEN_SHARE = 1 / 6


@dataclass(frozen=True)
class Budget:
    """How many examples to make."""

    used: int  # of words that the text has
    rare: int  # of the others
    glossed: int  # of either, with their gloss


# A model is mostly trained on the kind of word that a run mostly asks about.
COMMON_WORDS, RARE_WORDS = Budget(5400, 1200, 700), Budget(1200, 5400, 3000)
# Other parts of speech have fewer words, and get this share of a budget.
OTHER_CLASSES_SHARE = 0.25
SYNSET_EXAMPLES = 2500


@dataclass
class Sample:
    """The items that one fold hides, and how each is then shown. An item may come twice."""

    items: np.ndarray
    unseen: np.ndarray  # as if the text lacked it
    glosses: list[str]  # "" where it is shown without one
    weights: np.ndarray
    calibration_weights: np.ndarray


def training_items(task: Task, taxonomy: Taxonomy) -> np.ndarray:
    """The items whose place is known."""
    linked = mx.row_sizes(taxonomy.parents) > 0
    if task is Task.SYNSET:
        return np.flatnonzero(linked & (mx.row_sizes(taxonomy.members) > 0))
    # A word that nobody has placed would teach that its true hypernym is wrong.
    placed = taxonomy.senses @ linked > 0
    return np.flatnonzero(placed if placed.sum() >= FEWEST_ITEMS else taxonomy.present)


def is_leaf(taxonomy: Taxonomy) -> np.ndarray:
    """(lemmas,): whether none of its senses has anything below it."""
    return taxonomy.senses @ mx.row_sizes(taxonomy.children) == 0


def is_alone(taxonomy: Taxonomy) -> np.ndarray:
    """(lemmas,): whether it has one sense and no synonym, so that its synset would go with it."""
    return taxonomy.senses @ mx.row_sizes(taxonomy.members) == 1


def is_transparent(taxonomy: Taxonomy, context: FeatureContext) -> np.ndarray:
    """(lemmas,): whether it is a kind of its own head, as a rain gauge is and a sea lily is not."""
    numbers = context.inventory.lemma_numbers
    heads = np.array([numbers.get((head, False), -1) for head in context.structure.heads], int)
    above = taxonomy.senses @ taxonomy.parents @ taxonomy.members
    return (heads >= 0) & mx.holds(above, np.arange(len(heads)), heads)


def samples(
    task: Task, budget: Budget, taxonomy: Taxonomy, context: FeatureContext
) -> list[Sample]:
    random = np.random.default_rng(context.resources.settings.seed)
    items = training_items(task, taxonomy)
    if task is Task.WORD:
        return _word_samples(items, budget, taxonomy, context, random)
    count = _fold_count(SYNSET_EXAMPLES, _fold_size(items))
    found = []
    for fold in _deal(items, np.ones(len(items)), _fold_size(items), count, random):
        glosses = [context.inventory.glosses[synset] for synset in fold]
        found.append(
            Sample(fold, np.zeros(len(fold), bool), glosses, *np.ones((2, len(fold)), np.float32))
        )
    return found


def _word_samples(
    items: np.ndarray,
    budget: Budget,
    taxonomy: Taxonomy,
    context: FeatureContext,
    random: np.random.Generator,
) -> list[Sample]:
    if context.inventory.pos != "n":
        budget = Budget(*(int(OTHER_CLASSES_SHARE * size) for size in astuple(budget)))
    leaf, alone = is_leaf(taxonomy), is_alone(taxonomy)
    chance = np.where(context.used | (leaf & alone), 1, OTHER_RARE_CHANCE)
    chance *= np.where(context.inventory.is_name, NAME_CHANCE, 1)
    favour = np.where(~context.used & is_transparent(taxonomy, context), TRANSPARENT_CHANCE, 1)
    chance *= favour
    sisters = taxonomy.divided @ (mx.shares(taxonomy.parents) @ mx.row_sizes(taxonomy.children))
    crowding = np.maximum(sisters / USUAL_SISTERS, 1) ** 0.5
    typicality = 1 / (favour * np.where(context.used, 1, crowding))
    used, rare = items[context.used[items]], items[~context.used[items]]
    count, used_size, rare_size = _layout(budget, used, rare)
    # A synonym's gloss would be that of the synset to join, which gives the answer away.
    has_own_gloss = alone & (taxonomy.senses @ context.glosses.sizes > 0)
    found, glosses_left = [], budget.glossed
    for common, uncommon in zip(
        _deal(used, chance[used], used_size, count, random),
        _deal(rare, chance[rare], rare_size, count, random),
        strict=True,
    ):
        bare = np.concatenate([common, uncommon])
        # As few folds as possible have glosses, for each must learn to read them.
        glossed = random.permutation(bare[has_own_gloss[bare]])[:glosses_left]
        glosses_left -= len(glossed)
        lacking = max(0, int(UNSEEN_SHARE * len(bare)) - len(uncommon))
        as_if_rare = common[leaf[common] & alone[common]][:lacking]
        fold = np.concatenate([as_if_rare, bare, glossed])
        unseen = np.arange(len(fold)) < len(as_if_rare)
        weights = np.where(leaf[fold], 1, INNER_WEIGHT).astype(np.float32)
        glosses = [""] * (len(fold) - len(glossed))
        glosses += [_gloss(lemma, taxonomy, random) for lemma in glossed]
        found.append(Sample(fold, unseen, glosses, weights, typicality[fold]))
    return found


def _gloss(lemma: int, taxonomy: Taxonomy, random: np.random.Generator) -> str:
    """That of its one synset. Sometimes a word from higher up replaces the hypernym in it."""
    inventory = taxonomy.inventory
    synset = mx.in_row(taxonomy.senses, lemma)[0]
    gloss = inventory.glosses[synset]
    if random.random() > LOOSE_GLOSSES:
        return gloss
    for parent in mx.in_row(taxonomy.parents, synset):
        looser = [
            inventory.written[member]
            for above in mx.in_row(taxonomy.parents, parent)
            for member in mx.in_row(taxonomy.members, above)
        ]
        names = [inventory.written[member] for member in mx.in_row(taxonomy.members, parent)]
        for name in sorted(names, key=len, reverse=True):
            if looser and f" {name} " in f" {gloss} ":
                return f" {gloss} ".replace(f" {name} ", f" {random.choice(looser)} ", 1).strip()
    return gloss


def _layout(budget: Budget, used: np.ndarray, rare: np.ndarray) -> tuple[int, int, int]:
    """How many folds, and how many used and rare words in each. One kind makes up for the other."""
    total = budget.used + budget.rare
    most_used, most_rare = _fold_size(used), _fold_size(rare)
    main_kind = max((budget.used, most_used), (budget.rare, most_rare))
    count = max(_fold_count(total, most_used + most_rare), min(FOLDS, _fold_count(*main_kind)))
    used_size = min(most_used, max(budget.used // count, total // count - most_rare))
    return count, used_size, min(most_rare, total // count - used_size)


def _fold_size(items: np.ndarray) -> int:
    return min(len(items) // FOLDS, LARGEST_FOLD)


def _fold_count(examples: int, fold_size: int) -> int:
    return min(FOLDS * REPEATS, -(-examples // max(1, fold_size)))


def _deal(
    items: np.ndarray, chances: np.ndarray, size: int, count: int, random: np.random.Generator
) -> list[np.ndarray]:
    """`count` folds of `size` items, drawn by `chances`. None comes twice in FOLDS folds."""
    folds: list[np.ndarray] = []
    while len(folds) < count:
        wanted = min(FOLDS, count - len(folds))
        order = np.argsort(random.exponential(size=len(items)) / chances)
        folds += np.split(random.permutation(items[order[: wanted * size]]), wanted)
    return folds
