"""Corpora: readers, tokens, lemmas and the concordance."""
