from django.utils.translation import gettext as _

from pipeline.progress import Progress
from wordnet_app.jobs import Result
from wordnet_app.models import Job
from wordnet_app.proposals import similar


def run(job: Job, progress: Progress) -> Result:
    return {
        "message": _("%s words have vectors under both models.")
        % f"{similar.train(job.project, progress):,}"
    }
