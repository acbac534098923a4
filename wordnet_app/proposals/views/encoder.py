from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from wordnet_app import jobs
from wordnet_app.access import Request, project_view
from wordnet_app.models import Project, Role
from wordnet_app.sources.encoders import NONE, offered_encoders


@project_view(post=Role.OWNER)
def choose_encoder(request: Request, project: Project) -> HttpResponse:
    model = request.POST.get("model", "")
    if model == (project.encoder or NONE):
        return redirect("runs", project.slug)
    if model not in (NONE, *offered_encoders()):
        raise InputError(_("That encoder is not on this server's list."))
    title = _("Setting the encoder")
    return redirect(jobs.start(project, request.user, "set_encoder", title, model=model))
