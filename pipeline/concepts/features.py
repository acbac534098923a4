"""For each word, its candidate concepts and the features of each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.cards import Word
from pipeline.attach.matrices import Matrix
from pipeline.concepts.encoded import Cosines
from pipeline.concepts.evidence import Evidence, Route
from pipeline.concepts.pivot import PARTS_OF_SPEECH, unit_rows
from pipeline.progress import Progress
from pipeline.vectors.vocabulary import chunks

WORDS_AT_ONCE = 256
CANDIDATES = 64
# In nominating them. Round figures, checked on folds of a Norwegian and a Swedish wordnet.
SLACK = 0.1  # a route whose votes sum to this has half its weight
BY_STEM, BY_MEANING, BY_GLOSSES = 0.3, 0.5, 0.3
Feature = tuple[str, np.ndarray]  # the array broadcasts to (words, candidates)


@dataclass
class Candidates:
    concepts: np.ndarray  # (words, candidates)
    mask: np.ndarray  # (words, candidates), false where a word has fewer
    features: np.ndarray  # (words, candidates, names)
    names: list[str]
    routes: list[Route]


def pick(cells: Matrix, columns: np.ndarray) -> np.ndarray:
    """Each row's values in its own columns: (rows, count)."""
    cells.sort_indices()
    rows = np.repeat(np.arange(len(columns)), columns.shape[1])
    return cells[rows, columns.ravel()].reshape(columns.shape)


class Rows:
    """The rows of a table that belong to each word's candidates."""

    def __init__(self, table: Matrix, concepts: np.ndarray) -> None:
        self.cells, self.shape = table[concepts.ravel()], concepts.shape
        self.word = mx.row_of_cells(self.cells) // concepts.shape[1]

    def dot(self, profiles: Matrix | np.ndarray) -> np.ndarray:
        """With each word's own row of `profiles`: (words, candidates)."""
        return self.times(profiles).sum(axis=1).reshape(self.shape)

    def largest(self, profiles: Matrix | np.ndarray) -> np.ndarray:
        return mx.row_maxima(self.times(profiles)).reshape(self.shape)

    def times(self, profiles: Matrix | np.ndarray) -> Matrix:
        if not self.cells.nnz:
            return self.cells
        if not isinstance(profiles, np.ndarray):
            profiles.sort_indices()
        factors = profiles[self.word, self.cells.indices]
        return mx.with_values(self.cells, self.cells.data * factors)


def batches(words: Sequence[Word], stage: str, progress: Progress) -> Iterator[np.ndarray]:
    """The numbers of a few words of one part of speech at a time."""
    done = 0
    for pos in PARTS_OF_SPEECH:
        numbers = np.flatnonzero([word.pos == pos for word in words])
        for part in chunks(len(numbers), WORDS_AT_ONCE):
            progress(stage, done + part.start, len(words))
            yield numbers[part]
        done += len(numbers)


def find_candidates(
    evidence: Evidence, words: Sequence[Word], required: Matrix | None = None
) -> Candidates:
    """The words have one part of speech. Their own links are never evidence.

    `required` (words, concepts) are made candidates whatever the evidence says.
    """
    cosines = Cosines(evidence.encoded, words) if evidence.encoded else None
    routes = list(evidence.routes(words, cosines))
    concepts, mask = _nominate(evidence, routes, words[0].pos, required)
    features = dict(_of_routes(evidence, routes, concepts, mask))
    features |= _of_translations(evidence, routes[0].lemmas, words, concepts)
    features |= _of_definition(features, mask)
    features |= _of_wordnet(evidence, words, concepts)
    features |= _of_words(evidence, words)
    features |= _of_encoder(cosines, concepts, mask)
    features |= {name: prior[concepts] for name, prior in evidence.pivot.priors.items()}
    table = np.empty((*concepts.shape, len(features)), np.float32)
    for column, values in enumerate(features.values()):
        table[:, :, column] = values
    table[~mask] = 0
    return Candidates(concepts, mask, table, list(features), routes)


def _nominate(
    evidence: Evidence, routes: list[Route], pos: str, required: Matrix | None
) -> tuple[np.ndarray, np.ndarray]:
    pivot = evidence.pivot
    lemmas = sum(route.weight * mx.shares(route.lemmas, SLACK) for route in routes)
    support = lemmas @ pivot.by_count.sqrt()
    support += BY_STEM * (lemmas @ pivot.lemma_terms) @ pivot.by_term
    for route in routes:
        if route.through is not None:
            neighbours = route.weight * mx.shares(route.through, SLACK)
            support += BY_MEANING * neighbours @ evidence.known.meanings
    prominence = 1 + pivot.priors["tagged uses"] + BY_GLOSSES * pivot.priors["uses in glosses"]
    support = mx.scale_columns(support, prominence * (pivot.pos == pos))
    if required is not None:
        support += required * (support.max() + 1)
    support = mx.strongest(support, CANDIDATES)
    mask = np.arange(CANDIDATES) < mx.row_sizes(support)[:, None]
    concepts = np.zeros(mask.shape, np.int32)
    concepts[mask] = support.indices
    return concepts, mask


