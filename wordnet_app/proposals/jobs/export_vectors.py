from django.utils.translation import gettext as _

from pipeline.attach.propose import export_vectors
from pipeline.progress import Progress
from wordnet_app.jobs import Result
from wordnet_app.models import Job
from wordnet_app.proposals.runs import settings_of
from wordnet_app.sources.languages import language_of
from wordnet_app.sources.text import text_of


def run(job: Job, progress: Progress) -> Result:
    """The vectors of the latest run, in word2vec's text form or, with the param "binary", its binary one."""
    project = job.project
    settings = settings_of(project, **(project.run.settings if project.run else {}))
    path = job.folder / f"{project.slug}-vectors.{'bin' if job.params['binary'] else 'txt'}"
    path.parent.mkdir(parents=True, exist_ok=True)
    export_vectors(
        text_of(project), language_of(project), settings, project.cache_folder, path, progress
    )
    return {"message": _("The vectors are ready."), "download": path.name}
