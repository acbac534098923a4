"""The team's parts of other screens."""

from typing import Any

from django import template

from wordnet_app.review.comments import comments_on
from wordnet_app.review.opinions.asking import waiting_for

register = template.Library()


@register.inclusion_tag("review/team/thread.html", takes_context=True)
def comments(context: template.Context, lemma: str) -> dict[str, Any]:
    project = context["project"]
    return {
        "project": project,
        "user": context["user"],
        "lemma": lemma,
        "thread": comments_on(project, lemma),
    }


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
