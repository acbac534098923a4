"""When two spellings are one word."""

import unicodedata

import regex

# Between letters these are all the same letter or sign. NFKC would turn U+00B4 into a space, so they go first.
INNER_APOSTROPHE = regex.compile(r"(?<=[\p{L}\p{M}])[’ʼ‘ʻ`´](?=\p{L})")
ACCENT = regex.compile(
    r"[\u0300-\u036f]"
)  # not every mark: the vowel signs of हिन्दी are no accents


def normalise(text: str) -> str:
    """The form in which corpus, lemmas and vectors meet: "Canard_noir" is "canard noir"."""
    if not text.isascii() or "`" in text:
        text = unicodedata.normalize("NFKC", INNER_APOSTROPHE.sub("'", text))
    return " ".join(text.replace("_", " ").lower().split())


def search_key(text: str) -> str:
    """The normal form less its accents, so that "senor" finds "señor"."""
    text = normalise(text)
    return text if text.isascii() else ACCENT.sub("", unicodedata.normalize("NFD", text.casefold()))
