"""Word boundaries for the scripts that write none, from ICU's dictionaries."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

import regex

DIVIDER = "\u200b"  # ZERO WIDTH SPACE, which Khmer and Burmese writers type between words
UNSPACED = (
    r"[[\p{L}\p{M}]&&[\p{Han}\p{Hiragana}\p{Katakana}ー\u3099\u309a"
    r"\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]]"
)
RUN = regex.compile(rf"{UNSPACED}+", regex.V1)
# A quick test for the rest of the world's text.
IN_THEIR_BLOCKS = re.compile("[\u0e00-\u17ff\u3000-\U0003ffff]")
SPACE_WITHIN_RUN = regex.compile(rf"(?<={UNSPACED}) (?={UNSPACED})", regex.V1)
SAMPLED_RUNS = 300
# ICU's words in a run, on average. Text that was segmented has about one. In the Universal
# Declaration, Chinese and Thai have seven, and Khmer four.
WORDS_IN_A_SEGMENTED_RUN = 1.6
LONGEST_WORD = 30  # characters; a longer run is divided even in text that was segmented


def has_runs(text: str) -> bool:
    return not text.isascii() and bool(IN_THEIR_BLOCKS.search(text) and RUN.search(text))


def is_segmented(passages: Iterable[str]) -> bool:
    """Whether someone has divided the words already. Their judgement then stands."""
    runs = (found[0] for passage in passages for found in RUN.finditer(passage))
    sizes = [len(list(_words(run))) for run in islice(runs, SAMPLED_RUNS)]
    return sum(sizes) <= WORDS_IN_A_SEGMENTED_RUN * len(sizes)


def segment(text: str, segmented: bool = False) -> str:
    """The text with a DIVIDER around each word of an unspaced script."""

    def divided(run: regex.Match[str]) -> str:
        whole = segmented and len(run[0]) <= LONGEST_WORD
        return DIVIDER.join(["", *([run[0]] if whole else _words(run[0])), ""])

    return RUN.sub(divided, text)


def _words(run: str) -> Iterator[str]:
    from icu4py.breakers import WordBreaker

    return iter(WordBreaker(run, "und"))
