"""Auditing the wordnet: the job, its cards and its file. The kinds of card are in review/kinds."""
