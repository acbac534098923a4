"""Evaluate a project as a run would see it: on hypernyms and, with a pivot, on concepts."""

from dataclasses import asdict, replace
from typing import Any

from pipeline.attach.threads import sharing_cores
from pipeline.concepts import evaluation, training
from pipeline.concepts.evidence import Evidence
from pipeline.concepts.ranker import ConceptRanker
from pipeline.errors import InputError
from pipeline.evaluate.protocol import evaluate
from pipeline.messages import gettext as _
from pipeline.progress import Progress, silent
from pipeline.proposing.inputs import Inputs
from pipeline.proposing.models import Models


def evaluate_all(inputs: Inputs, grid: bool = False, progress: Progress = silent) -> dict[str, Any]:
    """What `evaluate` gives, with "concepts". Either may be empty, but not both."""
    concepts = evaluate_concepts(inputs, progress)
    figures = {"settings": asdict(inputs.settings), "parts": {}}
    try:
        if not inputs.text:
            raise InputError(_("There is no text to learn from. Add a corpus first."))
        if inputs.encoder:
            # Here, since the ranker's threads cannot report progress.
            glosses = [node.gloss for node in inputs.graph.synsets.values()]
            inputs.encoder.prepare(
                [*(lemma for lemma, _ in inputs.graph.senses), *glosses], progress
            )
        figures = evaluate(
            inputs.graph,
            inputs.text,
            inputs.language,
            inputs.settings,
            inputs.folder,
            grid=grid,
            extras=inputs.extras,
            progress=progress,
        )
    except InputError:
        if not concepts:
            raise
    return figures | {"concepts": concepts}


def evaluate_concepts(
    inputs: Inputs, progress: Progress = silent
) -> dict[str, evaluation.Metrics] | None:
    """None without a pivot, or with too few linked words."""
    translating, seed = inputs.translating, inputs.settings.seed
    if not translating or inputs.settings.method == "paper":
        return None
    whole = Models(inputs, progress)
    graph, translating, answers = evaluation.hold_out(
        inputs.graph, translating, whole.known_words, seed
    )
    if not answers:
        return None
    with sharing_cores():
        models = Models(replace(inputs, graph=graph, translating=translating), progress)
        models.pivot = whole.pivot
        evidence = Evidence(models.known_words, models.usage, models.encoded_words())
        # The project's kept model has seen the held-out words.
        model = training.learn(evidence, translating, seed, progress)
        return evaluation.measure(ConceptRanker(evidence, model, progress), answers)
