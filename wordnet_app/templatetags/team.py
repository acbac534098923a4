"""The team's parts of other screens."""

from typing import Any

from django import template

from wordnet_app.services.comments import comments_on

register = template.Library()


@register.inclusion_tag("team/thread.html", takes_context=True)
def comments(context: template.Context, lemma: str) -> dict[str, Any]:
    project = context["project"]
    return {"project": project, "user": context["user"], "lemma": lemma, "thread": comments_on(project, lemma)}
