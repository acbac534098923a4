"""Gather what a project knows, for the pipeline to make proposals from."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from pipeline.attach.cards import Note, Verdict, Word
from pipeline.attach.choosing import identity
from pipeline.attach.settings import Settings
from pipeline.concepts.ranker import Translating
from pipeline.progress import Progress
from pipeline.proposing.inputs import Inputs
from pipeline.proposing.models import Models
from pipeline.proposing.run import Proposals, run
from pipeline.wordnet.borrowing import NO_ILI
from wordnet_app.models import Candidate, Decision, Project, Synset
from wordnet_app.models.proposal import UNPLACED_SYNSET, WORD
from wordnet_app.proposals.patterns import grammar_of
from wordnet_app.sources import translations
from wordnet_app.sources.encoders import encoder_of
from wordnet_app.sources.languages import language_of
from wordnet_app.sources.text import text_of
from wordnet_app.wordnet.gaps import gaps_of
from wordnet_app.wordnet.graphs import graph_of

# The kinds of card that a run makes, and the columns that are a Word's fields.
KINDS = (WORD, UNPLACED_SYNSET)
WORD_COLUMNS = ("lemma", "pos", "gloss", "synset__uid", "sense")


def make_proposals(
    project: Project,
    words: Sequence[Word] | None,
    settings: Settings,
    progress: Progress,
    also: Sequence[Word] = (),
) -> Proposals:
    """Those of `also` that get no card among the others follow them."""
    progress(_("Reading the wordnet and the text"))
    inputs = inputs_of(project, settings, [*(words or ()), *also])
    models = Models(inputs, progress)
    found = run(models, words)
    carded = {identity(card.word, inputs.language) for card in found.cards}
    if rest := [word for word in also if identity(word, inputs.language) not in carded]:
        found.cards += run(models, rest).cards
    if not project.pivot_id and translations.dictionaries_of(project).exists():
        message = _("The translations were not used: the project has no pivot wordnet.")
        found.notes.insert(0, Note("no_pivot", message))
    return found


def inputs_of(project: Project, settings: Settings, listed: Sequence[Word] = ()) -> Inputs:
    """Each of the `listed` words stays a lemma of its own in the text."""
    text = None
    if project.corpora.exists():
        text = text_of(project, [word.lemma for word in listed])
    candidates = project.candidates.filter(kind__in=KINDS)
    translating = None
    if project.pivot_id and settings.method == "ranker":
        translating = Translating(graph_of(project.pivot_id), {}, translations.senses_of(project))
    return Inputs(
        graph_of(project.wordnet_id),
        text,
        language_of(project),
        settings,
        project.cache_folder,
        grammar=grammar_of(project),
        translating=translating and _with_links(translating, project),
        encoder=encoder_of(project) if settings.method == "ranker" else None,
        vectors_file=project.own_vectors if project.own_vectors.exists() else None,
        verdicts=_verdicts(project),
        leave_out=_words(candidates.filter(state__in=Candidate.DECIDED)),
        junk=_junk(project),
    )


def after_edits(inputs: Inputs, project: Project) -> Inputs:
    """With the wordnet and the verdicts as they are now. The sources are not read again."""
    return replace(
        inputs,
        graph=graph_of(project.wordnet_id),
        translating=inputs.translating and _with_links(inputs.translating, project),
        verdicts=_verdicts(project),
    )


def _with_links(translating: Translating, project: Project) -> Translating:
    links = links_of(project)
    gaps = gaps_of(project).values_list("uid", flat=True)
    in_bulk = project.decisions.filter(in_bulk=True, verdict=Decision.Verdict.ACCEPT)
    return replace(
        translating,
        links=links,
        gaps={links[uid] for uid in gaps if uid in links},
        unchecked=_words(project.candidates.filter(pk__in=in_bulk.values("candidate"))),
        reviewed=_reviewed(project),
    )


def _reviewed(project: Project) -> list[Word]:
    """The words whose places someone has looked at. Of a junk word, nobody has."""
    one_by_one = project.decisions.filter(in_bulk=False).values("candidate")
    passed_over = Q(skipped__isnull=False) | Q(state=Candidate.State.DEFERRED)
    cards = project.candidates.filter(Q(pk__in=one_by_one) | passed_over, kind=WORD)
    return _words(cards.exclude(state=Candidate.State.JUNK).order_by("pk"))


def links_of(project: Project) -> dict[str, str]:
    """The ids of the wordnet's linked synsets, each with its concept's."""
    own = Synset.objects.of(project.wordnet_id).order_by("pk")
    concepts = Synset.objects.of(project.pivot_id or 0).exclude(ili__in=NO_ILI)
    by_ili = dict(concepts.values_list("ili", "uid"))
    links = {}
    for uid, concept, ili in own.values_list("uid", "counterpart__uid", "ili"):
        if concept := concept or by_ili.get(ili):
            links[uid] = concept
    return links


def _word(lemma: str, pos: str, gloss: str, synset: str | None, sense: str) -> Word:
    return Word(lemma, pos, gloss, synset or "", sense)


def _words(candidates: QuerySet[Candidate]) -> list[Word]:
    return [_word(*row) for row in candidates.values_list(*WORD_COLUMNS)]


def _junk(project: Project) -> dict[Word, str]:
    """Each word with the reason that it was given."""
    decisions = project.decisions.filter(
        verdict=Decision.Verdict.JUNK, candidate__state=Candidate.State.JUNK
    )
    columns = [f"candidate__{column}" for column in WORD_COLUMNS]
    rows = decisions.order_by("pk").values_list("junk", *columns)
    return {_word(*word): reason for reason, *word in rows}


def _verdicts(project: Project) -> list[Verdict]:
    """A bulk decision is left out: it would only confirm the model."""
    decisions = project.decisions.filter(in_bulk=False, candidate__kind__in=KINDS)
    columns = ["relation", "target", "verdict", "confidence", "calibrated"]
    columns += [f"candidate__{column}" for column in WORD_COLUMNS]
    rows = decisions.exclude(target="").order_by("pk").values_list(*columns)
    verdicts = []
    for relation, target, verdict, confidence, calibrated, *word in rows:
        accepted = verdict == Decision.Verdict.ACCEPT
        shown = confidence if calibrated else None
        verdicts.append(Verdict(_word(*word), relation, target, accepted, shown))
    return verdicts
