from django.urls import reverse
from django.utils.translation import gettext as _

from pipeline.progress import Progress
from wordnet_app.jobs import Result
from wordnet_app.models import Job
from wordnet_app.wordnet.health import examine


def run(job: Job, progress: Progress) -> Result:
    examine(job.project, progress)
    return {
        "message": _("Checked."),
        "next": [_("See the findings"), reverse("health", args=[job.project.slug])],
    }
