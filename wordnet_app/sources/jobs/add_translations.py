from django.urls import reverse
from django.utils.translation import gettext as _

from pipeline.bootstrap.word_pairs import read_translations
from pipeline.progress import Progress
from wordnet_app.jobs import Result
from wordnet_app.models import Job
from wordnet_app.sources import translations


def run(job: Job, progress: Progress) -> Result:
    project, path = job.project, job.paths[0]
    progress("Reading the translations")
    rows = read_translations(path)
    if not (added := translations.add_list(project, path.name, rows)):
        return {"message": _("The project has these translations already.")}
    counts = {
        "rows": f"{len(rows):,}",
        "words": f"{added.words:,}",
        "first": f"{rows[0].lemma} → {rows[0].translation}",
    }
    result: Result = {
        "message": _("Added %(rows)s translations of %(words)s words, beginning with %(first)s.")
        % counts
    }
    if not project.pivot_id:
        return result | {
            "notes": [_("They need a pivot wordnet in the language that they translate into.")]
        }
    return result | {"next": [_("Make proposals"), reverse("runs", args=[project.slug])]}


def discard(job: Job) -> None:
    translations.remove_unfinished(job.project)
