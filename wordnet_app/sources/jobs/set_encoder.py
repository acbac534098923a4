from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from pipeline.progress import Progress
from wordnet_app.jobs import Result
from wordnet_app.models import Job
from wordnet_app.sources.encoders import set_encoder


@dataclass(frozen=True)
class Params:
    model: str  # a name on Hugging Face, a folder, or "none"


def run(job: Job, progress: Progress) -> Result:
    params, project = Params(**job.params), job.project
    set_encoder(project, params.model, progress)
    message = _("The project has no encoder now.")
    if project.encoder:
        message = _("The next run will use %s. It encodes the words once, which takes minutes.")
        message %= project.encoder
    return {"message": message, "next": [_("Make proposals"), reverse("runs", args=[project.slug])]}
