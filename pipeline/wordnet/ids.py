"""What WN-LMF accepts as an id: an XML name without a colon."""

import re
from collections.abc import Sequence
from itertools import filterfalse

_START = (
    "A-Z_a-z\xc0-\xd6\xd8-\xf6\xf8-\u02ff\u0370-\u037d\u037f-\u1fff\u200c\u200d\u2070-\u218f"
    "\u2c00-\u2fef\u3001-\ud7ff\uf900-\ufdcf\ufdf0-\ufffd\U00010000-\U000effff"
)
_REST = _START + "\\-.0-9\xb7\u0300-\u036f\u203f\u2040"
_ASCII_ID = re.compile(r"[A-Za-z_][\w.-]*", re.ASCII)
_ASCII_IDS = re.compile(r"(?:[A-Za-z_][A-Za-z0-9_.-]*+ )*+")


def is_valid_id(text: str) -> bool:
    # The full pattern is slow to compile, and most wordnets never need it.
    return bool(_ASCII_ID.fullmatch(text) or re.fullmatch(f"[{_START}][{_REST}]*", text))


def invalid_ids(ids: Sequence[str]) -> list[str]:
    joined = " ".join(ids) + " "  # one match for all takes a third of the time of one for each
    if joined.count(" ") == len(ids) and _ASCII_IDS.fullmatch(joined):
        return []
    return [id for id in filterfalse(_ASCII_ID.fullmatch, ids) if not is_valid_id(id)]


def valid_id(text: str) -> str:
    """The text, with each character that an id cannot have spelt out by its code."""
    if is_valid_id(text):
        return text
    text = re.sub(f"[^{_REST}]", lambda match: f"-{ord(match[0]):04x}-", text)
    return text if is_valid_id(text) else f"_{text}"
