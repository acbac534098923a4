import re

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from wordnet_app.history.changes import changing
from wordnet_app.models import Lexicon, Project, Role, Wordnet
from wordnet_app.models.project import language_tag

SLUG = re.compile(r"[A-Za-z0-9][\w-]{0,49}", re.ASCII)
UNDETERMINED = "und"  # until an imported file says


def free_slug(name: str) -> str:
    stem = slugify(name)[:40].strip("-_") or "wordnet"
    taken = set(Project.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    return next(
        slug
        for n in range(1, len(taken) + 2)
        if (slug := f"{stem}-{n}" if n > 1 else stem) not in taken
    )


def create_project(slug: str, language: str, owner: User | None = None, name: str = "") -> Project:
    """A project with an empty wordnet."""
    if not SLUG.fullmatch(slug):
        raise InputError(
            _(
                "A project's short name is up to 50 letters (a to z), digits, hyphens and "
                "underscores."
            )
        )
    language = language_tag(language)
    try:
        with transaction.atomic():
            project = Project.objects.create(
                slug=slug, name=name or slug, language=language, wordnet_id=0
            )
            project.wordnet = wordnet = Wordnet.objects.create(project=project, published=True)
            project.save(update_fields=["wordnet"])
            uid = slug if slug[0].isalpha() else f"wn-{slug}"  # an XML id cannot begin with a digit
            Lexicon.objects.create(wordnet=wordnet, uid=uid, label=project.name, language=language)
            if owner:
                project.memberships.create(user=owner, role=Role.OWNER)
    except IntegrityError:
        raise InputError(_("There is a project called “%s” already.") % slug) from None
    return project


def describe_lexicon(project: Project, user: User, details: dict[str, str], **fields: str) -> None:
    """Set its metadata. `details` are WN-LMF's optional attributes; an empty one is removed."""
    with changing(project, user, "lexicon:describe") as editor:
        old = editor.lexicon.extra
        extra = {
            name: value
            for name, value in (old | details).items()
            if value or old.get(name) == value
        }
        editor.update(editor.lexicon, extra=extra, **fields)
        editor.update(project, language=editor.lexicon.language)
        editor.describe(_("Edited the lexicon's metadata"))


def rename_project(project: Project, name: str) -> None:
    project.name = name
    project.save(update_fields=["name"])
