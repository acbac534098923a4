"""Whether a capital marks a name, or only a noun."""

from collections.abc import Collection

# Of a wordnet's nouns. German has a capital in nearly all, and Princeton's in about a third.
CAPITALISED_SHARE = 0.8


def capitalises_nouns(lemmas: Collection[str]) -> bool:
    """Whether a wordnet with these nouns writes every noun with a capital, as German does."""
    capitalised = sum(lemma != lemma.lower() for lemma in lemmas)
    return capitalised > CAPITALISED_SHARE * len(lemmas)
