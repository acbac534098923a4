from dataclasses import dataclass
from uuid import UUID, uuid5

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _

from pipeline.progress import Progress
from pipeline.text import store
from wordnet_app.jobs import Result
from wordnet_app.models import Corpus, Job
from wordnet_app.sources import corpora, text


@dataclass(frozen=True)
class Params:
    name: str
    column: str = ""  # or tier, or language
    sheet: str = ""


def run(job: Job, progress: Progress) -> Result:
    params = Params(**job.params)
    corpus, new = corpora.add_corpus(
        job.project, job.paths, params.name, params.column, _key(job), progress, params.sheet
    )
    if not new:
        message = _("This text is in the project already, as %s. It was not added again.")
        return {"message": message % corpus.name}
    # For the concordance. A command leaves it to the run, which knows its word list.
    if not job.by_command:
        progress(_("Finding base forms"))
        text.text_of(job.project)
    notes = corpus.details["problems"]
    if job.by_command:  # the page shows this beside the corpus
        notes = [*_preview(corpus), *notes]
    return {"message": _summary(corpus), "notes": notes, "corpus": corpus.pk}


def discard(job: Job) -> None:
    if not job.project.corpora.filter(key=_key(job)).exists():
        store.discard(Corpus(project=job.project, key=_key(job)).folder)


def _key(job: Job) -> UUID:
    return uuid5(job.project.key, f"{job.pk} {job.created}")


def _preview(corpus: Corpus) -> list[str]:
    details = corpus.details
    reading = ", ".join([*details["formats"], *details["taken"], *details["encodings"]])
    return [
        _("Read as: %s.") % reading,
        _("It begins: %s") % details["examples"][0],
        _("Commonest words: %s") % " ".join(details["commonest"][:10]),
    ]


def _summary(corpus: Corpus) -> str:
    counts = {key: intcomma(corpus.details[key]) for key in ("sentences", "repeated", "files")}
    counts |= {
        "name": corpus.name,
        "tokens": intcomma(corpus.tokens),
        "types": intcomma(corpus.types),
    }
    sentences = [
        _("Added %(name)s: %(tokens)s tokens, %(types)s types, %(sentences)s sentences.") % counts
    ]
    if corpus.details["files"] > 1:
        sentences.append(_("Files read: %(files)s.") % counts)
    if corpus.details["repeated"]:
        sentences.append(_("Repeated sentences left out: %(repeated)s.") % counts)
    if corpus.details["problems"]:
        sentences.append(
            _("Files that could not be read: %s.") % intcomma(len(corpus.details["problems"]))
        )
    return " ".join(sentences)
