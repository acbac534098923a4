from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from pipeline import formats
from pipeline.formats.features import FEATURES
from wordnet_app.access import Request, project_view
from wordnet_app.exchange.exporting import start_export
from wordnet_app.models import Project, Role
from wordnet_app.wordnet.health import features_used
from wordnet_app.wordnet.loading import holds_words
from wordnet_app.wordnet.views.health import checks_context

PARTS = {
    "": _("The whole wordnet"),
    "extension": _("Only our additions, as a LexiconExtension"),
    "entries": _("Only our changes, as entries to read"),
    "changes": _("Only our changes, as a table"),
}


def format_choices() -> list[tuple[str, str]]:
    return [
        (name, f"{_(format.label)} ({format.suffixes[0]})")
        for name, format in formats.writable().items()
    ]


class ExportForm(forms.Form):
    only = forms.ChoiceField(
        label=_("What"), choices=PARTS, widget=forms.RadioSelect, initial="", required=False
    )
    format = forms.ChoiceField(label=_("Format"), choices=format_choices, initial="lmf")
    borrowed = forms.BooleanField(
        label=_("Include the hypernyms borrowed from the pivot"), required=False
    )
    compressed = forms.BooleanField(label=_("Compress it (.gz)"), required=False)

    def __init__(self, project: Project, data: Any) -> None:
        super().__init__(data)
        if not project.pivot_id:
            del self.fields["borrowed"]


@project_view(get=Role.VIEWER, post=Role.VIEWER)
def export(request: Request, project: Project) -> HttpResponse:
    form = ExportForm(project, request.POST or None)
    if form.is_valid():
        return redirect(start_export(project, request.user, **form.cleaned_data))
    context = {"form": form, "has_words": holds_words(project), "lexicon": project.wordnet.lexicon}
    return render(request, "exchange/exporting/export.html", context | checks_context(project))


@project_view(get=Role.VIEWER)
def losses(request: Request, project: Project) -> HttpResponse:
    """What the choices made so far would leave out."""
    format = formats.writable().get(request.GET.get("format", ""))
    used = features_used(project)
    lost = (
        [_(FEATURES[feature]) for feature in format.cannot_hold if feature in used]
        if format
        else []
    )
    return render(
        request,
        "exchange/exporting/losses.html",
        {"format": format, "lost": lost, "only": request.GET.get("only")},
    )
