"""Where sentences end. Each type and each chunk gets flags once, and numpy reads them."""

from collections.abc import Collection

import numpy as np
import regex
from numpy.typing import NDArray

SPACED, MAY_END, MAY_START, CLOSES = 1, 2, 4, 8
# What typists put for a script's own stop. It ends a sentence only after a letter of that script.
STAND_INS = {
    "|": r"[\p{Deva}\p{Beng}\p{Guru}\p{Orya}\p{Gujr}]",
    "::": r"\p{Ethiopic}",
    ":": r"\p{Armenian}",
    ";": r"\p{Greek}",
}
IS_STAND_IN, TAKES_STAND_IN = 4, 8  # the first of four bits each, in the order above
IN_SCRIPT = regex.compile("|".join(f"({script})" for script in STAND_INS.values()))
STAND_IN_BITS = {stop: 1 << (IS_STAND_IN + number) for number, stop in enumerate(STAND_INS)}

# A script's own stop is never an abbreviation's, and needs no space after it. Unicode leaves
# those of Tibetan, Georgian and Thai out of Sentence_Terminal.
OWN_STOP = regex.compile(r"[\p{Sentence_Terminal}\u0f0d-\u0f12჻๚๛\u037e--.!?․﹒．]|፡፡", regex.V1)
FULL_STOP = regex.compile(r"[\p{Sentence_Terminal}…][\p{Pe}\p{Pf}\p{Pi}\"']*$")
CLOSER = regex.compile(r"[\p{Pe}\p{Pf}\"'፡]")
NEVER_FIRST = regex.compile(r"[\p{Terminal_Punctuation}\p{Pe}”]")


def flags_of_type(form: str) -> int:
    first = form[0]
    if first.isalnum():
        # Georgian letters are lower case to Unicode, but have no capital to begin a sentence.
        flags = MAY_START if first.title() == first else 0
        if not form.isascii() and (script := IN_SCRIPT.match(form[-1])):
            flags |= 1 << (TAKES_STAND_IN + (script.lastindex or 1) - 1)
        return flags
    if OWN_STOP.fullmatch(form):
        return MAY_END
    flags = STAND_IN_BITS.get(form, 0)
    if not flags and not NEVER_FIRST.match(first):
        flags |= MAY_START
    if CLOSER.fullmatch(form):
        flags |= CLOSES
    return flags


def ends_in_stop(chunk: str, forms: list[str], abbreviations: Collection[str]) -> bool:
    """Whether a chunk, which has these tokens, ends in a full stop that is no abbreviation's."""
    if not forms or chunk[-1] == "," or not (chunk[-1] == "." or FULL_STOP.search(chunk[-8:])):
        return False
    if forms[-1] != "." or len(forms) == 1:
        return not forms[-1][0].isalpha()  # "e.g." is one token
    word = forms[-2]
    is_initial = len(word) == 1 and word.isupper()
    return not is_initial and word.lower() not in abbreviations


def sentence_starts(flags: NDArray[np.uint16]) -> NDArray[np.int64]:
    """The tokens that begin a new sentence, from the flags of each token."""
    ends = flags & MAY_END > 0
    ends[1:] |= (flags[1:] >> IS_STAND_IN) & (flags[:-1] >> TAKES_STAND_IN) & 0xF > 0
    # A closing mark that touches the stop belongs to the sentence that it ends.
    closes = flags & (CLOSES | SPACED) == CLOSES
    for _ in range(2):
        ends[1:] |= closes[1:] & ends[:-1]
    starts = (flags & MAY_START > 0) & ~closes
    return np.flatnonzero(ends[:-1] & starts[1:]) + 1