def _relative(values: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """As a share of the word's best candidate's."""
    values = values * mask
    return values / (values.max(axis=1, keepdims=True) + 1e-6)


def _of_routes(
    evidence: Evidence, routes: list[Route], concepts: np.ndarray, mask: np.ndarray
) -> Iterator[Feature]:
    pivot = evidence.pivot
    members = Rows(pivot.members, concepts)
    descriptions = Rows(pivot.descriptions, concepts)
    ancestry = Rows(pivot.ancestry, concepts)
    for route in routes:
        senses = route.lemmas @ pivot.by_count
        meanings = senses if route.through is None else route.through @ evidence.known.meanings
        terms = mx.scale_columns(route.lemmas @ pivot.lemma_terms, pivot.term_weights)
        measures = {
            "member": members.largest(route.lemmas),
            "sense": pick(senses, concepts),
            "description": descriptions.dot(unit_rows(terms)),
            "kinship": ancestry.dot(unit_rows(meanings @ pivot.ancestry)),
        }
        if route.through is not None:
            measures["meaning"] = pick(meanings, concepts)
        for name, values in measures.items():
            yield f"{route.name}: {name}", np.sqrt(values)
            yield f"{route.name}: {name}, relative", _relative(values, mask)
        yield f"{route.name}: strength", np.sqrt(mx.row_maxima(route.lemmas))[:, None]


def _of_translations(
    evidence: Evidence, translations: Matrix, words: Sequence[Word], concepts: np.ndarray
) -> Iterator[Feature]:
    pivot, known = evidence.pivot, evidence.known
    each = mx.binary(translations)
    meeting = pick(each @ pivot.senses, concepts)
    yield "translations that meet", np.log1p(meeting)
    yield "share of members", meeting / np.maximum(mx.row_sizes(pivot.members)[concepts], 1)
    yield "translations", np.log1p(mx.row_sizes(each))[:, None]
    yield "translated senses", np.log1p((meeting > 0).sum(axis=1, keepdims=True))
    yield "first member", pick(translations @ pivot.first_members, concepts)
    yield "sense order", np.sqrt(pick(translations @ pivot.by_order, concepts))
    yield "sense count", np.log1p(pick(each @ pivot.counts, concepts))
    members = Rows(pivot.members, concepts)
    back = np.bincount(known.translations.indices, minlength=len(pivot.lemmas))
    yield "back-translations", members.largest(mx.scale_columns(each, 1 / np.maximum(back, 1)))
    translated_members = (pivot.members @ (back > 0))[concepts]
    yield "other translated members", np.log1p(np.maximum(translated_members - meeting, 0))
    polysemy = np.maximum(pivot.senses @ (pivot.pos == words[0].pos), 1)
    yield "monosemy", members.largest(mx.scale_columns(each, 1 / polysemy))
    yield "translated hypernym", pick(each @ pivot.senses @ pivot.children, concepts) > 0
    yield "translated hyponym", pick(each @ pivot.senses @ pivot.parents, concepts) > 0


def _of_definition(features: dict[str, np.ndarray], mask: np.ndarray) -> list[Feature]:
    """Which of the translations' senses a definition fits best."""
    is_translated = mask & (features["translations: member"] > 0)
    found = []
    for name in "definition: description", "definition: kinship":
        fit = features[name] * is_translated
        found.append((f"{name}, among the translations' senses", _relative(fit, mask)))
        found.append((f"{name}, below their best", fit.max(axis=1, keepdims=True) - fit))
    return found


def _of_wordnet(
    evidence: Evidence, words: Sequence[Word], concepts: np.ndarray
) -> Iterator[Feature]:
    """What the project has near each concept, less what it has only through this word."""
    pivot, known = evidence.pivot, evidence.known
    everyone = known.links.sum(axis=0)
    own = known.links_of(words)

    def count(*steps: Matrix) -> np.ndarray:
        total, through_own = everyone, own
        for step in steps:
            total, through_own = total @ step, through_own @ step
        return np.maximum(total[concepts] - pick(through_own, concepts), 0)

    here = count()
    sisters = np.maximum(count(pivot.parents, pivot.children) - here, 0)
    homonyms = count(pivot.members, pivot.senses) - here * mx.row_sizes(pivot.members)[concepts]
    yield "linked senses", np.log1p(everyone.sum())
    yield "has a word", here > 0
    yield "its words", np.log1p(here)
    yield "words of hypernyms", np.log1p(count(pivot.children))
    yield "words of hyponyms", np.log1p(count(pivot.parents))
    yield "words of sisters", np.log1p(sisters)
    yield "words of its lemmas' other senses", np.log1p(np.maximum(homonyms, 0))


def _of_words(evidence: Evidence, words: Sequence[Word]) -> Iterator[Feature]:
    lemmas = [evidence.known.normalise(word.lemma) for word in words]
    yield "uses", np.log1p([[evidence.usage.frequency.get(lemma, 0)] for lemma in lemmas])
    yield "letters", np.log1p([[len(lemma)] for lemma in lemmas])
    yield "phrase", np.array([[" " in lemma] for lemma in lemmas])
    yield "the pivot has counts", np.array(bool(evidence.pivot.graph.counts))
    yield "noun", np.array(words[0].pos == "n")
    yield "verb", np.array(words[0].pos == "v")


def _of_encoder(
    cosines: Cosines | None, concepts: np.ndarray, mask: np.ndarray
) -> Iterator[Feature]:
    """How near the word is to the words of each concept, of its hypernyms and of its gloss."""
    names = "best member", "members", "hypernyms", "description"
    measures = [np.zeros(concepts.shape)] * len(names)
    if cosines:
        encoded, to_lemmas = cosines.encoded, cosines.to_lemmas
        members = Rows(encoded.members, concepts)
        measures = [
            members.largest(to_lemmas),
            members.dot(to_lemmas) / np.maximum(mx.row_sizes(encoded.members)[concepts], 1),
            Rows(encoded.hypernyms, concepts).largest(to_lemmas),
            Rows(encoded.descriptions, concepts).dot(to_lemmas**2),
        ]
    for name, values in zip(names, measures, strict=True):
        yield f"encoder's cosine: {name}", values
        yield f"encoder's cosine: {name}, relative", _relative(values, mask)
