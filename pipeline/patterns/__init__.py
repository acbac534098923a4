"""Hyponyms and hypernyms from lexico-syntactic patterns, after Hearst (1992) and Bacha (2020)."""
