"""Places for words of one part of speech, by the best means that there is enough to learn."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from pipeline.attach import paper
from pipeline.attach.cards import Place, Verdict, Word
from pipeline.attach.feedback import learn_from
from pipeline.attach.lessons import Task
from pipeline.attach.material import Material, Sources
from pipeline.attach.places import Placer, Ranked
from pipeline.attach.ranker import WORDS_AT_ONCE, Ranker
from pipeline.attach.taxonomy import Taxonomy
from pipeline.attach.threads import in_background, in_parallel
from pipeline.progress import Progress
from pipeline.vectors.vocabulary import chunks

STAGE = "Placing words"
PAPER_BATCH = 4000


def by_paper(words: Sequence[Word], known: Taxonomy, material: Material, progress: Progress) -> Iterator[list[Place]]:
    method = paper.hypernyms if known.parents.nnz else paper.synonyms
    vectors = material.embeddings.trained()
    for part in chunks(len(words), PAPER_BATCH):
        progress(STAGE, part.start, len(words))
        found = method(words[part], known, material.vocabulary, vectors, material.settings)
        for word, places in zip(words[part], found, strict=True):
            yield [place for place in places if place.relation == "hypernym" or not word.synset]


def _task(word: Word) -> Task:
    return Task.DEFINED if word.synset else Task.WORD


class Placing:
    """`folder` keeps the trained models."""

    def __init__(
        self, known: Taxonomy, material: Material, verdicts: Sequence[Verdict], folder: Path, progress: Progress
    ) -> None:
        progress("Reading the wordnet")
        self.known, self.material, self.folder, self.progress = known, material, folder, progress
        self.ranker, self.placer = Ranker(Sources(material, known.lexicon), known, progress), Placer(known)
        lexicon = known.lexicon
        self.verdicts = [
            v
            for v in verdicts
            if v.word.pos == lexicon.pos and (not v.word.synset or v.word.synset in lexicon.synset_numbers)
        ]

    def place(self, words: Sequence[Word]) -> list[list[Place]]:
        self.material.embeddings.joint  # noqa: B018  (waited for here, since only this thread may report progress)
        self.view = in_background(lambda: self.ranker.view(self.known))
        found: dict[Word, list[Ranked]] = {}
        for task in Task:
            found.update(self._rank([word for word in words if _task(word) is task], task))
        if self.ranker.sources.glosses.sizes.any():
            for word, better in self._rank([word for word in words if word.gloss and not word.synset], Task.DEFINED):
                found[word] = better + [one for one in found.get(word, []) if "hypernym" not in one.place.relation]
        places = {word: self.placer.in_order(found.get(word, [])) for word in words}
        lacking = [word for word in words if self._lacks(places[word])]
        for word, guesses in zip(lacking, by_paper(lacking, self.known, self.material, self.progress), strict=True):
            places[word] = guesses + places[word]
        return [places[word] for word in words]

    def _lacks(self, places: list[Place]) -> bool:
        """Whether the paper's score has a relation to add."""
        return not any("hypernym" in place.relation for place in places) if self.known.parents.nnz else not places

    def _rank(self, words: list[Word], task: Task) -> Iterator[tuple[Word, list[Ranked]]]:
        if not words or not (model := self.ranker.model(task, self.folder, self.progress)):
            return
        feedback = learn_from([v for v in self.verdicts if _task(v.word) is task], task, self.ranker, model)

        def rank(part: slice) -> list[tuple[Word, list[Ranked]]]:
            scored = self.view.result().score(words[part], task, model)
            if feedback:
                feedback.apply(scored)
            return list(zip(scored.words, self.placer.places(scored, model.learned), strict=True))

        for batch in in_parallel(rank, list(chunks(len(words), WORDS_AT_ONCE)), STAGE, self.progress):
            yield from batch
