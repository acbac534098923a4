"""The mistakes that an edit is refused for."""

import re
import unicodedata

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from pipeline.errors import InputError
from pipeline.limits import GLOSS_CHARACTERS, LEMMA_CHARACTERS
from pipeline.wordnet.lemmas import spelling
from pipeline.wordnet.rules import Breach, Rule, classes_differ
from wordnet_app.history.changes import Editor
from wordnet_app.models import Relation, Sense, SenseRelation, Synset
from wordnet_app.wordnet.browsing.synsets import read_synset, read_synsets

NOT_IN_XML = re.compile("[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
BREACHES = {
    Rule.CYCLE: gettext_lazy("“%(parent)s” is below “%(child)s”, so this would make a cycle."),
    Rule.BELOW_INSTANCE: gettext_lazy("“%(parent)s” is an instance, so nothing can go below it."),
    Rule.INSTANCE_AND_KIND: gettext_lazy(
        "“%(child)s” cannot be both an instance and a kind of something."
    ),
    Rule.IMPLIED: gettext_lazy("“%(child)s” is below “%(parent)s” already."),
}


class AlreadyThere(InputError):
    """The wordnet says so already."""


def _clean(text: str, most: int) -> str:
    if len(text) > most:
        raise InputError(_("That is too long: the most is %s characters.") % f"{most:,}")
    return unicodedata.normalize("NFC", " ".join(NOT_IN_XML.sub(" ", text).split()))


def clean_passage(text: str) -> str:
    return _clean(text, GLOSS_CHARACTERS)


def clean_lemma(text: str) -> str:
    if not spelling(lemma := _clean(text, LEMMA_CHARACTERS)):
        raise InputError(_("Type a word."))
    return lemma


def names(**synsets: Synset) -> dict[str, str]:
    return {role: read_synset(synset.pk).name for role, synset in synsets.items()}


def gone() -> InputError:
    return InputError(_("That is no longer in the wordnet: someone has merged or removed it."))


def reread(*synsets: Synset) -> None:
    """An earlier edit of the same change may have altered them through other objects."""
    for synset in synsets:
        try:
            synset.refresh_from_db()
        except Synset.DoesNotExist:
            raise gone() from None


def check_own(editor: Editor, *synsets: Synset) -> None:
    if any(synset.wordnet_id != editor.wordnet.pk for synset in synsets):
        raise InputError(_("That synset is not in this project's own wordnet."))


def check_not_carried(editor: Editor, row: Synset | Sense) -> None:
    """The file's other lexicons are exported as they came, so what they refer to has to stay."""
    others = editor.project.wordnets.filter(published=True).exclude(
        pk__in=[editor.wordnet.pk, editor.project.pivot_id or 0]
    )
    for other in others:
        references = [
            type(row).objects.filter(wordnet=other, uid=row.uid, extra__has_key="absent"),
            SenseRelation.objects.filter(wordnet=other, target=row.uid),
            Relation.objects.of(other.pk).filter(outside=row.uid),
        ]
        if any(rows.exists() for rows in references):
            message = _(
                "The lexicon %(lexicon)s, which came in the same file, refers to %(id)s, "
                "so that has to stay."
            )
            raise InputError(message % {"lexicon": other.lexicon.uid, "id": row.uid})


def check_same_pos(one: Synset, other: Synset) -> None:
    if classes_differ(one.pos, other.pos):
        raise InputError(
            _("“%(one)s” and “%(other)s” differ in part of speech.") % names(one=one, other=other)
        )


def check_pos(lemma: str, pos: str, synset: Synset) -> None:
    if classes_differ(pos, synset.pos):
        message = _("“%(one)s” and “%(other)s” differ in part of speech.")
        raise InputError(message % (names(other=synset) | {"one": lemma}))


def below_instance(parent: Synset) -> InputError:
    return refusal(Breach(Rule.BELOW_INSTANCE, parent.pk, parent.pk))


def refusal(breach: Breach[int]) -> InputError:
    synsets = read_synsets([breach.child, breach.parent])
    ends = {"child": synsets[breach.child].name, "parent": synsets[breach.parent].name}
    error = AlreadyThere if breach.rule is Rule.IMPLIED else InputError
    return error(BREACHES[breach.rule] % ends)
