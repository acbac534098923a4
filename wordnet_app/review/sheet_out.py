"""The queue as a spreadsheet, to be reviewed away from the screen."""

from collections.abc import Iterator
from pathlib import Path

from django.utils import timezone

from pipeline.files.tables import write_table
from pipeline.progress import Progress
from wordnet_app.models import Candidate
from wordnet_app.review.cards import FIRST_PLACES, Place, places_of
from wordnet_app.review.selection import Selection

WORDS_READ_AT_ONCE = 300
FOR_PEOPLE = [
    "lemma",
    "pos",
    "relation",
    "target",
    "verdict",
    "confidence",
    "target_gloss",
    "target_path",
    "why",
]
HEADER = [*FOR_PEOPLE, "gloss", "corrected_lemma", "synset", "source", "exported"]


def write_sheet(selection: Selection, most: int | None, path: Path, progress: Progress) -> int:
    """Gives the number of words."""
    exported = timezone.now().isoformat()
    keys = list(selection.words().values_list("pk", flat=True)[:most])
    write_table(path, HEADER, ([*row, exported] for row in _rows(selection, keys, progress)))
    return len(keys)


def _rows(selection: Selection, keys: list[int], progress: Progress) -> Iterator[list[object]]:
    for start in range(0, len(keys), WORDS_READ_AT_ONCE):
        progress("Writing the sheet", start, len(keys))
        batch = keys[start : start + WORDS_READ_AT_ONCE]
        found = Candidate.objects.select_related("synset").in_bulk(batch)
        words = [found[key] for key in batch if key in found]
        proposals = {
            key: all_of_them[:FIRST_PLACES]
            for key, all_of_them in selection.places_of(words).items()
        }
        shown = places_of(
            selection.project, [one for few in proposals.values() for one in few], paths=True
        )
        places = {place.proposal.pk: place for place in shown}
        for word in words:
            offered: list[Place | None] = [places[one.pk] for one in proposals.get(word.pk, ())]
            for place in offered or [None]:
                target, source = (
                    place.proposal.target if place else "",
                    word.synset.uid if word.synset else "",
                )
                yield [word.lemma, word.pos, *_readable(place), word.gloss, "", target, source]


def _readable(place: Place | None) -> list[object]:
    if place is None:
        return [""] * 7
    proposal, synset = place.proposal, place.synset
    path = " < ".join(step.name for step in synset.path[:-4:-1]) if synset else ""
    confidence = round(proposal.confidence, 2) if proposal.calibrated else ""
    why = "; ".join(map(str, place.reasons))
    return [
        proposal.relation,
        place.label,
        "",
        confidence,
        synset.gloss if synset else "",
        path,
        why,
    ]
