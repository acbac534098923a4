"""How decisions read in the history."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from pipeline.attach.cards import NEW
from pipeline.limits import GLOSS_CHARACTERS
from wordnet_app.history.changes import Editor
from wordnet_app.models import Decision, Project, Proposal
from wordnet_app.models.proposal import RelationKind
from wordnet_app.review.deciding.choices import ACCEPT, JUNK, REJECT, Choice
from wordnet_app.review.deciding.targets import Targets
from wordnet_app.review.reasons import reasons_for


def describe(editor: Editor, done: Sequence[Choice], targets: Targets) -> None:
    words = [word for choice in done for word in (choice.candidate.lemma, choice.word)]
    words += [choice.target.removeprefix(NEW) for choice in done if choice.target.startswith(NEW)]
    if len({choice.candidate.pk for choice in done}) > 1:
        editor.describe(_many(done), *words)
        return
    told = [choice for choice in done if choice.verdict == ACCEPT] or [done[-1]]
    names = [targets.name(choice.target) if choice.target else "" for choice in told]
    runs = [
        list(run)
        for _relation, run in groupby(zip(told, names, strict=True), lambda pair: pair[0].relation)
    ]
    sentences = [_one(run[0][0], "”, “".join(name for _choice, name in run)) for run in runs]
    editor.describe("; ".join(sentences), *words, *filter(None, names))
    editor.change.evidence |= _evidence(told[0])


def in_words(project: Project, choices: Sequence[Choice]) -> str:
    """A verdict that came second, with all that was typed, to be kept as a comment."""
    targets = Targets(project)
    said = [
        _one(choice, targets.name(choice.target) if choice.target else "") for choice in choices
    ]
    lines = [_("My verdict, which came second:"), *said, choices[0].gloss, choices[0].example]
    return "\n".join(filter(None, lines))[:GLOSS_CHARACTERS]


def _evidence(choice: Choice) -> dict[str, Any]:
    """What the card said for the place, and what was typed on it."""
    evidence: dict[str, Any] = {"gloss": choice.gloss, "example": choice.example}
    proposals = Proposal.objects.current().filter(candidate=choice.candidate)
    if proposal := proposals.filter(relation=choice.relation, target=choice.target).first():
        evidence["confidence" if proposal.calibrated else "score"] = round(proposal.confidence, 3)
        evidence["reasons"] = [str(reason) for reason in reasons_for(proposal)]
    return {name: value for name, value in evidence.items() if value}


def _one(choice: Choice, target: str) -> str:
    names = {
        "word": choice.word,
        "target": target,
        "relation": dict(RelationKind.choices).get(choice.relation),
    }
    if choice.junk == Decision.Junk.FORM:
        return _("“%(form)s” is a form of “%(word)s”") % {
            "form": choice.candidate.lemma,
            "word": choice.word,
        }
    if choice.junk:
        return _("“%(word)s” is %(junk)s") % {
            "word": choice.word,
            "junk": Decision.Junk(choice.junk).label,
        }
    if choice.verdict == JUNK:
        return _("“%(word)s” is not a word") % names
    if choice.verdict == REJECT:
        return (
            _("“%(word)s” is not %(relation)s “%(target)s”")
            if target
            else _("Nothing fits “%(word)s”")
        ) % names
    return (
        _("“%(word)s” is %(relation)s “%(target)s”") if target else _("“%(word)s” is a top synset")
    ) % names


def _many(done: Sequence[Choice]) -> str:
    count = Counter(choice.verdict for choice in done)
    parts = [
        (count[ACCEPT], ngettext("%s place accepted", "%s places accepted", count[ACCEPT])),
        (count[REJECT], ngettext("%s place rejected", "%s places rejected", count[REJECT])),
        (count[JUNK], ngettext("%s word marked as junk", "%s words marked as junk", count[JUNK])),
    ]
    return ", ".join(sentence % f"{number:,}" for number, sentence in parts if number)
