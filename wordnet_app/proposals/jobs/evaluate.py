from dataclasses import dataclass
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from pipeline.attach.settings import Settings
from pipeline.progress import Progress
from pipeline.proposing.evaluating import evaluate_all
from wordnet_app.jobs import Result
from wordnet_app.models import Job
from wordnet_app.proposals.proposing import inputs_of


@dataclass(frozen=True)
class Params:
    settings: dict[str, Any]
    grid: bool  # whether to search over the paper's k, m and d


def run(job: Job, progress: Progress) -> Result:
    """The wordnet and the queue are left as they are."""
    params, project = Params(**job.params), job.project
    progress(_("Reading the wordnet and the text"))
    inputs = inputs_of(project, Settings(**params.settings))
    return {
        "figures": evaluate_all(inputs, params.grid, progress),
        "next": [_("See the figures"), reverse("evaluation", args=[project.slug])],
    }
