from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from pipeline.attach.cards import Word
from pipeline.attach.settings import RANGES, Settings
from pipeline.errors import InputError
from pipeline.files.encodings import reading_as
from pipeline.files.folders import scratch_folder
from pipeline.files.questions import Ambiguity
from pipeline.files.word_list import read_words
from pipeline.wordnet.report import Report
from wordnet_app import jobs
from wordnet_app.access import Request, project_view
from wordnet_app.candidates.batches import NAME_CHARACTERS
from wordnet_app.forms import SharedForm
from wordnet_app.models import Project, Role
from wordnet_app.proposals import runs
from wordnet_app.sources.encoders import offered_encoders


def number(
    kind: type[forms.IntegerField], name: str, label: Any, help_text: Any = ""
) -> forms.Field:
    return kind(
        label=label, help_text=help_text, min_value=RANGES[name][0], max_value=RANGES[name][1]
    )


class SettingsForm(SharedForm):
    method = forms.ChoiceField(
        label=_("Method"),
        choices=[
            ("ranker", _("Ranker, learned from the wordnet")),
            ("paper", _("The score of Sand et al.")),
        ],
    )
    architecture = forms.ChoiceField(
        label=_("Word2vec model"),
        choices=[
            ("auto", _("Best for the method")),
            ("skipgram", _("Skip-gram")),
            ("cbow", "CBOW"),
        ],
    )
    max_words = number(
        forms.IntegerField,
        "max_words",
        _("Words to offer"),
        _("Cards in all, when no list is given."),
    )
    min_frequency = number(
        forms.IntegerField, "min_frequency", _("Minimum frequency"), _("Rarer words get no vector.")
    )
    cutoff = number(
        forms.FloatField, "cutoff", _("Score cut-off"), _("Places that score less are left out.")
    )
    seed = number(forms.IntegerField, "seed", _("Random seed"))
    k = number(forms.IntegerField, "k", _("Neighbours (k)"), _("How many similar words vote."))
    m = number(
        forms.FloatField, "m", _("Least similarity (m)"), _("The cosine that a neighbour needs.")
    )
    d = number(
        forms.FloatField,
        "d",
        _("Depth penalty (d)"),
        _("The share of a vote that passes up a link."),
    )
    drop_stop_words = forms.BooleanField(
        label=_("Drop stop words and numbers before training"), required=False
    )

    def clean(self) -> None:
        super().clean()
        try:
            Settings(**self.cleaned_data)
        except InputError as error:
            raise forms.ValidationError(str(error)) from error


class WordsForm(forms.Form):
    typed = forms.CharField(
        label=_("Your own words, one a line"),
        required=False,
        widget=forms.Textarea({"rows": 4, "dir": "auto"}),
    )
    file = forms.FileField(
        label=_("Or a list in a file"),
        required=False,
        help_text=_("A bare list, or a table with a lemma column and optionally pos and gloss."),
    )
    batch = forms.CharField(
        label=_("Name of the list's batch"),
        required=False,
        max_length=NAME_CHARACTERS,
        help_text=_("Optional. The name of an existing batch adds the words to it."),
    )
    # Shown once a file's encoding has proved unclear.
    encoding = forms.CharField(label=_("Encoding"), required=False, widget=forms.HiddenInput)
    words: list[Word] | None = None
    language = ""
    left_out: Sequence[str] = ()

    def clean(self) -> None:
        typed, file = self.cleaned_data.get("typed"), self.cleaned_data.get("file")
        if typed and file:
            raise forms.ValidationError(_("Either type the words or choose a file."))
        if typed or file:
            with scratch_folder() as folder:
                copy = Path(folder, "word list")
                with copy.open("wb") as stream:
                    stream.writelines(file.chunks() if file else [str(typed).encode()])
                try:
                    with reading_as(self.cleaned_data.get("encoding", "")):
                        self.words = read_words(copy, self.language, report := Report())
                    self.left_out = report.lines()
                except Ambiguity as question:
                    raise self._asking(question) from question
                except InputError as error:
                    raise forms.ValidationError(str(error)) from error

    def _asking(self, question: Ambiguity) -> forms.ValidationError:
        if question.option != "encoding":
            return forms.ValidationError(question.problem)
        readings = [(name, f"{sample} ({name})") for name, sample in question.choices.items()]
        self.fields["encoding"].widget = forms.Select(choices=readings)
        advice = _("Pick the reading that is right, and choose the file again.")
        return forms.ValidationError(f"{question.problem} {advice}")


@project_view(get=Role.VIEWER, post=Role.REVIEWER)
def runs_page(request: Request, project: Project) -> HttpResponse:
    posted = request.method == "POST"
    words = WordsForm(request.POST, request.FILES) if posted else WordsForm()
    words.language = project.language
    settings = SettingsForm(
        request.POST if posted and project.may_manage else None,
        initial=asdict(runs.settings_of(project)),
    )
    if words.is_valid() and not settings.errors:
        if settings.is_bound:
            changed = {name: settings.cleaned_data[name] for name in settings.changed_data}
            runs.save_settings(project, **changed)
        for line in words.left_out:
            messages.info(request, line)
        batch = words.cleaned_data["batch"] if words.words else ""
        return redirect(runs.start_run(project, request.user, words.words, batch=batch))
    published = project.runs.filter(published=True).exclude(settings={}).order_by("-pk")
    context = {
        "words": words,
        "settings": settings,
        "job": runs.running_job(project),
        "has_text": project.corpora.exists(),
        "has_translations": project.translation_lists.exists(),
        "encoders": offered_encoders(),
        "has_vectors": project.own_vectors.exists(),
        "runs": published.annotate(has_list=Q(words__isnull=False)).defer("words")[:10],
    }
    return render(request, "proposals/runs.html", context)


@project_view(post=Role.REVIEWER)
def run_again(request: Request, project: Project) -> HttpResponse:
    return redirect(runs.refresh(project, request.user))


@project_view(post=Role.OWNER)
def own_vectors(request: Request, project: Project) -> HttpResponse:
    if "remove" in request.POST:
        runs.remove_own_vectors(project)
        return redirect("runs", project.slug)
    if not (uploads := request.FILES.getlist("vectors")):
        raise InputError(_("Choose a file of vectors."))
    return redirect(
        jobs.start(project, request.user, "add_vectors", str(_("Adding vectors")), uploads[:1])
    )


@project_view(post=Role.REVIEWER)
def trained_vectors(request: Request, project: Project) -> HttpResponse:
    title = str(_("Writing the vectors"))
    return redirect(
        jobs.start(project, request.user, "export_vectors", title, binary="binary" in request.POST)
    )
