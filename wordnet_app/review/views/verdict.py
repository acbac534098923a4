from typing import Any

from django import forms
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from wordnet_app.models import Candidate, Decision
from wordnet_app.models.proposal import RelationKind
from wordnet_app.review.deciding import ACCEPT, JUNK, REJECT, TOP, Choice


class VerdictForm(forms.Form):
    """What the card sends. The services judge it."""

    action = forms.ChoiceField(
        choices=[
            (name, name) for name in ("accept", "stay", "reject", "none", "junk", *Decision.Junk)
        ]
    )
    since = forms.DateTimeField()

    def choices(self, word: Candidate) -> list[Choice]:
        if not self.is_valid():
            raise InputError(_("The card is out of date. Reload the page."))
        action, since = self.cleaned_data["action"], self.cleaned_data["since"]
        if action in ("accept", "stay"):
            typed: dict[str, Any] = {
                name: self._text(name) for name in ("lemma", "pos", "gloss", "example")
            }
            return [
                Choice(word, ACCEPT, *at, stay=action == "stay", since=since, **typed)
                for at in self._accepted()
            ]
        if action in ("reject", "none"):
            return [Choice(word, REJECT, *at, since=since) for at in self._rejected(action)]
        lemma = self._text("form_of") if action == Decision.Junk.FORM else ""
        return [
            Choice(word, JUNK, junk="" if action == "junk" else action, lemma=lemma, since=since)
        ]

    def _text(self, name: str) -> str:
        return self.data.get(name, "").strip()

    def _all(self, name: str) -> list[str]:
        return self.data.getlist(name)  # type: ignore[attr-defined]

    def _accepted(self) -> list[tuple[str, str]]:
        relation, target = self._text("relation"), self._text("target")
        if not target and relation != TOP:
            raise InputError(_("Choose a place first, or search for one."))
        return [(relation, one) for one in dict.fromkeys([target, *self._all("also")])]

    def _rejected(self, action: str) -> list[tuple[str, str]]:
        """Nothing fits: that rejects the places that were in sight, and no others."""
        if action == "none":
            places = [place.partition(" ") for place in self._all("offered")]
            return [*((relation, target) for relation, _space, target in places), ("", "")]
        if not self._text("target") or self._text("relation") not in RelationKind.values:
            raise InputError(_("Choose the place to reject, or say that nothing fits."))
        return [(self._text("relation"), self._text("target"))]
