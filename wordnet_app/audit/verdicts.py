"""What people have made of earlier suspects."""

from django.db.models import Exists, OuterRef

from pipeline.audit.suspects import KINDS, MISSING_SENSE, WRONG_MEMBER, Judgement
from pipeline.questions import LinkSubject, SenseSubject, Subject, WordSubject
from wordnet_app.models import Candidate, Decision, Project


def settled(project: Project) -> set[tuple[str, Subject]]:
    decided = project.candidates.filter(kind__in=KINDS, state__in=Candidate.DECIDED)
    rows = decided.values_list("kind", "lemma", "pos", "synset__uid", "other__uid")
    found: set[tuple[str, Subject]] = set()
    for kind, lemma, pos, synset, other in rows:
        if kind == MISSING_SENSE:
            found.add((kind, WordSubject(lemma, pos)))
        elif kind == WRONG_MEMBER:
            found.add((kind, SenseSubject(synset, lemma)))
        else:
            # An update may have changed the ids by whose order two duplicates are named.
            found |= {(kind, LinkSubject(synset, other)), (kind, LinkSubject(other, synset))}
    return found


def judgements(project: Project) -> list[Judgement]:
    """A bulk decision is left out: it would only confirm the model."""
    own = Decision.objects.filter(candidate=OuterRef("pk"), in_bulk=False)
    cards = project.candidates.filter(Exists(own), kind__in=KINDS)
    cards = cards.exclude(state__in=Candidate.OPEN)
    was_mended = Exists(own.filter(verdict=Decision.Verdict.ACCEPT))
    return [
        Judgement(kind, detail["score"], mended)
        for kind, detail, mended in cards.values_list("kind", "detail", was_mended)
        if "score" in detail
    ]
