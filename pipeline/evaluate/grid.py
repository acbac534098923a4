"""The paper's search over k, m and d."""

from collections.abc import Iterator

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach import paper
from pipeline.evaluate.holdout import WordSet
from pipeline.evaluate.measures import Metrics, mean
from pipeline.messages import gettext as _
from pipeline.progress import Progress

KS = range(1, 13)
MS = [round(0.5 + 0.05 * step, 2) for step in range(9)]
DS = [round(0.05 * step, 2) for step in range(1, 11)]


def search(words: WordSet, index: paper.NeighbourIndex, progress: Progress) -> Iterator[Metrics]:
    """Every point's metrics; its `product` is accuracy times attachment."""
    found, cosines = index.neighbours(words.rows, max(KS))
    links = paper.ancestry(index.known, found.ravel())
    reach = {d: paper.decayed(links, d, index.known) for d in DS}
    gold = [
        set(mx.in_row(words.gold["hypernym"], word).tolist()) for word in range(len(words.rows))
    ]
    for k in KS:
        progress(_("Trying the paper's settings"), k - 1, len(KS))
        for m in MS:
            votes = index.votes(found[:, :k], cosines[:, :k], m)
            for d in DS:
                best = mx.best_columns(votes @ reach[d])
                right = np.array(
                    [synset in own for synset, own in zip(best.tolist(), gold, strict=True)]
                )
                metrics = {
                    "attachment": mean(best >= 0),
                    "accuracy": mean(right[best >= 0]),
                    "product": mean(right),
                }
                yield {"k": k, "m": m, "d": d} | metrics
