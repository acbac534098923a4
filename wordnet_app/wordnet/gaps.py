"""Lexical gaps: concepts for which the language has no word."""

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from wordnet_app.history.changes import Editor, changing
from wordnet_app.models import Candidate, Change, Project, Proposal, Synset
from wordnet_app.models.proposal import RelationKind
from wordnet_app.wordnet import pivoting
from wordnet_app.wordnet.browsing.synsets import read_synset
from wordnet_app.wordnet.pivoting import SOURCE


def gaps_of(project: Project) -> QuerySet[Synset]:
    """Not the wordless parents that a review made, which may yet get a word."""
    wordless = Synset.objects.of(project.wordnet_id).filter(extra__lexicalized__iexact="false")
    return wordless.exclude(pk__in=wordless.filter(**{"extra__dc:source": SOURCE}))


def mark_gap(project: Project, user: User | None, concept: Synset) -> Change:
    shown = read_synset(concept.pk)
    with changing(project, user, "synset:gap") as editor:
        make_gap(editor, concept)
        editor.describe(_("Marked “%s” as having no word") % shown.label, *shown.lemmas)
    return editor.change


def make_gap(editor: Editor, concept: Synset) -> Synset:
    """Give the wordnet the concept, with its ILI and its place, and no word."""
    own = pivoting.counterparts(editor.wordnet.pk, [concept.pk]).get(concept.pk)
    own = own or pivoting.new_gap(editor, concept)
    if own.senses.exists():
        label = read_synset(own.pk).label
        raise InputError(_("The wordnet has a word for that concept: %s.") % label)
    extra = own.extra | pivoting.UNLEXICALISED
    if extra.get("dc:source") == SOURCE:
        del extra["dc:source"]
    editor.update(own, extra=extra)
    # Without a gloss, nothing in an export would say what it is.
    if not own.gloss and concept.gloss:
        gloss = {"text": concept.gloss, "language": concept.lexicon.language}
        editor.update(own, definitions=[gloss])
    _withdraw_synonyms(editor, [own, concept])
    return own


def _withdraw_synonyms(editor: Editor, synsets: list[Synset]) -> None:
    """No word is proposed for a gap. A card that offered nothing else leaves the queue."""
    proposals = list(Proposal.objects.filter(synset__in=synsets, relation=RelationKind.SYNONYM))
    editor.delete_all(proposals)
    keys = {proposal.candidate_id for proposal in proposals}
    for word in Candidate.objects.filter(pk__in=keys, state=Candidate.State.WAITING):
        first = word.proposals.filter(run=word.run_id or 0).order_by("position").first()
        if first:
            editor.update(word, confidence=first.confidence)
        else:
            editor.update(word, run=None, position=None)
