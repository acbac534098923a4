"""The weights that a project's networks start from, learned on the wordnets of three languages.

They know what each kind of evidence is usually worth, so a project needs fewer examples.
benchmarks/shipped_ranker.py makes them.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from pipeline.vectors import cache
from pipeline.vectors.cache import Arrays

PATH = Path(__file__).with_name("shipped.npz")
BY_FEATURE = ("input", "best")


def starting_weights(names: Sequence[str]) -> Arrays:
    """For these features. One that the shipped weights lack, as an encoder's, starts at zero."""
    weights = cache.load(PATH)
    known = {name: row for row, name in enumerate(weights.pop("names").tolist())}
    rows = [known.get(name, -1) for name in names]
    for layer in BY_FEATURE:
        weights[layer] = np.pad(weights[layer], ((0, 1), (0, 0)))[rows]
    return weights
