"""The whole evaluation, as plain values for JSON. docs/method.md describes them."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, replace
from pathlib import Path

from pipeline.attach.cards import Place
from pipeline.attach.paper import NeighbourIndex
from pipeline.attach.placing import Attacher, by_paper
from pipeline.attach.resources import Extras, Resources
from pipeline.attach.settings import Settings
from pipeline.attach.taxonomy import Taxonomy
from pipeline.attach.threads import sharing_cores
from pipeline.errors import InputError
from pipeline.evaluate import baselines
from pipeline.evaluate.grid import search
from pipeline.evaluate.holdout import FEWEST_WORDS, MOST_SHARE, Holdout, WordSet, hold_out
from pipeline.evaluate.measures import Metrics, measure
from pipeline.files.folders import scratch_folder
from pipeline.languages import Language
from pipeline.messages import gettext as _
from pipeline.progress import Progress, silent
from pipeline.proposing.inputs import Inputs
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
    """For each part of speech with enough words: the paper's method, baselines and the ranker."""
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
                _(
                    "There is too little to evaluate on. It takes %(fewest)s words of one part of "
                    "speech that have a hypernym in the wordnet and are used in the text at least "
                    "%(uses)s times.",
                    fewest=f"{FEWEST_WORDS / MOST_SHARE:.0f}",
                    uses=settings.min_frequency,
                )
            )
        parts = {
            holdout.known.inventory.pos: _simple_methods(holdout, papers, grid, progress)
            for holdout in held
        }
        if settings.method == "ranker":
            resources = Resources.of(text, language, settings, folder, progress)
            extras = extras or Inputs(graph, text, language, settings, folder).extras
            resources.add(extras, taxonomies, [], progress)
            for holdout in held:
                part = parts[holdout.known.inventory.pos]
                ranker = _ranker(holdout, resources, progress)
                part["methods"] = {"ranker": ranker, **part["methods"]}
    return {"settings": asdict(settings), "parts": parts}


def _on_every_set(place: Callable[[WordSet], Iterable[list[Place]]], holdout: Holdout) -> Metrics:
    sets = holdout.sets.items()
    return {name: measure(list(place(words)), words, holdout) for name, words in sets}


def _simple_methods(
    holdout: Holdout, resources: Resources, grid: bool, progress: Progress
) -> Metrics:
    known = holdout.known

    def paper_with(settings: Settings) -> Metrics:
        own = replace(resources, settings=settings)
        return _on_every_set(lambda words: by_paper(words.words, known, own, progress), holdout)

    methods = {"paper": paper_with(resources.settings)}
    if not known.parents.nnz:
        return {"methods": methods, "grid": None}
    rows = known.inventory.rows(resources.vocabulary)
    index = NeighbourIndex(known, rows, resources.embeddings.trained())
    head_first = resources.language.head_first
    simplest: dict[str, Callable[[WordSet], list[list[Place]]]] = {
        "head_rule": lambda words: baselines.head_rule(words, known, head_first),
        "nearest_neighbour": lambda words: baselines.nearest_neighbour(words, index),
        "commonest_parent": lambda words: baselines.commonest_parent(words, known),
    }
    for name, place in simplest.items():
        methods[name] = _on_every_set(place, holdout)
    if not grid:
        return {"methods": methods, "grid": None}
    points = list(search(holdout.sets["dev"], index, progress))
    best = max(points, key=lambda point: point["product"])
    tuned = replace(resources.settings, k=best["k"], m=best["m"], d=best["d"])
    methods["paper_tuned"] = paper_with(tuned)
    return {"methods": methods, "grid": {"best": best, "points": points}}


def _ranker(holdout: Holdout, resources: Resources, progress: Progress) -> Metrics:
    with scratch_folder() as models:  # the project's own models have seen the held-out words
        attacher = Attacher(holdout.known, resources, (), models, progress)
        return _on_every_set(lambda words: attacher.place(words.words), holdout)
