from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from django.urls import reverse
from django.utils.translation import gettext as _

from pipeline.audit.run import audit
from pipeline.audit.suspects import KINDS as SUSPECT_KINDS
from pipeline.audit.suspects import Suspect, worth_cards
from pipeline.files.folders import remove_folder
from pipeline.progress import Progress
from wordnet_app.audit import cards, verdicts
from wordnet_app.audit.suspect_file import write_suspects
from wordnet_app.candidates.publishing import withdraw_unpublished
from wordnet_app.jobs import Result
from wordnet_app.models import Job
from wordnet_app.proposals.proposing import inputs_of
from wordnet_app.proposals.runs import settings_of
from wordnet_app.review.kinds import KINDS

FILE = "suspects.tsv"


@dataclass(frozen=True)
class Params:
    batch: str = ""  # its name; else the last audit's
    assignee: str = ""
    out: str = ""  # a command's path


def run(job: Job, progress: Progress) -> Result:
    params, project = Params(**job.params), job.project
    progress(_("Reading the wordnet and the text"))
    inputs = inputs_of(project, settings_of(project, method="ranker"))
    found = audit(inputs, verdicts.settled(project), verdicts.judgements(project), progress)
    job.folder.mkdir(parents=True, exist_ok=True)
    write_suspects(found.suspects, inputs.graph, job.folder / FILE)

    carded = worth_cards(found.suspects)
    batch = cards.batch_for(job, params.batch, params.assignee)
    cards.show(job, carded, batch, progress)
    if params.out:
        write_suspects(found.suspects, inputs.graph, Path(params.out))
    limits = [note.message for note in found.notes]
    result: Result = {
        "message": _("No suspect is likely enough to be worth a card."),
        "notes": [*_counts(found.suspects, carded), *limits],
        "limits": limits,
        "download": FILE,
        "batch": batch.pk,
    }
    if carded:
        said = {"count": f"{len(carded):,}", "batch": batch.name}
        result["message"] = _("Suspects to review: %(count)s, in the batch “%(batch)s”.") % said
        review = reverse("review", args=[project.slug])
        result["next"] = [_("Start reviewing"), f"{review}?kind={carded[0].kind}"]
    return result


def discard(job: Job) -> None:
    remove_folder(job.folder)
    withdraw_unpublished(job)


def _counts(suspects: list[Suspect], carded: list[Suspect]) -> list[str]:
    listed, with_cards = (Counter(one.kind for one in some) for some in (suspects, carded))
    sentence = _("%(kind)s: %(cards)s on cards, %(listed)s in the file.")
    return [
        sentence
        % {
            "kind": KINDS[kind].label,
            "cards": f"{with_cards[kind]:,}",
            "listed": f"{listed[kind]:,}",
        }
        for kind in SUSPECT_KINDS
        if listed[kind]
    ]
