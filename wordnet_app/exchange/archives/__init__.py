"""A project whole, in one zip file that restores on either database.

manifest.json       the last migration, the project's settings, each table's columns, people's names
tables/NAME.jsonl   a row a line, in order of key
corpora/KEY/FILE    the tokenised text, if it was asked for
own-vectors         with the text: the vectors that the user gave, if any
"""
