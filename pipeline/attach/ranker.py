"""The learned ranker for one part of speech."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, compress

import numpy as np

from pipeline.attach import folds, network, sampling
from pipeline.attach.branches import Branches
from pipeline.attach.candidates import COUNT, Candidates, find_candidates
from pipeline.attach.cards import Word
from pipeline.attach.context import FeatureContext
from pipeline.attach.evidence import KINDS
from pipeline.attach.evidence.base import Gather
from pipeline.attach.folds import Example, Task
from pipeline.attach.maturity import held_down
from pipeline.attach.model import Model, validation_split
from pipeline.attach.queries import make_queries
from pipeline.attach.sampling import Budget, Sample
from pipeline.attach.taxonomy import Taxonomy
from pipeline.attach.threads import in_parallel
from pipeline.messages import gettext as _
from pipeline.messages import gettext_noop
from pipeline.progress import Progress, silent
from pipeline.vectors.vocabulary import chunks

STAGE = gettext_noop("Making training examples")
WORDS_AT_ONCE = 128  # each takes about half a megabyte while its features are made
WORDS_A_STEP = 32


@dataclass
class Scored:
    words: Sequence[Word]
    candidates: Candidates
    logits: np.ndarray  # (words, candidates, outputs)


class View:
    """The evidence, given one state of the wordnet."""

    def __init__(self, context: FeatureContext, known: Taxonomy, gathers: list[Gather]) -> None:
        self.context, self.known, self.gathers = context, known, gathers
        self.branches = Branches(known)

    def candidates(self, words: Sequence[Word], unseen: np.ndarray | None = None) -> Candidates:
        queries = make_queries(words, self.context, self.known, unseen)
        return find_candidates(queries, self.gathers, self.known, self.branches)

    def score(self, words: Sequence[Word], model: Model) -> Scored:
        found = self.candidates(words)
        features = network.standardised(found.features, model.scale)
        logits = model.score(network.Batch(features, found.mask, found.links, found.glossed))
        return Scored(words, found, held_down(logits, self.context))


class Ranker:
    def __init__(self, context: FeatureContext, taxonomy: Taxonomy, progress: Progress) -> None:
        self.context, self.taxonomy = context, taxonomy
        self.evidence = list(
            in_parallel(lambda kind: kind(context), KINDS, _("Reading the wordnet"), progress)
        )

    def view(self, known: Taxonomy) -> View:
        self.context.vectors(known)  # before the threads, which all want them
        gathers = in_parallel(lambda evidence: evidence.given(known), self.evidence, "", silent)
        return View(self.context, known, list(gathers))

    @cached_property
    def whole(self) -> View:
        """With nothing hidden."""
        return self.view(self.taxonomy)

    @cached_property
    def feature_names(self) -> list[str]:
        return self.whole.candidates([Word("", self.context.inventory.pos)]).names

    def find_in_text(self, words: Sequence[Word]) -> None:
        """In one reading, or each batch of them would read it again."""
        resources, inventory = self.context.resources, self.context.inventory
        lemmas = [inventory.normalise(word.lemma) for word in words]
        rows = resources.vocabulary.rows(lemmas, inventory.pos)
        resources.occurrences.search(compress(lemmas, rows == len(resources.vocabulary)))

    def examples(self, task: Task, budget: Budget, progress: Progress) -> Iterator[Example]:
        """One fold after another, for each one's view of a large wordnet takes much memory."""
        samples = sampling.samples(task, budget, self.taxonomy, self.context)
        for done, sample in enumerate(samples):
            progress(_(STAGE), done, len(samples))
            yield from self._fold_examples(task, sample)

    def _fold_examples(self, task: Task, sample: Sample) -> Iterator[Example]:
        # Kinds of word are mixed, but the splits stay apart so that a network can skip its own.
        mixed = np.random.default_rng(0).permutation(len(sample.items))
        order = mixed[np.argsort(validation_split(sample.items[mixed]), kind="stable")]
        fold = folds.hide(task, self.taxonomy, sample.items[order])
        words = [
            replace(word, gloss=sample.glosses[number])
            for word, number in zip(fold.words, order, strict=True)
        ]
        unseen = sample.unseen[order]
        view = self.view(fold.known)
        self.find_in_text(words)

        def examples(part: slice) -> list[Example]:
            found = view.candidates(words[part], unseen[part])
            answers = np.stack([found.pick(answer[part]) > 0 for answer in fold.answers], axis=2)
            made = []
            for step in chunks(len(answers), WORDS_A_STEP):
                own, rows = order[part][step], slice(step.start * COUNT, step.stop * COUNT)
                example = Example(
                    items=sample.items[own],
                    weights=sample.weights[own],
                    calibration_weights=sample.calibration_weights[own],
                    features=found.features[step],
                    mask=found.mask[step],
                    links=found.links[rows, rows],
                    glossed=found.glossed[step],
                    answers=answers[step],
                    names=found.names,
                )
                made.append(example)
            return made

        batches = list(chunks(len(words), WORDS_AT_ONCE))
        return chain.from_iterable(in_parallel(examples, batches, _(STAGE), silent))
