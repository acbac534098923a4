"""Edits of the wordnet, each checked against the wordnet as it is now.

All take the Editor of an open change, and raise InputError for a mistake. To go on after one, as a
bulk decision does, wrap the call in `editor.attempt()`.
"""

from wordnet_app.wordnet.editing.additions import add_sense, adding, new_synset
from wordnet_app.wordnet.editing.checks import AlreadyThere, clean_lemma
from wordnet_app.wordnet.editing.links import link, move, unlink
from wordnet_app.wordnet.editing.merging import merge
from wordnet_app.wordnet.editing.passages import add_example, set_gloss
from wordnet_app.wordnet.editing.synsets import delete_synset

__all__ = [
    "AlreadyThere",
    "add_example",
    "add_sense",
    "adding",
    "clean_lemma",
    "delete_synset",
    "link",
    "merge",
    "move",
    "new_synset",
    "set_gloss",
    "unlink",
]
