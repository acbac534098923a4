"""How often the right concept is found for linked words that were held out."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.cards import Word
from pipeline.concepts.ranker import ConceptRanker, Translating
from pipeline.concepts.words import KnownWords
from pipeline.wordnet.graph import Graph

HELD_OUT_SHARE, FEWEST_WORDS, MOST_WORDS = 0.2, 20, 1000
CALIBRATION_BINS = 10
Answers = dict[Word, set[str]]  # each word's concepts
Metrics = dict[str, float | None]


def hold_out(
    graph: Graph, translating: Translating, known: KnownWords, seed: int
) -> tuple[Graph, Translating, Answers]:
    """The project less some of the words that it learns from, and those words. None if too few."""
    unchecked = known.itself(list(translating.unchecked)).sum(axis=0) > 0
    words = [known.words[row] for row in np.flatnonzero(known.is_linked & ~unchecked)]
    linked = len(words)
    words += known.unlinked(translating.reviewed)
    size = min(int(HELD_OUT_SHARE * len(words)), MOST_WORDS)
    if size < FEWEST_WORDS:
        return graph, translating, {}
    numbers = np.random.default_rng(seed).permutation(len(words))[:size]
    links = known.links_of([words[number] for number in numbers])
    answers: Answers = {}
    for row, number in enumerate(numbers):
        concepts = mx.in_row(links, row).tolist() if number < linked else []
        answers[words[number]] = {known.pivot.ids[concept] for concept in concepts}
    gone = {(known.normalise(word.lemma), word.pos) for word in answers}

    def stays(lemma: str, pos: str) -> bool:
        return (known.normalise(lemma), pos) not in gone

    senses = {word: synsets for word, synsets in graph.senses.items() if stays(*word)}
    reviewed = [word for word in translating.reviewed if stays(word.lemma, word.pos)]
    return replace(graph, senses=senses), replace(translating, reviewed=reviewed), answers


def measure(ranker: ConceptRanker, answers: Answers) -> dict[str, Metrics]:
    """The ranker's metrics, and those of the first sense of the first translation."""
    words, known = list(answers), ranker.known
    ranked = ranker.concepts_for(words)
    metrics = _shares([[one.concept for one in own] for own in ranked], answers, known)
    confidence = np.array([own[0].probability if own else 0 for own in ranked])
    right = np.array(
        [bool(own) and own[0].concept in answers[w] for w, own in zip(words, ranked, strict=True)]
    )
    surest = np.argsort(-confidence, kind="stable")[: len(words) // 6]
    bins = np.minimum(confidence * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(int)
    metrics["surest_sixth"] = float(right[surest].mean())
    metrics["overconfidence"] = float(confidence.mean() - right.mean())
    metrics["calibration_error"] = float(
        abs(np.bincount(bins, confidence - right)).sum() / len(words)
    )
    baseline = [first_senses(word, known) for word in words]
    return {"ranker": metrics, "first_sense": _shares(baseline, answers, known)}


def first_senses(word: Word, known: KnownWords) -> list[str]:
    """By the order of its translations, and then of their senses."""
    pivot, concepts = known.pivot, []
    for sense in known.senses_of(word):
        for translation in sense.translations:
            readings = pivot.look_up(translation)
            for lemma in sorted(readings, key=readings.__getitem__, reverse=True):
                concepts += pivot.graph.senses.get((pivot.lemmas[lemma], word.pos), [])
    return list(dict.fromkeys(concepts))


def _shares(concepts: Sequence[Sequence[str]], answers: Answers, known: KnownWords) -> Metrics:
    """A word with no concept counts as a miss."""

    def found(depth: int) -> np.ndarray:
        pairs = zip(concepts, answers.values(), strict=True)
        return np.array([not right.isdisjoint(own[:depth]) for own, right in pairs])

    def share(hits: np.ndarray) -> float | None:
        return float(hits.mean()) if len(hits) else None

    translated = np.array([bool(known.senses_of(word)) for word in answers])
    return {
        "words": len(answers),
        "top1": share(found(1)),
        "top5": share(found(5)),
        "top1_translated": share(found(1)[translated]),
        "top1_untranslated": share(found(1)[~translated]),
        # Only for a method that gives probabilities.
        "surest_sixth": None,
        "overconfidence": None,
        "calibration_error": None,
    }
