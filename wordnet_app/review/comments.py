from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from pipeline import limits
from pipeline.errors import InputError
from pipeline.text.normalise import normalise
from wordnet_app.models import Project
from wordnet_app.models.team import Comment


def comments_on(project: Project, lemma: str) -> QuerySet[Comment]:
    return project.comments.filter(key=normalise(lemma)).select_related("user").order_by("pk")


def add_comment(project: Project, user: User, lemma: str, text: str) -> Comment:
    if not normalise(lemma) or len(lemma) > limits.LEMMA_CHARACTERS:
        raise InputError(_("A comment needs a word to be about."))
    if not 0 < len(text.strip()) <= limits.GLOSS_CHARACTERS:
        raise InputError(
            _("A comment has from 1 to %s characters.") % f"{limits.GLOSS_CHARACTERS:,}"
        )
    return project.comments.create(lemma=lemma, key=normalise(lemma), user=user, text=text.strip())


def remove_comment(comment: Comment) -> None:
    comment.delete()
