from django.urls import reverse
from django.utils.translation import gettext as _

from pipeline.progress import Progress
from pipeline.text.stored import replacing
from pipeline.vectors.files import copy_vectors, read_vectors
from wordnet_app.jobs import Result
from wordnet_app.models import Job


def run(job: Job, progress: Progress) -> Result:
    progress(_("Checking the vectors"))
    total = read_vectors(job.paths[0], wanted=()).total
    target = job.project.own_vectors
    target.parent.mkdir(parents=True, exist_ok=True)
    with replacing(target) as copy:
        copy_vectors(job.paths[0], copy)
    return {
        "message": _("The next run will use these vectors, of %s words, as further evidence.")
        % f"{total:,}",
        "next": [_("Make proposals"), reverse("runs", args=[job.project.slug])],
    }
