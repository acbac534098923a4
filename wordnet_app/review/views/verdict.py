"""What the card sends, as choices. The services judge them."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.targets import Target
from wordnet_app.models import Candidate, Decision
from wordnet_app.review.deciding import ACCEPT, JUNK, REJECT, SISTER, TOP, Choice
from wordnet_app.review.details import Details, ExtraRelation
from wordnet_app.review.kinds import kind_of
from wordnet_app.wordnet.views.common import split_lemmas

ACTIONS = ("accept", "stay", "reject", "none", "junk", *Decision.Junk)
Place = tuple[str, str]  # a relation and a target


class VerdictForm(forms.Form):
    # A button that names a place has no action of its own, and accepts.
    action = forms.ChoiceField(choices=[(name, name) for name in ACTIONS], required=False)
    since = forms.DateTimeField()

    def choices(self, word: Candidate) -> list[Choice]:
        if not self.is_valid():
            raise InputError(_("The card is out of date. Reload the page."))
        action, since = self.cleaned_data["action"] or "accept", self.cleaned_data["since"]
        if action in ("accept", "stay"):
            return self._acceptances(word, stay=action == "stay", since=since)
        if action == "none":
            # That rejects the places that were in sight, and no others.
            places = [*self._places_in("offered"), ("", "")]
            return [Choice(word, REJECT, *place, since=since) for place in places]
        if action == "reject":
            return [Choice(word, REJECT, *self._rejected(word), since=since)]
        lemma = self._text("form_of") if action == Decision.Junk.FORM else ""
        junk = "" if action == "junk" else action
        return [Choice(word, JUNK, junk=junk, lemma=lemma, since=since)]

    def _acceptances(self, word: Candidate, **shared: Any) -> list[Choice]:
        places = self._chosen(word)
        if not places:
            raise InputError(_("Choose a place first, or search for one."))
        shared |= {name: self._text(name) for name in ("lemma", "pos", "gloss", "example")}
        choices = [Choice(word, ACCEPT, *place, another_sense=True, **shared) for place in places]
        extras = tuple(dict.fromkeys(map(ExtraRelation.parse, self._all("extra"))))
        choices[0].drawn = self._text("drawn")
        choices[0].details = Details(
            self._text("gloss_source"), self._text("example_source"), extras
        )
        return choices

    def _rejected(self, word: Candidate) -> Place:
        places = self._chosen(word)
        if not places or places[0][0] in (SISTER, TOP):
            raise InputError(_("Choose the place to reject, or say that nothing fits."))
        return places[0]

    def _chosen(self, word: Candidate) -> list[Place]:
        """The one that is drawn, then those that are ticked."""
        relation, target = self._text("relation"), self._text("target")
        is_whole = target or relation in kind_of(word).without_target
        drawn = [(relation, target)] if is_whole else []
        ticked = [(relation, other) for other in self._all("also")]
        pressed = self._places_in("place")
        # A button for an answer with no target, such as a gap, overrules what is ticked.
        if alone := [place for place in pressed if place[0] in kind_of(word).without_target]:
            return alone[:1]
        lemmas = split_lemmas(self._text("words"))
        typed = [("synonym", str(Target.new(lemma.strip()))) for lemma in lemmas]
        return list(dict.fromkeys([*drawn, *ticked, *pressed, *typed]))

    def _places_in(self, name: str) -> list[Place]:
        parts = [text.partition(" ") for text in self._all(name)]
        return [(relation, target) for relation, _space, target in parts]

    def _text(self, name: str) -> str:
        return self.data.get(name, "").strip()

    def _all(self, name: str) -> list[str]:
        return self.data.getlist(name)  # type: ignore[attr-defined]
