"""How decisions read in the history."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from pipeline.limits import GLOSS_CHARACTERS
from wordnet_app.models import Decision, Project, Proposal
from wordnet_app.models.proposal import RELATION_LABELS, relation_label
from wordnet_app.review.choices import ACCEPT, JUNK, REJECT, SISTER, TOP, UNDECIDED, Choice
from wordnet_app.review.lookup import Lookup
from wordnet_app.review.reasons import reasons_for


def sentence(choice: Choice, target: str) -> str:
    names = {
        "word": choice.word,
        "form": choice.candidate.lemma,
        "target": target,
        "relation": _("a sister of")
        if choice.relation == SISTER
        else relation_label(choice.relation),
        "junk": Decision.Junk(choice.junk).label if choice.junk else Decision.Verdict.JUNK.label,
    }
    return _template(choice) % names


def _template(choice: Choice) -> str:
    if choice.verdict == UNDECIDED:
        return _("Drafted a gloss for “%(word)s”")
    if choice.junk == Decision.Junk.FORM:
        return _("“%(form)s” is a form of “%(word)s”")
    if choice.verdict == JUNK:
        return _("“%(word)s” is %(junk)s")
    if not choice.relation:
        return _("Nothing fits “%(word)s”")
    if choice.relation == TOP:
        return _("“%(word)s” is a top synset")
    is_a_place = choice.relation in (*RELATION_LABELS, SISTER)
    if choice.verdict == REJECT and is_a_place:
        return _("“%(word)s” is not %(relation)s “%(target)s”")
    if choice.verdict == REJECT:
        return _("“%(word)s” does not get the %(relation)s “%(target)s”")
    if is_a_place:
        return _("“%(word)s” is %(relation)s “%(target)s”")
    return _("“%(word)s” gets the %(relation)s “%(target)s”")


def in_words(project: Project, choices: Sequence[Choice]) -> str:
    """A verdict that came second, with all that was typed, to be kept as a comment."""
    lookup = Lookup(project)
    said = [sentence(choice, lookup.name(choice.target)) for choice in choices]
    lines = [_("My verdict, which came second:"), *said, choices[0].gloss, choices[0].example]
    return "\n".join(filter(None, lines))[:GLOSS_CHARACTERS]


def evidence_for(choice: Choice) -> dict[str, Any]:
    """What the card said for the place, and what was typed on it."""
    evidence: dict[str, Any] = {"gloss": choice.gloss, "example": choice.example}
    proposals = Proposal.objects.filter(
        candidate=choice.candidate, run=choice.candidate.run_id or 0
    )
    for proposal in proposals.filter(relation=choice.relation, target=choice.target)[:1]:
        evidence["confidence" if proposal.calibrated else "score"] = round(proposal.confidence, 3)
        evidence["reasons"] = [str(reason) for reason in reasons_for(proposal)]
    return {name: value for name, value in evidence.items() if value}


def counted(done: Sequence[Choice]) -> str:
    count = Counter(choice.verdict for choice in done)
    parts = {
        ACCEPT: ngettext("%s place accepted", "%s places accepted", count[ACCEPT]),
        REJECT: ngettext("%s place rejected", "%s places rejected", count[REJECT]),
        JUNK: ngettext("%s word marked as junk", "%s words marked as junk", count[JUNK]),
        UNDECIDED: ngettext("%s gloss drafted", "%s glosses drafted", count[UNDECIDED]),
    }
    return ", ".join(part % f"{count[name]:,}" for name, part in parts.items() if count[name])
