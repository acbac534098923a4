from typing import Any

from django import template

from wordnet_app.models import Project
from wordnet_app.proposals import on_demand, runs

WORTH_A_REFRESH = 50  # decisions

register = template.Library()


@register.simple_tag
def run_state(project: Project) -> dict[str, Any]:
    if job := runs.running_job(project):
        return {"job": job}
    if runs.out_of_date(project):
        return {"out_of_date": True}
    decided = runs.decided_since_run(project)
    return {"decided": decided} if decided >= WORTH_A_REFRESH else {}


@register.simple_tag
def typing_obstacle(project: Project) -> str:
    return on_demand.obstacle(project)
