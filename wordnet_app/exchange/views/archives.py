from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from pipeline.errors import InputError
from wordnet_app.access import Request, project_view
from wordnet_app.exchange.archives.restoring import start_restoring
from wordnet_app.exchange.archives.saving import start_saving
from wordnet_app.models import Project, Role


class RestoreForm(forms.Form):
    archive = forms.FileField(label=_("Archive"), widget=forms.FileInput({"accept": ".zip"}))
    name = forms.CharField(
        label=_("Name"), max_length=200, required=False, help_text=_("Empty keeps the saved name.")
    )


@project_view(get=Role.OWNER, post=Role.OWNER)
def archive(request: Request, project: Project) -> HttpResponse:
    if request.method == "POST":
        return redirect(start_saving(project, request.user, "corpora" in request.POST))
    return render(request, "exchange/archives/save.html")


@require_http_methods(["GET", "POST"])
def restore(request: Request) -> HttpResponse:
    form = RestoreForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        try:
            return redirect(
                start_restoring(
                    request.user, form.cleaned_data["archive"], form.cleaned_data["name"]
                )
            )
        except InputError as error:
            form.add_error("archive", str(error))
    return render(request, "exchange/archives/restore.html", {"form": form})
