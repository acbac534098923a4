"""Gather what a project knows, and have the pipeline make cards of it."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from pipeline.attach.cards import Verdict, Word
from pipeline.attach.propose import Proposals, propose
from pipeline.attach.settings import Settings
from pipeline.errors import InputError
from pipeline.progress import Progress
from wordnet_app.models import Candidate, Decision, Project
from wordnet_app.services.graphs import graph_of
from wordnet_app.services.languages import language_of
from wordnet_app.services.runs import own_vectors
from wordnet_app.services.text import text_of

WORD = ("lemma", "pos", "gloss", "synset__uid")


def make_proposals(project: Project, words: Sequence[Word] | None, settings: Settings, progress: Progress) -> Proposals:
    if not project.corpora.exists():
        raise InputError(_("There is no text to learn from. Add a corpus first."))
    progress(_("Reading the wordnet and the text"))
    graph = graph_of(project.wordnet_id)
    text = text_of(project, [word.lemma for word in words or ()])
    vectors = own_vectors(project)
    return propose(
        graph,
        text,
        language_of(project),
        words,
        settings,
        project.cache_folder,
        verdicts=_verdicts(project),
        leave_out=_words(project.candidates.exclude(state__in=Candidate.OPEN)),
        junk=_words(project.candidates.filter(state=Candidate.State.JUNK)),
        vectors_file=vectors if vectors.exists() else None,
        progress=progress,
    )


def _word(lemma: str, pos: str, gloss: str, synset: str | None) -> Word:
    return Word(lemma, pos, gloss, synset or "")


def _words(candidates: QuerySet[Candidate]) -> list[Word]:
    return [_word(*row) for row in candidates.values_list(*WORD)]


def _verdicts(project: Project) -> list[Verdict]:
    """A bulk decision is left out: it would only confirm the model."""
    decisions = project.decisions.filter(in_bulk=False).exclude(target="").order_by("pk")
    word = [f"candidate__{field}" for field in WORD]
    rows = decisions.values_list("relation", "target", "verdict", "confidence", "calibrated", *word)
    return [
        Verdict(_word(*word), relation, target, verdict == Decision.Verdict.ACCEPT, confidence if calibrated else None)
        for relation, target, verdict, confidence, calibrated, *word in rows
    ]
