from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from pipeline.dictionaries import Dictionary
from pipeline.progress import Progress
from wordnet_app.jobs import Result
from wordnet_app.models import Job
from wordnet_app.sources import translations


@dataclass(frozen=True)
class Params:
    # Whether the headwords are in the pivot's language. None leaves it to each file.
    from_pivot: bool | None = None


def run(job: Job, progress: Progress) -> Result:
    params = Params(**job.params)
    project = job.project
    progress(_("Reading the dictionary"))
    dictionaries = translations.read(project, job.paths, params.from_pivot, progress)
    added = translations.add_dictionaries(project, dictionaries, progress)

    summaries, notes = [], []
    for dictionary, stored in zip(dictionaries, added, strict=True):
        if stored:
            summaries.append(_summary(dictionary, stored.words))
            notes += dictionary.notes
        else:
            summaries.append(_("The project has %s already.") % dictionary.name)
    result: Result = {"message": " ".join(summaries), "notes": notes}
    if project.pivot_id:
        result["next"] = [_("Make proposals"), reverse("runs", args=[project.slug])]
    else:
        notes.append(_("A dictionary needs a pivot wordnet in its other language."))
        result["next"] = [_("Set a pivot"), reverse("pivot", args=[project.slug])]
    return result


def _summary(dictionary: Dictionary, words: int) -> str:
    first = dictionary.senses[0]
    if dictionary.from_pivot:
        summary = _("Added %(name)s (%(format)s), turned round:")
    else:
        summary = _("Added %(name)s (%(format)s):")
    senses = len(dictionary.senses)
    summary += " " + _("%(senses)s of %(words)s, beginning with %(first)s.")
    return summary % {
        "name": dictionary.name,
        "format": _(dictionary.format),
        "senses": ngettext("%s sense", "%s senses", senses) % f"{senses:,}",
        "words": ngettext("%s word", "%s words", words) % f"{words:,}",
        "first": f"{first.lemma} → {', '.join(first.translations) or first.gloss}",
    }


def discard(job: Job) -> None:
    translations.remove_unfinished(job.project)
