"""Which version of Princeton's WordNet the offsets in a wordnet's ids come from.

An offset is a place in one version's files, so in another it names nothing or another concept.
"""

import re
from collections.abc import Iterable

from pipeline.wordnet.records import Lexicon, Synset

# Open English WordNet began as 3.1, and kept its offsets.
OPEN_ENGLISH = re.compile(r"(?i)\bo?ewn\b|\b(open )?english wordnet\b")
PRINCETON = re.compile(r"(?i)\b(?:wordnet|p?wn|omw-en)[ _-]?(1[._]?[5-7]|2[._]?[01]|3[._]?[01])\b")
# Interlingual ids of nouns that most wordnets have, with their offsets in WordNet 3.0.
LANDMARKS = {
    "i43203": "01503061",  # bird
    "i46360": "02084071",  # dog
    "i54960": "03544360",  # house
    "i66153": "05564590",  # hand
    "i69544": "06286395",  # word
    "i76470": "07555863",  # food
    "i88964": "09917593",  # child
    "i105570": "13104059",  # tree
    "i115069": "14845743",  # water
}


def princeton_version(lexicon: Lexicon, synsets: Iterable[Synset]) -> str:
    """Such as "3.0", which is assumed where neither landmarks nor the wordnet's names tell."""
    agreements = [
        found[0] == LANDMARKS[synset.ili]
        for synset in synsets
        if synset.ili in LANDMARKS and (found := re.search(r"\d{8}", synset.id))
    ]
    if any(agreements):
        return "3.0"
    required = [requirement["ref"] for requirement in lexicon.extra.get("Requires", ())]
    for name in (lexicon.id, lexicon.extends, *required):
        if OPEN_ENGLISH.search(name):
            return "3.1"
        if found := PRINCETON.search(name):
            return f"{found[1][0]}.{found[1][-1]}"
    # In "Polish WordNet 2.1" the number is the wordnet's own.
    if found := PRINCETON.fullmatch(lexicon.label.removeprefix("Princeton ")):
        return f"{found[1][0]}.{found[1][-1]}"
    return "3.1" if agreements or OPEN_ENGLISH.fullmatch(lexicon.label) else "3.0"
