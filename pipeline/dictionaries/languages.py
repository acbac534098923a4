"""Language tags as dictionaries write them: nb, nor, nob, apy-fonipa."""

from functools import lru_cache

import langcodes

# Norwegian dictionaries are filed under the macrolanguage, which langcodes keeps apart.
MACROLANGUAGES = {"nb": "no", "nn": "no"}


@lru_cache(maxsize=4096)
def same_language(first: str, second: str) -> bool:
    one, other = _language(first), _language(second)
    if not one or not other:
        return False
    return one in (other, MACROLANGUAGES.get(other)) or other == MACROLANGUAGES.get(one)


def _language(tag: str) -> str:
    primary = tag.replace("_", "-").partition("-")[0]
    try:
        return langcodes.Language.get(primary).prefer_macrolanguage().language or ""
    except ValueError:
        return ""
