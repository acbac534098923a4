from django.urls import reverse
from django.utils.translation import gettext as _

from pipeline.attach.settings import Settings
from pipeline.evaluate.protocol import evaluate
from pipeline.progress import Progress
from wordnet_app.jobs import Result
from wordnet_app.models import Job
from wordnet_app.proposals.proposing import extras_of
from wordnet_app.sources.languages import language_of
from wordnet_app.sources.text import text_of
from wordnet_app.wordnet.graphs import graph_of


def run(job: Job, progress: Progress) -> Result:
    """Params: "settings", and "grid" to search over k, m and d. The wordnet and the queue are left as they are."""
    project = job.project
    progress(_("Reading the wordnet and the text"))
    text = text_of(project)
    figures = evaluate(
        graph_of(project.wordnet_id),
        text,
        language_of(project),
        Settings(**job.params["settings"]),
        project.cache_folder,
        grid=job.params["grid"],
        extras=extras_of(project, text),
        progress=progress,
    )
    return {
        "figures": figures,
        "next": [_("See the figures"), reverse("evaluation", args=[project.slug])],
    }
