from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.formats.table.cells import split_cell
from wordnet_app.access import Request
from wordnet_app.forms import key_in
from wordnet_app.models import Change, Entry, Project, Synset, Wordnet
from wordnet_app.models.lexicon import NUMBER_BITS, Row
from wordnet_app.wordnet.browsing.synsets import SynsetSummary, read_synsets
from wordnet_app.wordnet.editing.checks import gone
from wordnet_app.wordnet.relation_kinds import usual_and_other

R = TypeVar("R", bound=Row)
View = Callable[..., HttpResponse]
MOST_TO_PICK = 12
TYPED_FIELDS = ("lemma", "member-", "definition", "gloss", "example", "ili", "reason")


class Gone(Http404):
    """It was of this wordnet, and has been merged or removed."""


def _own(model: type[R], key: int, *wordnets: int | None) -> R:
    if row := model.objects.filter(pk=key, wordnet__in=wordnets).first():
        return row
    raise Gone if key >> NUMBER_BITS in wordnets else Http404


def own_synset(project: Project, key: int, or_pivot: bool = False) -> Synset:
    return _own(Synset, key, project.wordnet_id, project.pivot_id if or_pivot else None)


def own_entry(project: Project, key: int) -> Entry:
    return _own(Entry, key, project.wordnet_id)


def keeping_typed_text(view: View) -> View:
    """A form whose subject has gone since it was opened gives back what was typed in it."""

    @wraps(view)
    def wrapper(request: Request, project: Project, pk: int) -> HttpResponse:
        try:
            return view(request, project, pk)
        except Gone:
            if request.method != "POST":
                raise
        texts, words = [], []
        for name in request.POST:
            if name.startswith(TYPED_FIELDS) and not name.endswith("-number"):
                typed = list(filter(None, request.POST.getlist(name)))
                texts += typed
                words += typed if name.startswith(("lemma", "member-")) else []
        context = {"error": gone(), "texts": texts, "word": words[0] if words else ""}
        return render(request, "wordnet/gone.html", context, status=422)

    return wrapper


def split_lemmas(typed: str) -> list[str]:
    """As in a spreadsheet's cell: a word that has a comma stands in quotation marks."""
    return split_cell(typed.replace("“", '"').replace("”", '"'), at_commas=True)


def with_blank(texts: list[str]) -> list[str]:
    """A field for each text, and an empty one at the end."""
    return texts if texts[-1:] == [""] else [*texts, ""]


def picked(request: Request, needed: bool = False) -> int | None:
    """What was chosen in a picker. A search that was begun and left is a slip."""
    key = key_in(request.POST, "target")
    if not key and (needed or request.POST.get("find", "").strip()):
        raise InputError(_("Search for the other word, and choose it from the list."))
    return key


def chosen(project: Project, key: int | None) -> list[tuple[int, str, SynsetSummary]]:
    """The option that a picker starts with."""
    synsets = read_synsets([key] if key else [], paths=True).values()
    return [
        (synset.pk, "", synset) for synset in synsets if synset.wordnet_id == project.wordnet_id
    ]


def kinds_to_offer(table: dict[str, str], wordnet: Wordnet) -> list[tuple[str, list[str]]]:
    usual, other = usual_and_other(table, wordnet)
    return [(_("Usual"), usual), (_("Other"), other)]


def announce(request: Request, change: Change) -> None:
    """Say on the next page what was done, with a button to undo it."""
    if change.pk:
        messages.success(request, change.summary, extra_tags=f"undo:{change.pk}")
        for loss in change.evidence.get("changes", ()):
            messages.warning(request, loss)
    else:
        messages.info(request, _("Nothing was changed."))
