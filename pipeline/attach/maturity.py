"""A young wordnet has no place for most words, though it has one for every word that trains."""

import numpy as np

from pipeline.attach.context import FeatureContext
from pipeline.attach.taxonomy import Taxonomy

# By a rule of thumb, a wordnet with so many words, or this share of the text's, is grown.
GROWN_WORDS, GROWN_SHARE = 1000, 0.1
FEWEST_FAMILIES = 40


def maturity(context: FeatureContext) -> float:
    """From 0 to 1."""
    grown = min(GROWN_WORDS, GROWN_SHARE * len(context.resources.vocabulary))
    return min(1, len(context.inventory.graph.senses) / grown)


def is_narrow(taxonomy: Taxonomy, context: FeatureContext) -> bool:
    """Whether it is young and has few families. It would teach that every word is in one."""
    return maturity(context) < 1 and 0 < len(np.unique(taxonomy.parents.indices)) < FEWEST_FAMILIES


def held_down(logits: np.ndarray, context: FeatureContext) -> np.ndarray:
    """The logits of these probabilities times the square root of the wordnet's maturity."""
    most = maturity(context) ** 0.5
    return logits if most == 1 else np.log(most) - np.log(np.exp(-logits) + (1 - most))
