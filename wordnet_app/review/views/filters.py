from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from wordnet_app.forms import LARGEST_KEY
from wordnet_app.models import Batch, Candidate, Project
from wordnet_app.models.proposal import RelationKind
from wordnet_app.review.kinds import KINDS
from wordnet_app.review.selection import ANY_KIND, ANY_STATE, ORDERS, SKIPPED, Selection
from wordnet_app.templatetags.words import PARTS_OF_SPEECH

ANY = ("", _("any"))
WORD_CLASSES = [(pos, PARTS_OF_SPEECH[pos]) for pos in "nvar"]


class FilterForm(forms.Form):
    """The filters in a page's address. One that makes no sense is marked and left out."""

    kind = forms.ChoiceField(
        label=_("Queue"),
        choices=[*((name, kind.label) for name, kind in KINDS.items()), (ANY_KIND, _("any"))],
        widget=forms.HiddenInput,
    )
    batch = forms.IntegerField(min_value=0, max_value=2**31 - 1, widget=forms.HiddenInput)
    q = forms.CharField(
        label=_("Word"), max_length=500, widget=forms.SearchInput({"dir": "auto", "size": 12})
    )
    state = forms.ChoiceField(
        label=_("State"),
        choices=[*Candidate.State.choices, (SKIPPED, _("skipped")), (ANY_STATE, _("any"))],
    )
    relation = forms.ChoiceField(label=_("Relation"), choices=[ANY, *RelationKind.choices])
    confidence = forms.IntegerField(label=_("From %"), min_value=0, max_value=100)
    frequency = forms.IntegerField(label=_("From uses"), min_value=0, max_value=10**12)
    pos = forms.ChoiceField(label=_("Part of speech"), choices=[ANY, *WORD_CLASSES])
    run = forms.IntegerField(label=_("Run"), min_value=0, max_value=2**31 - 1, widget=forms.Select)
    synset = forms.IntegerField(min_value=0, max_value=LARGEST_KEY, widget=forms.HiddenInput)
    sort = forms.ChoiceField(
        choices=[(s + name, name) for name in ORDERS for s in ("", "-")], widget=forms.HiddenInput
    )

    def __init__(self, project: Project, data: QueryDict) -> None:
        super().__init__(data, label_suffix="")
        for field in self.fields.values():
            field.required = False
        self.is_valid()
        self.chosen: dict[str, Any] = {
            name: value for name, value in self.cleaned_data.items() if value
        }
        if self.chosen.get("state") == Candidate.State.WAITING:
            del self.chosen["state"]
        self.selection = Selection(project, **self.chosen)

    @cached_property
    def batch_chosen(self) -> Batch | None:
        batches = self.selection.project.batches.defer("words")
        return batches.filter(pk=self.selection.batch).first() if self.selection.batch else None

    @property
    def title(self) -> object:
        if self.batch_chosen:
            return self.batch_chosen.name
        if self.chosen.keys() == {"kind"} and self.selection.kind in KINDS:
            return KINDS[self.selection.kind].label
        return _("Your selection")

    @property
    def scope(self) -> str:
        """The query for the same queue or batch, without the filters."""
        kept = {name: value for name, value in self.chosen.items() if name in ("kind", "batch")}
        return urlencode(kept)

    @property
    def query(self) -> str:
        return urlencode(self.chosen)
