from typing import Any

from django import template

from wordnet_app.audit import auditing
from wordnet_app.models import Project

register = template.Library()


@register.simple_tag
def audit_state(project: Project) -> dict[str, Any]:
    return {
        "running": auditing.running_audit(project),
        "last": auditing.last_audit(project),
        "tallies": auditing.tallies(project),
    }
