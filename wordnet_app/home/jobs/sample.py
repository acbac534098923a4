from django.utils.translation import gettext as _

from pipeline import formats, sample
from pipeline.files.folders import scratch_folder
from pipeline.progress import Progress
from pipeline.wordnet.report import Report
from wordnet_app.exchange.importing import holds_words, import_records
from wordnet_app.jobs import Result
from wordnet_app.models import Job
from wordnet_app.proposals.jobs import propose
from wordnet_app.sources.corpora import add_corpus
from wordnet_app.wordnet.storing import remove_unpublished


def run(job: Job, progress: Progress) -> Result:
    """Fill a project with the sample and propose for it. Takes the params of `propose`."""
    with scratch_folder() as folder:
        wordnet, text = sample.write(folder)
        if not holds_words(job.project):
            import_records(job.project, formats.read([wordnet]), Report(), job)
        add_corpus(job.project, [text], progress=progress)
    note = _(
        "The wordnet and the text are made up. "
        "Real ones are larger, and their words are harder to place."
    )
    return propose.run(job, progress) | {"notes": [note]}


def discard(job: Job) -> None:
    remove_unpublished(job)
    propose.discard(job)
