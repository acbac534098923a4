from dataclasses import dataclass
from typing import Any

from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from pipeline.allocation import bulk_allocation
from pipeline.attach.settings import Settings
from pipeline.progress import Progress
from pipeline.proposing.run import Proposals
from wordnet_app.candidates.publishing import withdraw
from wordnet_app.jobs import Result
from wordnet_app.models import Job
from wordnet_app.proposals import publishing, runs
from wordnet_app.proposals.proposing import make_proposals


@dataclass(frozen=True)
class Params:
    settings: dict[str, Any]
    words: list[list[str]] | None  # each as the fields of a Word


def run(job: Job, progress: Progress) -> Result:
    params = Params(**job.params)
    project = job.project
    run = project.runs.create(job=job, sources=runs.sources_of(project), **vars(params))
    with bulk_allocation():
        found = make_proposals(project, runs.word_list(run), Settings(**run.settings), progress)
    places = sum(len(card.places) for card in found.cards)
    run.figures = {"words": len(found.cards), "places": places, "notes": _notes(found)}
    publishing.publish(run, found.cards, progress)
    counts = {"words": f"{len(found.cards):,}", "places": f"{places:,}"}
    if not found.cards:
        return {"message": _("No new words were found to place."), "notes": run.figures["notes"]}
    return {
        "message": _("Words to review: %(words)s, with %(places)s proposed places.") % counts,
        "notes": run.figures["notes"],
        "next": [_("Start reviewing"), reverse("review", args=[project.slug])],
    }


def discard(job: Job) -> None:
    for run in job.runs.filter(published=False):
        withdraw(run)


def _notes(found: Proposals) -> list[str]:
    notes = [note.message for note in found.notes]
    if found.known:
        known = {
            "count": len(found.known),
            "words": Truncator(", ".join(w.lemma for w in found.known)).words(200),
        }
        notes.insert(0, _("In the wordnet already (%(count)s): %(words)s") % known)
    return notes
