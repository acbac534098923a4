"""The mistakes that an edit is refused for."""

import re
import unicodedata

from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.limits import GLOSS_CHARACTERS, LEMMA_CHARACTERS
from pipeline.wordnet.graph import word_class
from pipeline.wordnet.hierarchy import ancestors
from wordnet_app.db.hierarchy import links_above, links_below, parents_in
from wordnet_app.history.changes import Editor
from wordnet_app.models import Relation, Sense, SenseRelation, Synset
from wordnet_app.wordnet.browsing.synsets import read_synset

NOT_IN_XML = re.compile("[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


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


def spelling(lemma: str) -> str:
    """Equal for lemmas that are one entry: "canard_noir" is "canard noir", but "Turkey" is not "turkey"."""
    return unicodedata.normalize("NFC", " ".join(lemma.replace("_", " ").split()))


def names(**synsets: Synset) -> dict[str, str]:
    return {role: read_synset(synset.pk).name for role, synset in synsets.items()}


def check_own(editor: Editor, *synsets: Synset) -> None:
    if any(synset.wordnet_id != editor.wordnet.pk for synset in synsets):
        raise InputError(_("That synset is not in this project's own wordnet."))


def check_not_carried(editor: Editor, row: Synset | Sense) -> None:
    """Other lexicons of the imported file are exported as they came, so what they refer to has to stay."""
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
                "The lexicon %(lexicon)s, which came in the same file, refers to %(id)s, so that has to stay."
            )
            raise InputError(message % {"lexicon": other.lexicon.uid, "id": row.uid})


def clash(pos: str, other: str) -> bool:
    return bool(pos and other) and word_class(pos) != word_class(other)


def check_same_pos(one: Synset, other: Synset) -> None:
    if clash(one.pos, other.pos):
        raise InputError(
            _("“%(one)s” and “%(other)s” differ in part of speech.") % names(one=one, other=other)
        )


def check_pos(lemma: str, pos: str, synset: Synset) -> None:
    if clash(pos, synset.pos):
        message = _("“%(one)s” and “%(other)s” differ in part of speech.")
        raise InputError(message % (names(other=synset) | {"one": lemma}))


def below_instance(parent: Synset) -> InputError:
    return InputError(
        _("“%(parent)s” is an instance, so nothing can go below it.") % names(parent=parent)
    )


def check_hypernym(child: Synset, kind: str, parent: Synset) -> set[int]:
    """Refuse a link that would spoil the hierarchy. Gives the child's present parents that the link would imply."""
    check_same_pos(child, parent)
    links = links_above([child.pk, parent.pk])
    parents = parents_in(links)
    if child.pk in (above := ancestors(parent.pk, parents)):
        message = _("“%(parent)s” is below “%(child)s”, so this would make a cycle.")
        raise InputError(message % names(child=child, parent=parent))
    if parent.pk in ancestors(child.pk, parents):
        raise AlreadyThere(
            _("“%(child)s” is below “%(parent)s” already.") % names(child=child, parent=parent)
        )
    if any(link.child == parent.pk and link.kind == "instance_hypernym" for link in links):
        raise below_instance(parent)
    if kind == "instance_hypernym" and links_below(child.pk).exists():
        raise InputError(
            _("“%(child)s” has hyponyms, so it cannot be an instance.") % names(child=child)
        )
    return above.intersection(parents.get(child.pk, ()))
