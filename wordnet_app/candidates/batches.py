"""Naming and filling a batch, for whatever makes one."""

from collections.abc import Iterable
from itertools import count

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from wordnet_app.db import bulk
from wordnet_app.models import Batch, BatchItem, Project, Role
from wordnet_app.wordnet.editing.checks import clean_passage

NAME_CHARACTERS = 100


def reviewers_of(project: Project) -> QuerySet[User]:
    """Those to whom a batch can be given."""
    members = project.memberships.filter(role__gte=Role.REVIEWER).values("user")
    return User.objects.filter(pk__in=members).order_by("username")


def reviewer_named(project: Project, username: str) -> User | None:
    if not username:
        return None
    if user := reviewers_of(project).filter(username=username).first():
        return user
    raise InputError(_("The project has no reviewer called “%s”.") % username)


def clean_name(name: str) -> str:
    name = clean_passage(name)
    if not 0 < len(name) <= NAME_CHARACTERS:
        raise InputError(_("A batch needs a name of at most %s characters.") % NAME_CHARACTERS)
    return name


def free_name(project: Project, name: str, besides: Batch | None = None) -> str:
    """The name, cleaned. Commands find a batch by it, so no two share one."""
    name = clean_name(name)
    if project.batches.filter(name=name).exclude(pk=besides.pk if besides else 0).exists():
        raise InputError(_("There is a batch called “%s” already.") % name)
    return name


def numbered_name(project: Project, name: str) -> str:
    """For a batch that nobody named: the name, or the first of "name 2", "name 3" that is free."""
    name = clean_passage(name)[: NAME_CHARACTERS - 10].strip() or _("Batch")
    taken = set(project.batches.values_list("name", flat=True))
    numbered = (f"{name} {number}" for number in count(2))
    return name if name not in taken else next(one for one in numbered if one not in taken)


def new_batch(
    project: Project, name: str, maker: User | None = None, assignee: User | None = None
) -> Batch:
    """Unsaved, to be filled or published."""
    return Batch(project=project, name=free_name(project, name), maker=maker, assignee=assignee)


def fill(batch: Batch, candidates: Iterable[int]) -> None:
    """Save the batch and add these to it. Call it under the project's lock."""
    batch.save()
    present = set(batch.items.values_list("candidate", flat=True))
    rows = [(batch.pk, key) for key in candidates if key not in present]
    bulk.insert(BatchItem, ["batch_id", "candidate_id"], rows)
