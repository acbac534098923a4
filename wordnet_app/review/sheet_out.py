"""The queue as a spreadsheet, to be reviewed away from the screen."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from django.utils import timezone
from django.utils.translation import gettext as _

from pipeline.files.tables import write_table
from pipeline.progress import Progress
from wordnet_app.models import Candidate
from wordnet_app.review.cards import FIRST_PLACES, Place, places_of, subjects_of
from wordnet_app.review.naming import source_of
from wordnet_app.review.selection import Selection

WORDS_READ_AT_ONCE = 300
STEPS_OF_A_PATH = 3
# The first are for people, and the rest for the import. New ones go at the end.
HEADER = [
    *("lemma", "pos", "relation", "target", "verdict", "confidence"),
    *("target_gloss", "target_path", "why", "gloss", "corrected_lemma"),
    *("synset", "source", "exported", "example", "source_gloss", "sense", "kind", "other"),
    "operation",
]

Cells = dict[str, object]


def write_sheet(selection: Selection, most: int | None, path: Path, progress: Progress) -> int:
    """Gives the number of cards."""
    exported: Cells = {"exported": timezone.now().isoformat()}
    keys = list(selection.words().values_list("pk", flat=True)[:most])
    rows = (cells | exported for cells in _rows(selection, keys, progress))
    write_table(path, HEADER, ([row.get(column, "") for column in HEADER] for row in rows))
    return len(keys)


def _rows(selection: Selection, keys: list[int], progress: Progress) -> Iterator[Cells]:
    for start in range(0, len(keys), WORDS_READ_AT_ONCE):
        progress(_("Writing the sheet"), start, len(keys))
        some = keys[start : start + WORDS_READ_AT_ONCE]
        found = Candidate.objects.select_related("synset", "other").in_bulk(some)
        candidates = [found[key] for key in some if key in found]
        subjects = subjects_of(selection.project, candidates)
        proposals = selection.places_of(candidates)
        shown = [one for few in proposals.values() for one in few[:FIRST_PLACES]]
        places = defaultdict(list)
        for place in places_of(selection.project, shown, paths=True):
            places[place.proposal.candidate_id].append(_place_cells(place))
        for candidate in candidates:
            subject = subjects.get(candidate.pk)
            card = _card_cells(candidate) | {"source_gloss": subject.meaning if subject else ""}
            first, *others = places[candidate.pk] or [{}]
            yield card | first | {"gloss": candidate.gloss}
            yield from (card | cells for cells in others)


def _card_cells(candidate: Candidate) -> Cells:
    return {
        "lemma": candidate.lemma,
        "pos": candidate.pos,
        "sense": candidate.sense,
        "kind": candidate.kind,
        "source": source_of(candidate),
        "other": candidate.other.uid if candidate.other else "",
    }


def _place_cells(place: Place) -> Cells:
    proposal, synset = place.proposal, place.synset
    nearest = reversed(synset.path[-STEPS_OF_A_PATH:]) if synset else []
    return {
        "operation": proposal.operation,
        "relation": proposal.relation,
        "synset": proposal.target,
        "target": place.label,
        "confidence": round(proposal.confidence, 2) if proposal.calibrated else "",
        "target_gloss": synset.meaning if synset else "",
        "target_path": " < ".join(step.name for step in nearest),
        "why": "; ".join(map(str, place.reasons)),
    }
