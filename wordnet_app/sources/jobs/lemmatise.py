from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _

from pipeline.progress import Progress
from wordnet_app.jobs import Result
from wordnet_app.models import Job
from wordnet_app.sources.text import text_of


def run(job: Job, progress: Progress) -> Result:
    progress(_("Finding base forms"))
    text = text_of(job.project)
    counts = {"types": intcomma(len(text.forms)), "lemmas": intcomma(len(text.lemmas))}
    return {"message": _("The text's %(types)s types are forms of %(lemmas)s lemmas.") % counts}
