from collections import Counter
from collections.abc import Hashable, Sequence


def krippendorff_alpha(pairs: Sequence[tuple[Hashable, Hashable]]) -> float | None:
    """For nominal answers, two to an item. Undefined where every answer is the same."""
    counts = Counter(answer for pair in pairs for answer in pair)
    answers = 2 * len(pairs)
    observed = 2 * sum(first != second for first, second in pairs)
    by_chance = answers**2 - sum(count**2 for count in counts.values())
    return 1 - (answers - 1) * observed / by_chance if by_chance else None
