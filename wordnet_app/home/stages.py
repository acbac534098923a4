"""Where a project stands on its path, and so what to do next."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from wordnet_app.models import Project
from wordnet_app.sources.translations import dictionaries_of
from wordnet_app.wordnet.browsing.outline import Outline

FLAT = 0.9  # a wordnet with this share of top synsets has no hierarchy to speak of
FEWEST_FOR_FLAT = 20


class Milestone(NamedTuple):
    label: Any
    is_done: bool


class Readiness:
    def __init__(self, project: Project, outline: Outline) -> None:
        self.has_wordnet = bool(outline.synsets)
        self.has_text = project.corpora.exists()
        self.has_dictionary = dictionaries_of(project).exists()
        self.has_pivot = bool(project.pivot_id)
        self.has_cards = project.runs.filter(published=True).exists()
        is_large = outline.synsets >= FEWEST_FOR_FLAT
        self.is_flat = is_large and len(outline.tops) > FLAT * outline.synsets

    @property
    def is_translating(self) -> bool:
        return self.has_dictionary or (self.has_pivot and not self.has_text)

    def stage(self, waiting: int, deferred: int) -> str:
        if waiting:
            return "review"
        if self.has_cards:
            return "deferred" if deferred else "done"
        if self.has_dictionary:
            return "concepts" if self.has_pivot else "pivot"
        if self.has_text:
            return "propose"
        if self.has_pivot:
            return "dictionary"
        if self.is_flat:
            return "pivot"
        return "text" if self.has_wordnet else "begin"

    @property
    def steps(self) -> list[Milestone]:
        if self.is_translating:
            steps = [
                Milestone(_("Pivot"), self.has_pivot),
                Milestone(_("Dictionary"), self.has_dictionary),
            ]
        else:
            steps = [Milestone(_("Wordnet"), True)] if self.has_wordnet else []
            steps.append(Milestone(_("Text"), self.has_text))
        steps.append(Milestone(_("Cards"), self.has_cards))
        return [*steps, Milestone(_("Review"), False), Milestone(_("Export"), False)]
