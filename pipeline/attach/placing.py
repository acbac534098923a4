"""Places for words of one part of speech, by the best means that there is enough to learn."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from pipeline.attach import paper
from pipeline.attach.cards import Place, Verdict, Word
from pipeline.attach.context import FeatureContext
from pipeline.attach.feedback import Reviewed
from pipeline.attach.folds import Task
from pipeline.attach.kept import KeptModels
from pipeline.attach.places import PlaceSelector, Ranked
from pipeline.attach.ranker import WORDS_AT_ONCE, Ranker
from pipeline.attach.resources import Resources
from pipeline.attach.sampling import COMMON_WORDS, Budget
from pipeline.attach.taxonomy import Taxonomy
from pipeline.attach.threads import in_parallel
from pipeline.messages import gettext as _
from pipeline.messages import gettext_noop
from pipeline.progress import Progress
from pipeline.vectors.vocabulary import chunks

STAGE = gettext_noop("Placing words")
PAPER_BATCH = 4000


def by_paper(
    words: Sequence[Word], known: Taxonomy, resources: Resources, progress: Progress
) -> Iterator[list[Place]]:
    method = paper.hypernyms if known.parents.nnz else paper.synonyms
    vectors = resources.embeddings.trained()
    for part in chunks(len(words), PAPER_BATCH):
        progress(_(STAGE), part.start, len(words))
        found = method(words[part], known, resources.vocabulary, vectors, resources.settings)
        for word, places in zip(words[part], found, strict=True):
            yield [place for place in places if place.relation == "hypernym" or not word.synset]


def _task(word: Word) -> Task:
    return Task.SYNSET if word.synset else Task.WORD


def _is_hypernym(place: Place) -> bool:
    return place.relation.endswith("hypernym")


class Attacher:
    """After its first call, `place` takes milliseconds a word.

    `folder` keeps the trained models. Without `train` none is made: a kept one serves however
    stale it is, and where there is none the paper's score does.
    """

    def __init__(
        self,
        known: Taxonomy,
        resources: Resources,
        verdicts: Sequence[Verdict],
        folder: Path,
        progress: Progress,
        train: bool = True,
    ) -> None:
        progress(_("Reading the wordnet"))
        self.known, self.resources, self.progress = known, resources, progress
        context = FeatureContext(resources, known.inventory)
        self.ranker = Ranker(context, known, progress)
        self.selector = PlaceSelector(known, context)
        self.kept = KeptModels(self.ranker, folder, progress, train)
        self.verdicts = [verdict for verdict in verdicts if verdict.word.pos == known.inventory.pos]
        self._models: dict[tuple[Task, Budget], Reviewed | None] = {}

    def model(self, task: Task, words: Sequence[Word] = ()) -> Reviewed | None:
        """The one that suits these words."""
        self.resources.embeddings.wait()
        budget = self.kept.budget_for(words) if task is Task.WORD else COMMON_WORDS
        if (task, budget) not in self._models:
            verdicts = [verdict for verdict in self.verdicts if _task(verdict.word) is task]
            self._models[task, budget] = self.kept.reviewed(task, budget, verdicts)
        return self._models[task, budget]

    def place(self, words: Sequence[Word]) -> list[list[Place]]:
        found: dict[Word, list[Place]] = {word: [] for word in words}
        for task in Task:
            own = [word for word in found if _task(word) is task]
            if own and (model := self.model(task, own)):
                found |= zip(own, self._by_model(own, model), strict=True)
        lacking = [word for word, places in found.items() if self._lacks(places)]
        guesses = by_paper(lacking, self.known, self.resources, self.progress)
        for word, guessed in zip(lacking, guesses, strict=True):
            found[word][:0] = guessed
        return [list(found[word]) for word in words]

    def _by_model(self, words: list[Word], model: Reviewed) -> Iterator[list[Place]]:
        self.ranker.find_in_text(words)
        batches = [words[part] for part in chunks(len(words), WORDS_AT_ONCE)]
        found = in_parallel(
            lambda batch: self._cards(batch, model), batches, _(STAGE), self.progress
        )
        return chain.from_iterable(found)

    def _cards(self, words: list[Word], model: Reviewed) -> list[list[Place]]:
        ranked = self._rank(words, model)
        # No synonym in training has a gloss. So a gloss decides only the hypernyms.
        glossed = [number for number, word in enumerate(words) if word.gloss and not word.synset]
        bare = self._rank([replace(words[number], gloss="") for number in glossed], model)
        for number, without_gloss in zip(glossed, bare, strict=True):
            hypernyms = [one for one in ranked[number] if _is_hypernym(one.place)]
            others = [one for one in without_gloss if not _is_hypernym(one.place)]
            ranked[number] = hypernyms + others
        return [self.selector.in_order(own) for own in ranked]

    def _rank(self, words: list[Word], reviewed: Reviewed) -> list[list[Ranked]]:
        if not words:
            return []
        scored = self.ranker.whole.score(words, reviewed.model)
        scored.logits += reviewed.shifts[scored.candidates.synsets]
        return list(self.selector.places(scored, reviewed.model.learned))

    def _lacks(self, places: list[Place]) -> bool:
        """Whether the paper's score has a relation to add."""
        if self.known.parents.nnz:
            return not any(map(_is_hypernym, places))
        return not places
