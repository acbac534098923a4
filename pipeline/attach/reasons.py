"""Why a place was proposed: the known words and glosses that spoke for it."""

from functools import cache, lru_cache

from pipeline.attach import matrices as mx
from pipeline.attach.cards import Reason
from pipeline.attach.evidence.base import Explanations, SynsetExplanations
from pipeline.attach.taxonomy import Taxonomy

HEARD = 12  # explanations of each kind
NAMED = 4  # words in a reason
MOST_REASONS = 4
OVERALL = (Reason("similar_overall"),)  # only the mean vectors spoke for it
STRONG = (
    "pattern_hypernym",
    "pattern_hyponym",
    "own_gloss",
    "ends_in",
    "similar_member",
    "similar_below",
    "in_gloss",
    "in_gloss_below",
)
ECHOES = ("similar_member", "spelled_like")
_shared = lru_cache(maxsize=2**16)(Reason)  # a large run has millions, and most are repeats


class Reasons:
    def __init__(self, known: Taxonomy) -> None:
        self.inventory = known.inventory
        self.senses = cache(lambda lemma: mx.in_row(known.senses, lemma).tolist())
        self.parents = cache(lambda synset: mx.in_row(known.parents, synset).tolist())
        self.above = cache(
            lambda s: {far for near in self.parents(s) for far in (near, *self.parents(near))}
        )

    def of(
        self, explanations: list[Explanations], word: int, targets: set[int]
    ) -> dict[int, tuple[Reason, ...]]:
        found: dict[int, dict[str, dict[str, None]]] = {target: {} for target in targets}
        for explanation in explanations:
            for column, _ in mx.ranked_row(explanation.columns, word)[:HEARD]:
                synsets, name = self._identify(explanation, column)
                for synset in synsets:
                    if explanation.at and synset in found:
                        found[synset].setdefault(explanation.at, {})[name] = None
                    for target in self.above(synset) & targets if explanation.below else ():
                        found[target].setdefault(explanation.below, {})[name] = None
        return {target: _tell(kinds) for target, kinds in found.items()}

    def _identify(self, explanation: Explanations, column: int) -> tuple[list[int], str]:
        if not isinstance(explanation, SynsetExplanations):
            return self.senses(column), self.inventory.written[column]
        lemmas = self.inventory.graph.synsets[self.inventory.ids[column]].lemmas
        return ([column], lemmas[0]) if lemmas else ([], "")


def _tell(kinds: dict[str, dict[str, None]]) -> tuple[Reason, ...]:
    """The strongest kinds first. That a word's head is spelled and used like it is no news."""
    order = sorted(kinds, key=lambda kind: STRONG.index(kind) if kind in STRONG else len(STRONG))
    heads, reasons = kinds.get("ends_in", {}), []
    for kind in order:
        words = [word for word in kinds[kind] if kind not in ECHOES or word not in heads]
        if words:
            reasons.append(_shared(kind, tuple(words[:NAMED])))
    return tuple(reasons[:MOST_REASONS]) or OVERALL
