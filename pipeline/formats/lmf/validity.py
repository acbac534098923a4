"""What a DTD objects to, but only the wordnet's keepers can mend. It is written, and reported."""

from collections import Counter

from pipeline.formats.base import Report
from pipeline.formats.lmf.schema import details_of
from pipeline.wordnet.checks import unknown_pos
from pipeline.wordnet.ids import invalid_ids
from pipeline.wordnet.index import Wordnet
from pipeline.wordnet.records import Entry, Lexicon

REFERRING_ATTRIBUTES = ("subcat", "senses", "sourceSense")


def report_objections(wordnet: Wordnet, version: str, report: Report) -> None:
    ids = [record.id for record in wordnet.records] + [sense.id for sense in wordnet.senses]
    if version < "1.4":
        ids += [lexicon.extends for lexicon in wordnet.lexicons if lexicon.extends]
    named = [sense.synset for sense in wordnet.senses if not sense.external]
    named += [member for synset in wordnet.synsets for member in synset.members]
    for record in wordnet.records:
        for _, extra in details_of(record):
            ids += [extra["id"]] if "id" in extra else []
            named += [id for name in REFERRING_ATTRIBUTES for id in extra.get(name, "").split()]
    here = set(ids)
    targets = [relation.target for meaning in wordnet.meanings for relation in meaning.relations]
    repeated = Counter(ids) - Counter(here) if len(here) < len(ids) else ()
    objections = {
        "relations that lead out of the file (“Repair the structure” removes them)": [
            target for target in targets if target not in here
        ],
        "references to ids that are not in the file": [id for id in named if id not in here],
        "ids that are used twice": list(repeated),
        "ids that XML does not allow (an import with --repair respells them)": invalid_ids(ids),
        "unknown parts of speech": [id for id, _ in unknown_pos(wordnet)],
        "lexicons without words": _without_entries(wordnet),
    }
    for cause, cases in objections.items():
        for case in cases:
            report.add(f"The file is not valid against its DTD, because of {cause}", case)


def _without_entries(wordnet: Wordnet) -> list[str]:
    records = wordnet.records
    return [
        record.id
        for record, following in zip(records, [*records[1:], None], strict=True)
        if isinstance(record, Lexicon) and not record.extends and not isinstance(following, Entry)
    ]
