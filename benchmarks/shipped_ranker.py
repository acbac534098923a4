"""Train the weights that every project's ranker starts from. Run it when the evidence changes.

    python benchmarks/shipped_ranker.py CASE... [--out FILE]

Of each CASE, a folder as in quality.py, only wordnet.xml.gz and corpus.txt.gz are read.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from trials import Case

from pipeline.attach import model, network, shipped, training
from pipeline.attach.folds import OUTPUTS, Example, Task
from pipeline.attach.sampling import Budget
from pipeline.attach.settings import Settings
from pipeline.progress import silent
from pipeline.proposing.inputs import Inputs
from pipeline.proposing.models import Models
from pipeline.vectors import cache

BUDGETS = Budget(used=10_000, rare=2000, glossed=1000), Budget(used=2000, rare=7000, glossed=4000)
EPOCHS, LEARNING_RATE = 5, 0.007


def examples_of(path: Path, work: Path) -> Iterator[Example]:
    case = Case([path / "wordnet.xml.gz"], [path / "corpus.txt.gz"], work)
    models = Models(Inputs(case.graph, case.text, case.language, Settings(), work))
    attacher = models.attacher("n", [])
    attacher.resources.embeddings.wait()
    for budget in BUDGETS:
        yield from model.standardised(attacher.ranker.examples(Task.WORD, budget, silent))[1]


def as_step(example: Example, names: list[str]) -> training.Step:
    """With a column for each of `names`. A language that has no patterns lacks some."""
    columns = [example.names.index(name) if name in example.names else -1 for name in names]
    features = np.pad(example.features, ((0, 0), (0, 0), (0, 1))).take(columns, axis=2)
    batch = network.Batch(features, example.mask, example.links, example.glossed)
    return training.Step(batch, example.answers, example.weights)


def save_trained(examples: list[Example], out: Path) -> None:
    names = list(dict.fromkeys(name for example in examples for name in example.names))
    steps = [as_step(example, names) for example in examples]
    random = np.random.default_rng(0)
    start = network.initial(len(names), len(OUTPUTS), random)
    weights = training.adamw(start, steps, EPOCHS, LEARNING_RATE, training.WEIGHT_DECAY, random)
    cache.save(out, weights | {"names": np.array(names)})


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("cases", type=Path, nargs="+")
    parser.add_argument("--out", type=Path, default=shipped.PATH)
    options = parser.parse_args()
    examples: list[Example] = []
    for path in options.cases:
        with TemporaryDirectory() as work:
            examples += examples_of(path, Path(work))
    save_trained(examples, options.out)


if __name__ == "__main__":
    main()
