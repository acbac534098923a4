from django.utils.translation import gettext as _

from pipeline import sample
from pipeline.files.folders import scratch_folder
from pipeline.progress import Progress
from pipeline.wordnet.report import Report
from wordnet_app.concepts.jobs import propose_concepts
from wordnet_app.jobs import Result
from wordnet_app.models import Job
from wordnet_app.sources import translations
from wordnet_app.wordnet.pivots import set_pivot
from wordnet_app.wordnet.storing import remove_unpublished


def run(job: Job, progress: Progress) -> Result:
    """Give an empty project the sample's pivot and dictionary, and make its concept cards."""
    project = job.project
    if not project.pivot_id:
        set_pivot(project, sample.pivot(), {}, Report(), job)
    with scratch_folder() as folder:
        dictionaries = translations.read(project, [sample.write_dictionary(folder)])
    translations.add_dictionaries(project, dictionaries)
    note = _("The language and its dictionary are made up, and so are the pivot's glosses.")
    return propose_concepts.run(job, progress) | {"notes": [note]}


def discard(job: Job) -> None:
    remove_unpublished(job)
    translations.remove_unfinished(job.project)
    propose_concepts.discard(job)
