from dataclasses import dataclass

from django.utils.translation import gettext as _

from pipeline.attach.propose import export_vectors
from pipeline.progress import Progress
from wordnet_app.jobs import Result
from wordnet_app.models import Job
from wordnet_app.proposals.runs import settings_of
from wordnet_app.sources.languages import language_of
from wordnet_app.sources.text import text_of


@dataclass(frozen=True)
class Params:
    binary: bool  # word2vec's binary form, and not its text


def run(job: Job, progress: Progress) -> Result:
    """The vectors of the latest run."""
    params = Params(**job.params)
    project = job.project
    settings = settings_of(project, **(project.run.settings if project.run else {}))
    path = job.folder / f"{project.slug}-vectors.{'bin' if params.binary else 'txt'}"
    path.parent.mkdir(parents=True, exist_ok=True)
    export_vectors(
        text_of(project), language_of(project), settings, project.cache_folder, path, progress
    )
    return {"message": _("The vectors are ready."), "download": path.name}
