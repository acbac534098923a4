from dataclasses import dataclass
from typing import Any

from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from pipeline.allocation import bulk_allocation
from pipeline.attach.settings import Settings
from pipeline.progress import Progress
from pipeline.proposing.run import Proposals
from wordnet_app.candidates.publishing import withdraw_unpublished
from wordnet_app.jobs import Result
from wordnet_app.models import Job
from wordnet_app.proposals import batches, kept, publishing, runs
from wordnet_app.proposals.proposing import make_proposals


@dataclass(frozen=True)
class Params:
    settings: dict[str, Any]
    words: list[list[str]] | None  # each as the fields of a Word
    batch: str = ""  # a name for the list's batch
    assignee: str = ""
    renews: bool = False  # the list is the batches' own open words, and makes no new one


def run(job: Job, progress: Progress) -> Result:
    params = Params(**job.params)
    project = job.project
    sources = runs.sources_of(project)
    run = project.runs.create(
        job=job, sources=sources, settings=params.settings, words=params.words
    )
    listed = runs.word_list(run)
    batched = batches.open_words(project) if listed is None else []
    with bulk_allocation():
        found = make_proposals(project, listed, Settings(**run.settings), progress, batched)
    batch = None
    if listed is not None and not params.renews:
        batch = batches.batch_for(run, params.batch, params.assignee)
    places = sum(len(card.places) for card in found.cards)
    run.figures = {"words": len(found.cards), "places": places, "notes": _notes(found)}
    publishing.publish(run, found.cards, progress, batch)
    kept.note_models(project, listed or batched)
    if not found.cards:
        return {"message": _("No new words were found to place."), "notes": run.figures["notes"]}
    review = reverse("review", args=[project.slug]) + (f"?batch={batch.pk}" if batch else "")
    return {
        "message": _summary(found, places),
        "notes": run.figures["notes"],
        "next": [_("Start reviewing"), review],
    }


def discard(job: Job) -> None:
    withdraw_unpublished(job)


def _summary(found: Proposals, places: int) -> str:
    """Words and unplaced synsets are counted apart, as their queues are."""
    synsets = sum(bool(card.word.synset) for card in found.cards)
    counts = {"words": len(found.cards) - synsets, "synsets": synsets, "places": places}
    if synsets:
        message = _(
            "Words to review: %(words)s. Unplaced synsets: %(synsets)s. Places: %(places)s."
        )
    else:
        message = _("Words to review: %(words)s, with %(places)s proposed places.")
    return message % {name: f"{count:,}" for name, count in counts.items()}


def _notes(found: Proposals) -> list[str]:
    notes = [note.message for note in found.notes]
    if found.known:
        known = {
            "count": len(found.known),
            "words": Truncator(", ".join(w.lemma for w in found.known)).words(200),
        }
        notes.insert(0, _("In the wordnet already (%(count)s): %(words)s") % known)
    return notes
