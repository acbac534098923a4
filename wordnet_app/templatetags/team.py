"""The team's parts of other screens."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.db.models import Q

from wordnet_app.models import Change
from wordnet_app.review import batches
from wordnet_app.review.comments import comments_on
from wordnet_app.review.opinions import blindness
from wordnet_app.review.opinions.asking import waiting_for

register = template.Library()
MOST_ON_HOME = 12


@register.inclusion_tag("review/team/thread.html", takes_context=True)
def comments(context: template.Context, lemma: str) -> dict[str, Any]:
    project = context["project"]
    return {
        "project": project,
        "user": context["user"],
        "lemma": lemma,
        "thread": comments_on(project, lemma),
    }


@register.simple_tag(takes_context=True)
def veil(context: template.Context, changes: Iterable[Change]) -> str:
    """Before a list of changes: keeps from the reader the answers that wait for their opinion."""
    blindness.veil(context["project"], context["user"], changes)
    return ""


@register.inclusion_tag("review/batches/home.html", takes_context=True)
def my_batches(context: template.Context) -> dict[str, Any]:
    """The unfinished ones: the reader's own first, then the free, and for an owner everyone's."""
    project, user = context["project"], context["user"]
    found = batches.batches_of(project)
    if not project.may_manage:
        found = found.filter(Q(assignee=user) | Q(assignee=None))
    rows = [row for row in batches.standings(found) if row.done < row.cards]
    rows.sort(key=lambda row: row.batch.assignee_id != user.pk)
    return {"project": project, "user": user, "standings": rows[:MOST_ON_HOME]}


@register.inclusion_tag("review/team/waiting.html", takes_context=True)
def opinions_waiting(context: template.Context) -> dict[str, Any]:
    """It makes no query in a project that asks for no second opinions."""
    project = context["project"]
    if not (project.second_opinion_share and project.may_review):
        return {}
    disputed = project.may_manage and project.opinions.filter(disputed=True).count()
    return {
        "project": project,
        "waiting": waiting_for(project, context["user"]).count(),
        "disputed": disputed,
    }
