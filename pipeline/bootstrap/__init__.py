"""Proposals for a wordnet too small to learn from: pattern pairs, similar words and translations."""
