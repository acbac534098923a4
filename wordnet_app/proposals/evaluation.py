from dataclasses import asdict
from typing import Any

from django.contrib.auth.models import User
from django.utils.translation import gettext_lazy as _

from wordnet_app import jobs
from wordnet_app.models import Job, Project
from wordnet_app.proposals.runs import settings_of

METHOD_NAMES = {
    "ranker": _("Ranker"),
    "paper": _("Sand et al."),
    "paper_tuned": _("Sand et al., tuned"),
    "head_rule": _("Head rule"),
    "nearest_neighbour": _("Nearest neighbour"),
    "commonest_parent": _("Commonest parent"),
}
CONCEPT_METHOD_NAMES = {"ranker": _("Ranker"), "first_sense": _("First sense")}


def evaluation_params(project: Project, grid: bool, **overrides: Any) -> dict[str, Any]:
    return {"settings": asdict(settings_of(project, **overrides)), "grid": grid}


def start_evaluation(project: Project, user: User) -> Job:
    """Of every method, with the search over the paper's settings."""
    params = evaluation_params(project, grid=True, method="ranker", cutoff=0)
    return jobs.start(project, user, "evaluate", str(_("Evaluating")), **params)


def on_test_words(part: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """The figures of each method on a part of speech, in the order to show them."""
    return {
        method: part["methods"][method]["test"]
        for method in METHOD_NAMES
        if method in part["methods"]
    }


def on_concepts(figures: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """The figures of each way to find a word's concept, by its name. Empty without a pivot."""
    concepts = figures.get("concepts") or {}
    return {str(CONCEPT_METHOD_NAMES[method]): own for method, own in concepts.items()}


def on_new_words(part: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """The same on words like the ones that people add, by each row's label. It may be empty."""
    rows = {}
    for method, name in METHOD_NAMES.items():
        sets = part["methods"].get(method, {})
        if "new" in sets and method != "paper_tuned":
            rows[str(name)] = sets["new"]
        if "new_glossed" in sets and method == "ranker":
            rows[str(_("Ranker, with a gloss"))] = sets["new_glossed"]
    return rows
