from django.http import HttpResponse
from django.shortcuts import redirect

from wordnet_app.access import Request, project_view
from wordnet_app.audit.auditing import start_audit
from wordnet_app.models import Project, Role


@project_view(post=Role.REVIEWER)
def audit(request: Request, project: Project) -> HttpResponse:
    return redirect(start_audit(project, request.user))
