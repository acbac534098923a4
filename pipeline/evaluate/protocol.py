"""The whole evaluation, as plain values that can be written as JSON. docs/method.md describes them."""

from dataclasses import asdict, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline.attach.material import Extras, Material
from pipeline.attach.paper import Electorate
from pipeline.attach.placing import Placing, by_paper
from pipeline.attach.settings import Settings
from pipeline.attach.taxonomy import Taxonomy
from pipeline.attach.threads import sharing_cores
from pipeline.errors import InputError
from pipeline.evaluate import baselines
from pipeline.evaluate.grid import search
from pipeline.evaluate.holdout import FEWEST_WORDS, MOST_SHARE, Holdout, hold_out
from pipeline.evaluate.measures import Figures, measure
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
) -> Figures:
    """For each part of speech with enough words: the paper's method, two baselines and, if it is chosen, the ranker."""
    with sharing_cores():
        papers = Material.of(text, language, replace(settings, method="paper"), folder, progress)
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
            holdout.known.lexicon.pos: _simple_methods(holdout, papers, grid, progress)
            for holdout in held
        }
        if settings.method == "ranker":
            material = Material.of(text, language, settings, folder, progress)
            if extras:
                material.add(extras, taxonomies, [], progress)
            for holdout in held:
                part = parts[holdout.known.lexicon.pos]
                part["methods"] = {"ranker": _ranker(holdout, material, progress)} | part["methods"]
    return {"settings": asdict(settings), "parts": parts}


def _simple_methods(
    holdout: Holdout, material: Material, grid: bool, progress: Progress
) -> Figures:
    known, sets = holdout.known, {"dev": holdout.dev, "test": holdout.test}

    def paper_with(material: Material) -> Figures:
        return {
            name: measure(list(by_paper(s.words, known, material, progress)), s, holdout)
            for name, s in sets.items()
        }

    methods = {"paper": paper_with(material)}
    if not known.parents.nnz:
        return {"methods": methods, "grid": None}
    electorate = Electorate(
        known, known.lexicon.rows(material.vocabulary), material.embeddings.trained()
    )
    methods["nearest_neighbour"] = {
        n: measure(baselines.nearest_neighbour(s, electorate), s, holdout) for n, s in sets.items()
    }
    methods["commonest_parent"] = {
        n: measure(baselines.commonest_parent(s, known), s, holdout) for n, s in sets.items()
    }
    if not grid:
        return {"methods": methods, "grid": None}
    points = list(search(holdout.dev, electorate, progress))
    best = max(points, key=lambda point: point["product"])
    tuned = replace(material.settings, k=best["k"], m=best["m"], d=best["d"])
    methods["paper_tuned"] = paper_with(replace(material, settings=tuned))
    return {"methods": methods, "grid": {"best": best, "points": points}}


def _ranker(holdout: Holdout, material: Material, progress: Progress) -> Figures:
    dev, test = holdout.dev, holdout.test
    with TemporaryDirectory() as models:  # the project's own models have seen the held-out words
        places = Placing(holdout.known, material, (), Path(models), progress).place(
            dev.words + test.words
        )
    return {
        "dev": measure(places[: len(dev.words)], dev, holdout),
        "test": measure(places[len(dev.words) :], test, holdout),
    }
