"""When two lemmas are one entry."""

import unicodedata


def spelling(lemma: str) -> str:
    """Equal for "canard_noir" and "canard noir", but not for "Turkey" and "turkey"."""
    return unicodedata.normalize("NFC", " ".join(lemma.replace("_", " ").split()))
