"""The learned ranker for one part of speech."""

import functools
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from itertools import chain
from pathlib import Path

import numpy as np

from pipeline.attach import folds, network
from pipeline.attach.candidates import COUNT, Candidates, find_candidates
from pipeline.attach.cards import Word
from pipeline.attach.evidence import KINDS
from pipeline.attach.evidence.base import Gather
from pipeline.attach.folds import Example, Task
from pipeline.attach.model import Model, learn, validation_split
from pipeline.attach.queries import make_queries
from pipeline.attach.resources import FeatureContext
from pipeline.attach.taxonomy import Taxonomy
from pipeline.attach.threads import in_parallel
from pipeline.progress import Progress
from pipeline.vectors import cache
from pipeline.vectors.vocabulary import chunks

WORDS_AT_ONCE = 256
WORDS_A_STEP = 32
NOUN_EXAMPLES, OTHER_EXAMPLES = 10_000, 2500
STALE = 1.5  # a model is trained again once the wordnet has grown or shrunk by this factor


@dataclass
class Scored:
    words: Sequence[Word]
    candidates: Candidates
    logits: np.ndarray  # (words, candidates, outputs)


@functools.cache
def _code_digest() -> str:
    """A feature may keep its name and change its meaning, so a kept model is of this code alone."""
    files = sorted(Path(__file__).parent.rglob("*.py"))
    return sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


class View:
    """The evidence, given one state of the wordnet."""

    def __init__(self, context: FeatureContext, known: Taxonomy, gathers: list[Gather]) -> None:
        self.context, self.known, self.gathers = context, known, gathers

    def candidates(
        self, words: Sequence[Word], task: Task, unseen: Container[Word] = ()
    ) -> Candidates:
        return find_candidates(
            make_queries(words, task, self.context, self.known, unseen), self.gathers, self.known
        )

    def score(self, words: Sequence[Word], task: Task, model: Model) -> Scored:
        found = self.candidates(words, task)
        batch = network.Batch(
            network.standardised(found.features, model.arrays), found.mask, found.links
        )
        most = folds.maturity(self.context) ** 0.5  # every probability is multiplied by it
        return Scored(words, found, np.log(most) - np.log(np.exp(-model.score(batch)) + (1 - most)))


class Ranker:
    def __init__(self, context: FeatureContext, taxonomy: Taxonomy, progress: Progress) -> None:
        self.context, self.taxonomy = context, taxonomy
        self.evidence = list(
            in_parallel(lambda kind: kind(context), KINDS, "Reading the wordnet", progress)
        )

    def view(self, known: Taxonomy) -> View:
        return View(self.context, known, [evidence.given(known) for evidence in self.evidence])

    @cached_property
    def whole(self) -> View:
        """With nothing hidden."""
        return self.view(self.taxonomy)

    def model(self, task: Task, folder: Path, progress: Progress) -> Model | None:
        """Trained, or found in `folder`; None where there is too little to learn from."""
        resources, pos = self.context.resources, self.context.inventory.pos
        items = folds.training_items(task, self.taxonomy, self.context)
        if len(items) < folds.FEWEST_ITEMS or folds.is_narrow(self.taxonomy, self.context):
            return None
        size = (
            np.array(
                [len(items), self.taxonomy.parents.nnz, (self.context.glosses.sizes > 0).sum()]
            )
            + 20
        )
        names = self.whole.candidates([Word("", pos)], task).names
        path = cache.entry(
            folder, "model", names, _code_digest(), resources.fingerprint, pos, task.value
        )
        if (
            path.exists()
            and (abs(np.log((kept := cache.load(path))["size"] / size)) < np.log(STALE)).all()
        ):
            model = Model(kept)
        else:
            model = learn(self.examples(task, items, progress), resources.settings.seed, progress)
            cache.save(path, model.arrays | {"size": size})
        return model if model.learned.any() else None

    def examples(self, task: Task, items: np.ndarray, progress: Progress) -> Iterator[Example]:
        wanted = (
            NOUN_EXAMPLES
            if (self.context.inventory.pos, task) == ("n", Task.WORD)
            else OTHER_EXAMPLES
        )
        groups = list(folds.divide(items, wanted, self.context.resources.settings.seed))
        found = in_parallel(
            lambda fold: list(self._make_examples(task, fold)),
            groups,
            "Making training examples",
            progress,
        )
        return chain.from_iterable(found)

    def _make_examples(self, task: Task, fold: np.ndarray) -> Iterator[Example]:
        fold = fold[
            np.argsort(validation_split(fold), kind="stable")
        ]  # so that a network can pass over whole examples
        lesson = folds.hide(task, self.taxonomy, fold)
        view = self.view(lesson.known)
        # If the text has nearly all the known words, some must play the part of those that it lacks.
        all_used = task is Task.WORD and self.context.used[fold].mean() > 1 - folds.UNUSED_SHARE / 2
        unseen = set(lesson.words[::6] if all_used else ())
        for part in chunks(len(fold), WORDS_AT_ONCE):
            found = view.candidates(lesson.words[part], task, unseen)
            answers = np.stack([found.pick(answer[part]) > 0 for answer in lesson.answers], axis=2)
            for step in chunks(len(answers), WORDS_A_STEP):
                rows = slice(step.start * COUNT, step.stop * COUNT)
                yield Example(
                    fold[part][step],
                    found.features[step],
                    found.mask[step],
                    found.links[rows, rows],
                    answers[step],
                )
