"""The list of patterns, the editor of one, and the word lists that they rely on."""

from dataclasses import asdict

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from pipeline import limits
from pipeline.errors import InputError
from pipeline.patterns.grammar import Pattern
from wordnet_app.access import Request, project_view
from wordnet_app.forms import TextField
from wordnet_app.models import Project, Role
from wordnet_app.proposals import patterns

WORD_LISTS = {
    "conjunctions": (
        _("Conjunctions"),
        _("They join the items of a list. An ending here is a clitic, as Oromo -fi."),
    ),
    "plurals": (_("Plurals"), _("H:plural needs one of these.")),
    "modifiers": (
        _("Modifiers"),
        _("Adjectives and the like, which are never the head of a phrase."),
    ),
    "verbs": (_("Verbs"), _("A verb ends a phrase.")),
    "nouns": (_("Nouns"), _("Exceptions to the lists of plurals, modifiers and verbs.")),
    "vague": (_("Vague nouns"), _("Such as “thing” and “kind”. They are never part of a pair.")),
    "before_nouns": (_("Articles"), _("Words that often follow one of these are taken for nouns.")),
    "before_verbs": (
        _("Words before verbs"),
        _("Words that often follow one of these are taken for verbs."),
    ),
    "genitives": (
        _("Genitive endings"),
        _("A noun with one stays in its phrase, as in “meeshaa manaa”."),
    ),
    "pair_joiners": (
        _("Endings in fixed pairs"),
        _("As the -f of “kuduraaf muduraa”, which is kept whole."),
    ),
    "base_forms": (
        _("Endings of base forms"),
        _("If any are given, only such frequent words get a card."),
    ),
    "infinitives": (
        _("Endings of infinitives"),
        _("If any are given, only such frequent verbs get a card."),
    ),
}


class PatternForm(forms.Form):
    notation = forms.CharField(
        label=_("Pattern"),
        max_length=limits.PATTERN_CHARACTERS,
        widget=forms.TextInput(
            {"class": "notation", "dir": "auto", "spellcheck": "false", "autocomplete": "off"}
        ),
    )
    name = forms.CharField(
        label=_("Name"), max_length=60, help_text=_("Decisions are counted under it.")
    )
    trust = forms.FloatField(
        label=_("Trust"),
        min_value=0.01,
        max_value=0.99,
        step_size=0.01,
        help_text=_("Roughly the share of its matches that are right."),
    )
    on = forms.BooleanField(label=_("Use this pattern"), required=False)


class WordListsForm(forms.Form):
    def __init__(self, project: Project, data: object) -> None:
        super().__init__(data or None, initial=patterns.grammar_data(project))  # type: ignore[arg-type]
        for name, (label, help_text) in WORD_LISTS.items():
            widget = forms.Textarea(
                {"rows": 3, "dir": "auto", "spellcheck": "false", "lang": project.language}
            )
            self.fields[name] = TextField(
                label=label,
                help_text=help_text,
                widget=widget,
                required=False,
                disabled=not project.may_manage,
            )


@project_view(get=Role.VIEWER, post=Role.OWNER)
def pattern_list(request: Request, project: Project) -> HttpResponse:
    if request.method == "POST":
        if "restore" in request.POST:
            patterns.restore(project, request.user)
        else:
            patterns.remove_pattern(project, request.user, request.POST.get("remove", ""))
        messages.success(request, _("Done. History can undo it."))
        return redirect("patterns", project.slug)
    acceptance = patterns.acceptance(project)
    rows = [
        (pattern, acceptance.get(pattern.name)) for pattern in patterns.grammar_of(project).patterns
    ]
    return render(request, "proposals/bootstrap/patterns.html", {"rows": rows, "tab": "patterns"})


@project_view(get=Role.VIEWER, post=Role.OWNER)
def editor(request: Request, project: Project) -> HttpResponse:
    """?name= opens one of the project's patterns, and ?notation= starts a new one."""
    old = next(
        (p for p in patterns.grammar_of(project).patterns if p.name == request.GET.get("name")),
        None,
    )
    form = PatternForm(
        request.POST or None, initial=asdict(old or Pattern("", request.GET.get("notation", "")))
    )
    if form.is_valid():
        try:
            patterns.save_pattern(
                project, request.user, Pattern(**form.cleaned_data), old.name if old else ""
            )
        except InputError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, _("Saved. The next proposals will use it."))
            return redirect("patterns", project.slug)
    context = {
        "form": form,
        "old": old,
        "acceptance": old and patterns.acceptance(project).get(old.name),
    }
    return render(request, "proposals/bootstrap/pattern.html", context)


@project_view(get=Role.VIEWER)
def matches(request: Request, project: Project) -> HttpResponse:
    from wordnet_app.proposals.pairs import preview

    context: dict[str, object] = {}
    if notation := request.GET.get("notation", "").strip():
        try:
            context["preview"] = preview(project, notation)
        except InputError as error:
            context["error"] = error
    return render(request, "proposals/bootstrap/matches.html", context)


@project_view(get=Role.VIEWER, post=Role.OWNER)
def word_lists(request: Request, project: Project) -> HttpResponse:
    form = WordListsForm(project, request.POST)
    if form.is_valid():
        patterns.save_word_lists(project, request.user, form.cleaned_data)
        messages.success(request, _("Saved. The next proposals will follow it."))
        return redirect("pattern_words", project.slug)
    return render(request, "proposals/bootstrap/word_lists.html", {"form": form, "tab": "words"})
