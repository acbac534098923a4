"""When two spellings are one word. What these functions give is compared, and never shown."""

import re
import unicodedata

import regex

# One letter or sign, however it was typed. NFKC would turn U+00B4 into a space, so they go first.
SIGNS = str.maketrans(
    dict.fromkeys("’ʼ‘ʻ`´ꞌꞋ׳", "'") | dict.fromkeys("‐‑־", "-") | {"״": '"', "İ": "i"}
)
# NFKC takes these letters apart though nobody types them so, and i has no second dot.
RECOMPOSED = {
    "\u0e4d\u0e32": "\u0e33",
    "\u0ecd\u0eb2": "\u0eb3",
    "\u0eab\u0e99": "\u0edc",
    "\u0eab\u0ea1": "\u0edd",
    "i\u0307": "i",
}
DECOMPOSED = regex.compile("|".join(RECOMPOSED))

# Latin and Cyrillic letters that no rule here changes but for their case. Most words have no other.
is_plain = re.compile("[-0-9A-Za-zÀ-ÖØ-öø-įĴ-ľŁ-ňŊ-žƠơƯưȘ-țЀ-ҁẠ-ỹ]+").fullmatch

# What most writers of a script leave out: vowel points, tatweel, stress and joiners.
OPTIONAL_MARK = regex.compile(
    r"""
      [\p{Mn}&&[\p{scx=Hebrew}\p{scx=Arabic}\p{scx=Syriac}\p{scx=Samaritan}]--[\u0300-\u036f]]
    | [\u0640\u06e5\u06e6՛՜՞\p{Default_Ignorable_Code_Point}]
    | (?<=[аеёиоуыэюяєії])[\u0300\u0301]
    """,
    regex.VERBOSE | regex.V1,
)
FEWEST_POINTS = 2  # a lone mark is a hint to the reader, or a joiner
# Letters of the Arabic script that keyboards and writers exchange, each with the one that is kept.
VARIANT_LETTERS = dict(zip("أإآٱىیکةۀ", "ااااييكهه", strict=True))
VARIANT_LETTER = regex.compile(f"[{''.join(VARIANT_LETTERS)}]")
# Not every mark: the vowel signs of हिन्दी are no accents.
ACCENT = regex.compile(r"[\u0300-\u036f]")


def normalise(text: str) -> str:
    """One form for a written word, in any language: "Canard_noir" is "canard noir"."""
    if is_plain(text):
        return text.lower()
    if text.isascii() and "`" not in text:
        text = text.lower()
    else:
        text = unicodedata.normalize("NFKC", text.translate(SIGNS)).lower()
        text = DECOMPOSED.sub(lambda found: RECOMPOSED[found[0]], text)
    return " ".join(text.replace("_", " ").split())


def without_optional_marks(normalised: str, distinct: str = "") -> str:
    """Hebrew less its points, Arabic with one alef. The `distinct` letters and marks stay."""

    def plain(found: regex.Match[str]) -> str:
        return found[0] if found[0] in distinct else VARIANT_LETTERS.get(found[0], "")

    return VARIANT_LETTER.sub(plain, OPTIONAL_MARK.sub(plain, normalised))


def is_pointed(word: str) -> bool:
    """Whether its vowels are written, which tells it from other words with the same letters."""
    return not word.isascii() and len(OPTIONAL_MARK.findall(word)) >= FEWEST_POINTS


def search_key(text: str) -> str:
    """The loosest form, the same in every language, so that "senor" finds "señor"."""
    text = normalise(text)
    if text.isascii():
        return text
    text = without_optional_marks(text).casefold().replace("ı", "i")
    return ACCENT.sub("", unicodedata.normalize("NFD", text))
