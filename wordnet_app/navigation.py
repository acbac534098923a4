"""The menu beside every page of a project: five sections, of which the present one is open."""

from functools import lru_cache
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from wordnet_app.models import Role

# Each section's pages: the route, the label, and the least role that is shown it.
MENU = [
    (_("Home"), [("home", _("Home"), Role.VIEWER)]),
    (
        _("Review"),
        [
            ("review", _("Cards"), Role.REVIEWER),
            ("candidates", _("Candidates"), Role.VIEWER),
            ("concepts", _("Concepts"), Role.VIEWER),
            ("runs", _("Proposals"), Role.VIEWER),
            ("evaluation", _("Evaluation"), Role.VIEWER),
        ],
    ),
    (
        _("Wordnet"),
        [
            ("wordnet", _("Browse"), Role.VIEWER),
            ("health", _("Health"), Role.VIEWER),
            ("history", _("History"), Role.VIEWER),
            ("import", _("Import"), Role.OWNER),
            ("export", _("Export"), Role.VIEWER),
            ("releases", _("Releases"), Role.VIEWER),
        ],
    ),
    (
        _("Sources"),
        [
            ("corpora", _("Corpora"), Role.VIEWER),
            ("translations", _("Dictionaries"), Role.VIEWER),
            ("patterns", _("Patterns"), Role.VIEWER),
            ("similar", _("Similar words"), Role.VIEWER),
            ("language", _("Language"), Role.OWNER),
        ],
    ),
    (
        _("Project"),
        [
            ("team", _("Team"), Role.VIEWER),
            ("settings", _("Settings"), Role.OWNER),
        ],
    ),
]


class Section(NamedTuple):
    label: Any
    pages: dict[str, Any]  # each one's address, with its label

    @property
    def url(self) -> str:
        return next(iter(self.pages))


@lru_cache(maxsize=256)
def menu(slug: str, role: int) -> list[Section]:
    sections = []
    for heading, pages in MENU:
        shown = {reverse(name, args=[slug]): label for name, label, least in pages if role >= least}
        sections.append(Section(heading, shown))
    return sections


def context(request: HttpRequest) -> dict[str, Any]:
    if (project := getattr(request, "project", None)) is None:
        return {}
    sections = menu(project.slug, project.role)
    above = [url for section in sections for url in section.pages if request.path.startswith(url)]
    return {"project": project, "menu": sections, "here": max(above, key=len)}
