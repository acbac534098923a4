"""The learned ranker for one part of speech."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np

from pipeline.attach import lessons, network
from pipeline.attach.candidates import COUNT, Candidates, find_candidates
from pipeline.attach.cards import Word
from pipeline.attach.evidence import KINDS
from pipeline.attach.evidence.base import Gather
from pipeline.attach.lessons import Example, Task
from pipeline.attach.material import Sources
from pipeline.attach.model import Model, keeper, learn
from pipeline.attach.queries import make_queries
from pipeline.attach.taxonomy import Taxonomy
from pipeline.attach.threads import in_parallel
from pipeline.progress import Progress
from pipeline.vectors import cache
from pipeline.vectors.vocabulary import chunks

VERSION = 5  # of the evidence and the network: raise it, and kept models are trained again
WORDS_AT_ONCE = 256
WORDS_A_STEP = 32
NOUN_EXAMPLES, OTHER_EXAMPLES = 10_000, 2500
STALE = 1.5  # a model is trained again once the wordnet has grown or shrunk by this factor


@dataclass
class Scored:
    words: Sequence[Word]
    candidates: Candidates
    logits: np.ndarray  # (words, candidates, outputs)


class View:
    """The evidence, given one state of the wordnet."""

    def __init__(self, sources: Sources, known: Taxonomy, gathers: list[Gather]) -> None:
        self.sources, self.known, self.gathers = sources, known, gathers

    def candidates(
        self, words: Sequence[Word], task: Task, unseen: Container[Word] = ()
    ) -> Candidates:
        return find_candidates(
            make_queries(words, task, self.sources, self.known, unseen), self.gathers, self.known
        )

    def score(self, words: Sequence[Word], task: Task, model: Model) -> Scored:
        found = self.candidates(words, task)
        batch = network.Batch(
            network.standardised(found.features, model.arrays), found.real, found.links
        )
        most = lessons.maturity(self.sources) ** 0.5  # every probability is multiplied by it
        return Scored(words, found, np.log(most) - np.log(np.exp(-model.score(batch)) + (1 - most)))


class Ranker:
    def __init__(self, sources: Sources, taxonomy: Taxonomy, progress: Progress) -> None:
        self.sources, self.taxonomy = sources, taxonomy
        self.evidence = list(
            in_parallel(lambda kind: kind(sources), KINDS, "Reading the wordnet", progress)
        )

    def view(self, known: Taxonomy) -> View:
        return View(self.sources, known, [evidence.given(known) for evidence in self.evidence])

    def model(self, task: Task, folder: Path, progress: Progress) -> Model | None:
        """Trained, or found in `folder`; None where there is too little to learn from."""
        material, pos = self.sources.material, self.sources.lexicon.pos
        items = lessons.teachers(task, self.taxonomy, self.sources)
        if len(items) < lessons.FEWEST_ITEMS or lessons.is_narrow(self.taxonomy, self.sources):
            return None
        size = (
            np.array(
                [len(items), self.taxonomy.parents.nnz, (self.sources.glosses.sizes > 0).sum()]
            )
            + 20
        )
        path = cache.entry(folder, "model", VERSION, material.fingerprint, pos, task.value)
        if (
            path.exists()
            and (abs(np.log((kept := cache.load(path))["size"] / size)) < np.log(STALE)).all()
        ):
            model = Model(kept)
        else:
            model = learn(self.examples(task, items, progress), material.settings.seed, progress)
            cache.save(path, model.arrays | {"size": size})
        return model if model.learned.any() else None

    def examples(self, task: Task, items: np.ndarray, progress: Progress) -> Iterator[Example]:
        wanted = (
            NOUN_EXAMPLES
            if (self.sources.lexicon.pos, task) == ("n", Task.WORD)
            else OTHER_EXAMPLES
        )
        folds = list(lessons.folds(items, wanted, self.sources.material.settings.seed))
        found = in_parallel(
            lambda fold: list(self._practise(task, fold)),
            folds,
            "Practising on known words",
            progress,
        )
        return chain.from_iterable(found)

    def _practise(self, task: Task, fold: np.ndarray) -> Iterator[Example]:
        fold = fold[
            np.argsort(keeper(fold), kind="stable")
        ]  # so that a network can pass over whole examples
        lesson = lessons.hide(task, self.taxonomy, fold)
        view = self.view(lesson.known)
        # If the text has nearly all the known words, some must play the part of those that it lacks.
        all_used = (
            task is Task.WORD and self.sources.used[fold].mean() > 1 - lessons.UNUSED_SHARE / 2
        )
        unseen = set(lesson.words[::6] if all_used else ())
        for part in chunks(len(fold), WORDS_AT_ONCE):
            found = view.candidates(lesson.words[part], task, unseen)
            answers = np.stack([found.pick(answer[part]) > 0 for answer in lesson.answers], axis=2)
            for step in chunks(len(answers), WORDS_A_STEP):
                rows = slice(step.start * COUNT, step.stop * COUNT)
                yield Example(
                    fold[part][step],
                    found.features[step],
                    found.real[step],
                    found.links[rows, rows],
                    answers[step],
                )
