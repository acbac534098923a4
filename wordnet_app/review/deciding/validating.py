"""What makes a choice senseless, whatever has been decided."""

from dataclasses import fields

from django.utils.translation import gettext as _

from pipeline import limits
from pipeline.errors import InputError
from wordnet_app.models import Candidate, Decision
from wordnet_app.review.choices import ACCEPT, JUNK, REJECT, TOP, UNDECIDED, Choice
from wordnet_app.review.kinds import kind_of
from wordnet_app.review.lookup import Lookup
from wordnet_app.wordnet.editing.checks import clean_passage


def validate(choice: Choice, lookup: Lookup) -> None:
    """Also puts the choice in its plain form, in which two that say the same are equal."""
    kind = kind_of(choice.candidate)
    _check_limits(choice)
    if not _has_subject(choice.candidate):
        raise InputError(_("The synset “%s” has been merged or deleted.") % choice.word)
    if choice.verdict == JUNK and not kind.takes_junk:
        raise InputError(_("“%s” is in the wordnet, so it cannot be junk.") % choice.word)
    _tidy(choice)
    if choice.verdict == ACCEPT or choice.relation or choice.target:
        kind.validate(choice, lookup)
    if choice.aim.is_synset:
        lookup.synset(choice.target)


def _has_subject(candidate: Candidate) -> bool:
    needed = {field.name for field in fields(kind_of(candidate).subject)}
    return "synset" not in needed or candidate.synset_id is not None


def _check_limits(choice: Choice) -> None:
    is_known = choice.verdict in (ACCEPT, REJECT, JUNK, UNDECIDED)
    if not is_known or choice.junk not in ("", *Decision.Junk.values):
        raise InputError(_("The verdict must be accept, reject or junk."))
    if choice.pos not in ("", "n", "v", "a", "r"):
        raise InputError(_("The part of speech must be n, v, a or r."))
    lemmas, passages = [choice.word], [choice.gloss, choice.example]
    (passages if choice.aim.is_text else lemmas).append(choice.aim.name)
    if max(map(len, lemmas)) > limits.LEMMA_CHARACTERS:
        raise InputError(_("A lemma may have at most %s characters.") % limits.LEMMA_CHARACTERS)
    if max(map(len, passages)) > limits.GLOSS_CHARACTERS:
        message = _("A gloss or an example may have at most %s characters.")
        raise InputError(message % limits.GLOSS_CHARACTERS)


def _tidy(choice: Choice) -> None:
    kind = kind_of(choice.candidate)
    choice.gloss, choice.example = clean_passage(choice.gloss), clean_passage(choice.example)
    if not kind.takes_passages:
        choice.gloss = choice.example = ""
    choice.lemma = clean_passage(choice.lemma)
    is_form = choice.verdict == JUNK and choice.junk == Decision.Junk.FORM
    if is_form and choice.lemma in ("", choice.candidate.lemma):
        raise InputError(_("Type the word that “%s” is a form of.") % choice.candidate.lemma)
    corrects = choice.verdict == ACCEPT and not choice.candidate.synset_id
    if choice.lemma == choice.candidate.lemma or not (corrects or is_form):
        choice.lemma = ""
    if choice.verdict != JUNK:
        choice.junk = ""
    if choice.verdict in (JUNK, UNDECIDED):
        choice.relation = choice.target = ""
    if choice.relation in kind.without_target:
        choice.target = ""
    names_a_place = choice.target or choice.relation in set(kind.without_target) - {TOP}
    if choice.verdict == REJECT and not names_a_place:
        choice.relation = ""
