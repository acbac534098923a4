"""How decisions read in the history."""

from collections import Counter
from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from pipeline.attach.cards import NEW
from wordnet_app.models import Decision
from wordnet_app.models.proposal import RelationKind
from wordnet_app.services.changes import Editor
from wordnet_app.services.deciding.choices import ACCEPT, JUNK, REJECT, Choice
from wordnet_app.services.deciding.targets import Targets


def describe(editor: Editor, done: Sequence[Choice], targets: Targets) -> None:
    words = [word for choice in done for word in (choice.candidate.lemma, choice.word)]
    words += [choice.target.removeprefix(NEW) for choice in done if choice.target.startswith(NEW)]
    if len({choice.candidate.pk for choice in done}) > 1:
        editor.describe(_many(done), *words)
        return
    told = [choice for choice in done if choice.verdict == ACCEPT] or [done[-1]]
    names = [targets.name(choice.target) if choice.target else "" for choice in told]
    editor.describe("; ".join(map(_one, told, names)), *words, *filter(None, names))


def _one(choice: Choice, target: str) -> str:
    names = {"word": choice.word, "target": target, "relation": dict(RelationKind.choices).get(choice.relation)}
    if choice.junk == Decision.Junk.FORM:
        return _("“%(form)s” is a form of “%(word)s”") % {"form": choice.candidate.lemma, "word": choice.word}
    if choice.junk:
        return _("“%(word)s” is %(junk)s") % {"word": choice.word, "junk": Decision.Junk(choice.junk).label}
    if choice.verdict == JUNK:
        return _("“%(word)s” is not a word") % names
    if choice.verdict == REJECT:
        return (_("“%(word)s” is not %(relation)s “%(target)s”") if target else _("Nothing fits “%(word)s”")) % names
    return (_("“%(word)s” is %(relation)s “%(target)s”") if target else _("“%(word)s” is a top synset")) % names


def _many(done: Sequence[Choice]) -> str:
    count = Counter(choice.verdict for choice in done)
    parts = [
        (count[ACCEPT], ngettext("%s place accepted", "%s places accepted", count[ACCEPT])),
        (count[REJECT], ngettext("%s place rejected", "%s places rejected", count[REJECT])),
        (count[JUNK], ngettext("%s word marked as junk", "%s words marked as junk", count[JUNK])),
    ]
    return ", ".join(sentence % f"{number:,}" for number, sentence in parts if number)
