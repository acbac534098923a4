"""Gather what a project knows, and have the pipeline make cards of it."""

from collections.abc import Iterator, Sequence

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from pipeline.attach.cards import Verdict, Word
from pipeline.attach.propose import Proposals, propose
from pipeline.attach.resources import Extras, Pair
from pipeline.attach.settings import Settings
from pipeline.bootstrap.merging import merge, ranker_is_active
from pipeline.errors import InputError
from pipeline.patterns.extraction import from_lists
from pipeline.progress import Progress
from pipeline.text.corpus import Text
from wordnet_app.models import Candidate, Decision, Project
from wordnet_app.proposals.cards import Bootstrap
from wordnet_app.proposals.patterns import grammar_of
from wordnet_app.sources.languages import language_of
from wordnet_app.sources.text import text_of
from wordnet_app.sources.translations import lists_of
from wordnet_app.wordnet.graphs import graph_of

WORD = ("lemma", "pos", "gloss", "synset__uid")
TINY = 100  # synsets: too few to teach the ranker which words are worth adding


def make_proposals(
    project: Project, words: Sequence[Word] | None, settings: Settings, progress: Progress
) -> Proposals:
    """The ranker's cards, with those from patterns, neighbours and translations. The paper's method stands alone."""
    translating = settings.method == "ranker" and project.pivot_id and lists_of(project).exists()
    if not project.corpora.exists() and not translating:
        raise InputError(_("There is no text to learn from. Add a corpus first."))
    progress(_("Reading the wordnet and the text"))
    graph, language = graph_of(project.wordnet_id), language_of(project)
    text = (
        text_of(project, [word.lemma for word in words or ()]) if project.corpora.exists() else None
    )
    closed = _words(project.candidates.exclude(state__in=Candidate.OPEN))
    found = Proposals()
    if text and (graph.synsets or settings.method == "paper"):
        found = propose(
            graph,
            text,
            language,
            words,
            settings,
            project.cache_folder,
            verdicts=_verdicts(project),
            leave_out=closed,
            junk=_words(project.candidates.filter(state=Candidate.State.JUNK)),
            extras=extras_of(project, text),
            progress=progress,
        )
    if settings.method == "ranker":
        wanted = None if words is None else _unknown(words, found)
        bootstrap = Bootstrap(project, graph, text, wanted, closed, settings, progress)
        extra = bootstrap.cards(ranker_is_active(found.cards))
        found.cards = merge(
            found.cards, extra, language, only_extra=words is None and len(graph.synsets) < TINY
        )
        found.notes = [
            *bootstrap.notes,
            *(note for note in found.notes if note.kind != "unplaced" or not extra),
        ]
    return found


def extras_of(project: Project, text: Text) -> Extras:
    def pairs() -> Iterator[Pair]:
        for pair in from_lists(
            text, language_of(project), grammar_of(project), project.cache_folder
        ):
            yield pair.hyponym, pair.hypernym, pair.confidence

    vectors = project.own_vectors
    return Extras(pairs(), vectors if vectors.exists() else None)


def _unknown(words: Sequence[Word], found: Proposals) -> list[Word]:
    """The listed words as the ranker took them, with its guess at a part of speech, if it ran."""
    return [card.word for card in found.cards] if found.cards or found.known else list(words)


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
        Verdict(
            _word(*word),
            relation,
            target,
            verdict == Decision.Verdict.ACCEPT,
            confidence if calibrated else None,
        )
        for relation, target, verdict, confidence, calibrated, *word in rows
    ]
