"""Places for words of one part of speech, by the best means that there is enough to learn."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from pipeline.attach import paper
from pipeline.attach.cards import Place, Verdict, Word
from pipeline.attach.feedback import Feedback, learn_from
from pipeline.attach.folds import Task
from pipeline.attach.model import Model
from pipeline.attach.places import PlaceSelector, Ranked
from pipeline.attach.ranker import WORDS_AT_ONCE, Ranker
from pipeline.attach.resources import FeatureContext, Resources
from pipeline.attach.taxonomy import Taxonomy
from pipeline.attach.threads import in_parallel
from pipeline.progress import Progress
from pipeline.vectors.vocabulary import chunks

STAGE = "Placing words"
PAPER_BATCH = 4000


def by_paper(
    words: Sequence[Word], known: Taxonomy, resources: Resources, progress: Progress
) -> Iterator[list[Place]]:
    method = paper.hypernyms if known.parents.nnz else paper.synonyms
    vectors = resources.embeddings.trained()
    for part in chunks(len(words), PAPER_BATCH):
        progress(STAGE, part.start, len(words))
        found = method(words[part], known, resources.vocabulary, vectors, resources.settings)
        for word, places in zip(words[part], found, strict=True):
            yield [place for place in places if place.relation == "hypernym" or not word.synset]


def _task(word: Word) -> Task:
    return Task.DEFINED if word.synset else Task.WORD


class Attacher:
    """`folder` keeps the trained models. After its first call, `place` is quick."""

    def __init__(
        self,
        known: Taxonomy,
        resources: Resources,
        verdicts: Sequence[Verdict],
        folder: Path,
        progress: Progress,
    ) -> None:
        progress("Reading the wordnet")
        self.known, self.resources, self.folder, self.progress = known, resources, folder, progress
        self.ranker, self.selector = (
            Ranker(FeatureContext(resources, known.inventory), known, progress),
            PlaceSelector(known),
        )
        self._models: dict[Task, tuple[Model, Feedback | None] | None] = {}
        inventory = known.inventory
        self.verdicts = [
            v
            for v in verdicts
            if v.word.pos == inventory.pos
            and (not v.word.synset or v.word.synset in inventory.synset_numbers)
        ]

    def place(self, words: Sequence[Word]) -> list[list[Place]]:
        self.resources.embeddings.wait()
        needed = {task for word in words for task in self._tasks(word)}
        for task in Task:
            if task in needed and task not in self._models:
                model = self.ranker.model(task, self.folder, self.progress)
                self._models[task] = model and (model, self._feedback(task, model))
        judges = {task: kept for task in Task if (kept := self._models.get(task))}

        def rank(part: slice) -> list[list[Place]]:
            found: dict[Word, list[Ranked]] = {word: [] for word in words[part]}
            for task, (model, feedback) in judges.items():
                if own := [word for word in found if task in self._tasks(word)]:
                    scored = self.ranker.whole.score(own, task, model)
                    if feedback:
                        feedback.apply(scored)
                    for word, better in zip(
                        own, self.selector.places(scored, model.learned), strict=True
                    ):
                        found[word] = better + [
                            one for one in found[word] if "hypernym" not in one.place.relation
                        ]
            return [self.selector.in_order(found[word]) for word in words[part]]

        batches = in_parallel(rank, list(chunks(len(words), WORDS_AT_ONCE)), STAGE, self.progress)
        places = list(chain.from_iterable(batches))
        lacking = [number for number, own in enumerate(places) if self._lacks(own)]
        guesses = by_paper(
            [words[number] for number in lacking], self.known, self.resources, self.progress
        )
        for number, guessed in zip(lacking, guesses, strict=True):
            places[number][:0] = guessed
        return places

    def _tasks(self, word: Word) -> set[Task]:
        """A word with a gloss has both, and takes its hypernyms from the second."""
        return (
            {_task(word), Task.DEFINED}
            if word.gloss and self.ranker.context.glosses.words
            else {_task(word)}
        )

    def _feedback(self, task: Task, model: Model) -> Feedback | None:
        return learn_from(
            [v for v in self.verdicts if _task(v.word) is task], task, self.ranker, model
        )

    def _lacks(self, places: list[Place]) -> bool:
        """Whether the paper's score has a relation to add."""
        return (
            not any("hypernym" in place.relation for place in places)
            if self.known.parents.nnz
            else not places
        )
