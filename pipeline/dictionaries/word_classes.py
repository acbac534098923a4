"""The word classes that dictionaries name, as a wordnet's four parts of speech."""

import re
from functools import lru_cache

NAMES = {
    "n": "n noun nouns nn propn pn np nprop name subst substantiv substantive sb nom nomen nomina "
    "sustantivo substantivo nm nf",
    "v": "v verb verbs vb vt vi vtr vitr vintr vr vrefl vst verbe verbo verba",
    "a": "adj adjective adjectives adjektiv adjectiv adjectif adjetivo adjektiva jj satellite "
    "adjectivesatellite",
    "r": "adv adverb adverbs rb adverbe adverbio adverbia",
}
PARTS_OF_SPEECH = {name: pos for pos, names in NAMES.items() for name in names.split()}
# These count only by themselves: "v.a" is no adjective. A gender stands for a noun.
LETTERS = {"a": "a", "s": "a", "r": "r", "m": "n", "f": "n"}
# A "verb suffix" is no verb.
GRAMMATICAL = {
    *("affix", "prefix", "suffix", "pref", "suf", "suff", "pfx", "sfx", "clitic", "particle"),
    *("aux", "auxiliary", "marker", "classifier", "pro", "pron", "pronoun"),
}
UNSTATED = {
    *("", "na", "n a", "none", "unknown"),
    *("phrase", "phr", "idiom", "expr", "expression", "phraseologicalunit"),
}


@lru_cache(maxsize=1024)
def part_of_speech(word_class: str) -> str | None:
    """n for "Noun" or "n.rel", "" where none is stated, and None for a class such as "dem"."""
    words = re.findall(r"[^\W\d_]+", word_class.casefold())
    whole = " ".join(words)
    if whole in UNSTATED:
        return ""
    if whole in LETTERS:
        return LETTERS[whole]
    named = {PARTS_OF_SPEECH[word] for word in words if word in PARTS_OF_SPEECH}
    if not named or GRAMMATICAL.intersection(words):
        return None
    return named.pop() if len(named) == 1 else ""
