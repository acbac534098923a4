"""The whole evaluation, as plain values that can be written as JSON. docs/method.md describes them."""

from dataclasses import asdict, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline.attach.paper import NeighbourIndex
from pipeline.attach.placing import Attacher, by_paper
from pipeline.attach.resources import Extras, Resources
from pipeline.attach.settings import Settings
from pipeline.attach.taxonomy import Taxonomy
from pipeline.attach.threads import sharing_cores
from pipeline.errors import InputError
from pipeline.evaluate import baselines
from pipeline.evaluate.grid import search
from pipeline.evaluate.holdout import FEWEST_WORDS, MOST_SHARE, Holdout, hold_out
from pipeline.evaluate.measures import Metrics, measure
from pipeline.languages import Language
from pipeline.progress import Progress, silent
from pipeline.text.corpus import Text
from pipeline.wordnet.graph import Graph


def evaluate(
    graph: Graph,
    text: Text,
    language: Language,
    settings: Settings,
    folder: Path,
    *,
    grid: bool = False,
    extras: Extras | None = None,
    progress: Progress = silent,
) -> Metrics:
    """For each part of speech with enough words: the paper's method, two baselines and, if it is chosen, the ranker."""
    with sharing_cores():
        papers = Resources.of(text, language, replace(settings, method="paper"), folder, progress)
        taxonomies = [Taxonomy.of(graph, pos, language) for pos in "nvar"]
        held = [
            found
            for taxonomy in taxonomies
            if (found := hold_out(taxonomy, papers.vocabulary, settings.seed))
        ]
        if not held:
            raise InputError(
                f"There is too little to evaluate on. It takes {FEWEST_WORDS / MOST_SHARE:.0f} words of one "
                "part of speech that have a hypernym in the wordnet and are used in the text "
                f"at least {settings.min_frequency} times."
            )
        parts = {
            holdout.known.inventory.pos: _simple_methods(holdout, papers, grid, progress)
            for holdout in held
        }
        if settings.method == "ranker":
            resources = Resources.of(text, language, settings, folder, progress)
            if extras:
                resources.add(extras, taxonomies, [], progress)
            for holdout in held:
                part = parts[holdout.known.inventory.pos]
                part["methods"] = {"ranker": _ranker(holdout, resources, progress)} | part[
                    "methods"
                ]
    return {"settings": asdict(settings), "parts": parts}


def _simple_methods(
    holdout: Holdout, resources: Resources, grid: bool, progress: Progress
) -> Metrics:
    known, sets = holdout.known, {"dev": holdout.dev, "test": holdout.test}

    def paper_with(resources: Resources) -> Metrics:
        return {
            name: measure(list(by_paper(s.words, known, resources, progress)), s, holdout)
            for name, s in sets.items()
        }

    methods = {"paper": paper_with(resources)}
    if not known.parents.nnz:
        return {"methods": methods, "grid": None}
    index = NeighbourIndex(
        known, known.inventory.rows(resources.vocabulary), resources.embeddings.trained()
    )
    methods["nearest_neighbour"] = {
        n: measure(baselines.nearest_neighbour(s, index), s, holdout) for n, s in sets.items()
    }
    methods["commonest_parent"] = {
        n: measure(baselines.commonest_parent(s, known), s, holdout) for n, s in sets.items()
    }
    if not grid:
        return {"methods": methods, "grid": None}
    points = list(search(holdout.dev, index, progress))
    best = max(points, key=lambda point: point["product"])
    tuned = replace(resources.settings, k=best["k"], m=best["m"], d=best["d"])
    methods["paper_tuned"] = paper_with(replace(resources, settings=tuned))
    return {"methods": methods, "grid": {"best": best, "points": points}}


def _ranker(holdout: Holdout, resources: Resources, progress: Progress) -> Metrics:
    dev, test = holdout.dev, holdout.test
    with TemporaryDirectory() as models:  # the project's own models have seen the held-out words
        places = Attacher(holdout.known, resources, (), Path(models), progress).place(
            dev.words + test.words
        )
    return {
        "dev": measure(places[: len(dev.words)], dev, holdout),
        "test": measure(places[len(dev.words) :], test, holdout),
    }
