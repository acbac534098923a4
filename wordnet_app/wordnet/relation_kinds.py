"""The kinds of relation that a form or a card offers."""

from collections.abc import Mapping

from wordnet_app.models import Wordnet
from wordnet_app.templatetags.words import RELATIONS


def usual_and_other(table: Mapping[str, str], wordnet: Wordnet) -> tuple[list[str], list[str]]:
    """Only those that the wordnet's version of WN-LMF can export. `table` has each one's first."""
    version = wordnet.lexicon.lmf_version
    allowed = {kind for kind, since in table.items() if since <= version}
    usual = [kind for kind in RELATIONS if kind in allowed]
    return usual, sorted(allowed.difference(usual))
