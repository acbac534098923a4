from collections.abc import Mapping

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from pipeline import limits
from pipeline.errors import InputError
from pipeline.text.normalise import normalise, search_key
from wordnet_app.candidates.targets import synsets_of_words
from wordnet_app.db.pieces import pieces
from wordnet_app.history.changes import Editor
from wordnet_app.models import Decision, Project
from wordnet_app.models.team import Comment


def comments_on(project: Project, lemma: str) -> QuerySet[Comment]:
    keys = {normalise(lemma), normalise(_as_corrected(project, lemma))}
    return project.comments.filter(key__in=keys).select_related("user").order_by("pk")


def _as_corrected(project: Project, lemma: str) -> str:
    """A card keeps the corpus's spelling, and its comments go with the word that was accepted."""
    cards = project.candidates.filter(key=search_key(lemma), lemma=lemma)
    corrections = Decision.objects.filter(candidate__in=cards, verdict=Decision.Verdict.ACCEPT)
    corrected = corrections.exclude(lemma="").values_list("lemma", flat=True).first()
    return corrected if corrected and not _is_in_wordnet(project, lemma) else lemma


def _is_in_wordnet(project: Project, lemma: str) -> bool:
    return any(form == normalise(lemma) for form, _pos in synsets_of_words(project, [lemma]))


def follow_corrections(editor: Editor, corrections: Mapping[str, str]) -> None:
    """Comments go from each old spelling to its new one, unless the old is still a word."""
    by_key = {normalise(old): new for old, new in corrections.items()}
    for keys in pieces(by_key):
        for comment in editor.project.comments.filter(key__in=keys):
            if not _is_in_wordnet(editor.project, comment.lemma):
                lemma = by_key[comment.key]
                editor.update(comment, lemma=lemma, key=normalise(lemma))


def add_comment(project: Project, user: User, lemma: str, text: str) -> Comment:
    if not normalise(lemma) or len(lemma) > limits.LEMMA_CHARACTERS:
        raise InputError(_("A comment needs a word to be about."))
    if not 0 < len(text.strip()) <= limits.GLOSS_CHARACTERS:
        raise InputError(
            _("A comment has from 1 to %s characters.") % f"{limits.GLOSS_CHARACTERS:,}"
        )
    lemma = _as_corrected(project, lemma)
    return project.comments.create(lemma=lemma, key=normalise(lemma), user=user, text=text.strip())


def remove_comment(comment: Comment) -> None:
    comment.delete()
