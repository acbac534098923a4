import shutil
from pathlib import Path
from uuid import UUID, uuid5

from django.contrib.humanize.templatetags.humanize import intcomma
from django.urls import reverse
from django.utils.translation import gettext as _

from pipeline.progress import Progress
from pipeline.text import store
from pipeline.text.readers.columns import WhichColumn
from wordnet_app.jobs import Result
from wordnet_app.models import Corpus, Job
from wordnet_app.sources import corpora, text


def run(job: Job, progress: Progress) -> Result:
    project, params = job.project, job.params
    held = project.folder / "waiting-for-a-column"
    paths = job.paths or sorted(held.glob("*/*"))
    try:
        corpus, new = corpora.add_corpus(
            project, paths, params["name"], params.get("column", ""), _key(job), progress
        )
    except WhichColumn as question:
        if job.by_command:
            raise WhichColumn(
                _("%s Name it with --column.") % question.problem, question.columns
            ) from None
        if job.paths:
            _hold(job.paths, held)
        choose = [_("Choose the column"), reverse("corpora", args=[project.slug])]
        return {"message": question.problem, "columns": question.columns, "next": choose}
    if (
        new and not job.by_command
    ):  # for the concordance; a command leaves it to the run, which knows its word list
        progress(_("Finding base forms"))
        text.text_of(project)
    shutil.rmtree(held, ignore_errors=True)
    if not new:
        return {
            "message": _("This text is in the project already, as %s. It was not added again.")
            % corpus.name
        }
    return {"message": _summary(corpus), "notes": corpus.details["problems"], "corpus": corpus.pk}


def discard(job: Job) -> None:
    if not job.project.corpora.filter(key=_key(job)).exists():
        store.discard(Corpus(project=job.project, key=_key(job)).folder)


def _key(job: Job) -> UUID:
    return uuid5(job.project.key, f"{job.pk} {job.created}")


def _hold(uploads: list[Path], held: Path) -> None:
    """Uploads go when their job ends, and nobody should send a gigabyte twice to answer a question."""
    shutil.rmtree(held, ignore_errors=True)
    shutil.copytree(uploads[0].parents[1], held)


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
