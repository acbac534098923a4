"""A CITATION.cff, in version 1.2.0 of the Citation File Format."""

import re
from collections.abc import Sequence
from datetime import date

from pipeline.wordnet.records import Lexicon

# As the format's schema has them.
WEB_ADDRESS = re.compile(r"https?://[!-~]+")
EMAIL = re.compile(r"\S+@\S+\.\S{2,}")
# The schema takes a licence's name only from SPDX's list. These are the ones that wordnets use.
LICENCES = [
    *("CC0-1.0", "MIT", "Apache-2.0", "ODC-By-1.0", "ODbL-1.0"),
    *(
        f"CC-{terms}-{version}"
        for terms in ("BY", "BY-SA", "BY-NC", "BY-NC-SA")
        for version in ("3.0", "4.0")
    ),
]


def citation(lexicon: Lexicon, authors: Sequence[str], released: date) -> str:
    """An author is "Family name, Given names", or the name of a group."""
    message = "If you use this wordnet, please cite it as below."
    if also := lexicon.extra.get("citation"):
        message += f" Please also cite: {also}"
    title = lexicon.label or lexicon.id
    fields = {
        "cff-version": "1.2.0",
        "message": message,
        "type": "dataset",
        "title": title,
        "version": lexicon.version,
        "date-released": released.isoformat(),
        "abstract": lexicon.extra.get("dc:description", ""),
        "url": _if_like(WEB_ADDRESS, lexicon.extra.get("url", "")),
        "license": _spdx_name(lexicon.license),
        "license-url": _if_like(WEB_ADDRESS, lexicon.license),
    }
    lines = [f"{name}: {_quoted(value)}" for name, value in fields.items() if value]
    group = lexicon.extra.get("dc:publisher") or f"The makers of {title}"
    lines += ["authors:", *dict.fromkeys(list(map(_author, authors)) or [_group(group)])]
    if email := _if_like(EMAIL, lexicon.email):
        lines += ["contact:", _group(group), f"    email: {_quoted(email)}"]
    return "\n".join(lines) + "\n"


def _author(name: str) -> str:
    parts = [part.strip() for part in name.split(",")]
    if len(parts) != 2 or not all(parts):
        return _group(name)
    return f"  - family-names: {_quoted(parts[0])}\n    given-names: {_quoted(parts[1])}"


def _group(name: str) -> str:
    return f"  - name: {_quoted(name)}"


def _if_like(pattern: re.Pattern[str], text: str) -> str:
    return text.strip() if pattern.fullmatch(text.strip()) else ""


def _spdx_name(licence: str) -> str:
    typed = "-".join(licence.lower().split())
    return next((name for name in LICENCES if name.lower() == typed), "")


def _quoted(text: str) -> str:
    """As a string of YAML."""
    characters = (
        one if one.isprintable() and one not in '"\\' else f"\\U{ord(one):08x}" for one in text
    )
    return '"' + "".join(characters).replace("\\U00000022", '\\"') + '"'
