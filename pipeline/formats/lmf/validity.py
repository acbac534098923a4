"""What a DTD objects to, but only the wordnet's keepers can mend. It is written, and reported."""

from collections import Counter
from itertools import filterfalse, pairwise

from pipeline.formats.lmf.schema import Details
from pipeline.messages import gettext as _
from pipeline.wordnet.checks import unknown_pos
from pipeline.wordnet.ids import invalid_ids
from pipeline.wordnet.index import Wordnet
from pipeline.wordnet.records import Entry, Lexicon

REFERRING_ATTRIBUTES = ("subcat", "senses", "sourceSense")


def objections(wordnet: Wordnet, details: Details, version: str) -> dict[str, list[str]]:
    """Each cause, with the ids concerned."""
    ids = [record.id for record in wordnet.records] + [sense.id for sense in wordnet.senses]
    if version < "1.4":
        ids += [lexicon.extends for lexicon in wordnet.lexicons if lexicon.extends]
    named = [sense.synset for sense in wordnet.senses if not sense.external]
    named += [member for synset in wordnet.synsets for member in synset.members]
    for _element, extra in details:
        if "id" in extra:
            ids.append(extra["id"])
        for attribute in REFERRING_ATTRIBUTES:
            named += extra.get(attribute, "").split()
    targets = [relation.target for meaning in wordnet.meanings for relation in meaning.relations]
    here = set(ids)
    outside = list(filterfalse(here.__contains__, targets))
    unknown = list(filterfalse(here.__contains__, named))
    repeated = list(Counter(ids) - Counter(here)) if len(here) < len(ids) else []
    found = {
        _("relations that lead out of the file (“Repair the structure” removes them)"): outside,
        _("references to ids that are not in the file"): unknown,
        _("ids that are used twice"): repeated,
        _("ids that XML does not allow (an import with --repair respells them)"): invalid_ids(ids),
        _("unknown parts of speech"): [id for id, _ in unknown_pos(wordnet)],
        _("lexicons without words"): _without_entries(wordnet),
    }
    return {cause: cases for cause, cases in found.items() if cases}


def _without_entries(wordnet: Wordnet) -> list[str]:
    lexicons = [lexicon for lexicon in wordnet.lexicons if not lexicon.extends]
    filled = {
        record.id
        for record, following in pairwise(wordnet.records)
        if type(record) is Lexicon and isinstance(following, Entry)
    }
    return [lexicon.id for lexicon in lexicons if lexicon.id not in filled]
