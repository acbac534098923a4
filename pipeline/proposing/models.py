"""What the proposers share. Each part is built when it is first needed, and then kept."""

from functools import cached_property
from itertools import islice

from pipeline.attach.cards import Note, Word
from pipeline.attach.placing import Attacher
from pipeline.attach.resources import Resources
from pipeline.attach.taxonomy import Taxonomy
from pipeline.concepts import encoded, training
from pipeline.concepts.evidence import Evidence
from pipeline.concepts.pivot import Pivot
from pipeline.concepts.ranker import ConceptRanker
from pipeline.concepts.usage import Usage
from pipeline.concepts.words import KnownWords
from pipeline.errors import InputError
from pipeline.messages import gettext as _
from pipeline.patterns import extraction
from pipeline.patterns.tokens import Reader
from pipeline.progress import Progress, silent
from pipeline.proposing.headwords import MOST_HEADWORDS, base_forms
from pipeline.proposing.inputs import Inputs
from pipeline.proposing.senses import SenseLookup
from pipeline.vectors import space

# The parts that do not depend on the wordnet.
LASTING = {
    *("resources", "frequency", "space", "usage", "headwords", "listed_pairs", "all_pairs"),
    "pivot",
}


class Models:
    """Unless it `may_train`, it makes do with the models that the last run kept."""

    def __init__(self, inputs: Inputs, progress: Progress = silent, may_train: bool = True) -> None:
        self.inputs, self.progress, self.may_train = inputs, progress, may_train
        self.notes: list[Note] = []
        self._attachers: dict[str, Attacher] = {}

    def for_inputs(self, inputs: Inputs) -> "Models":
        """For the same text and pivot after edits. What edits leave alone is shared."""
        models = Models(inputs, self.progress, self.may_train)
        vars(models).update({name: part for name, part in vars(self).items() if name in LASTING})
        return models

    @property
    def translates(self) -> bool:
        """Whether there is a pivot, and something that leads to it."""
        inputs, translating = self.inputs, self.inputs.translating
        if not translating or inputs.settings.method == "paper":
            return False
        return bool(translating.dictionary or translating.links or inputs.encoder)

    @cached_property
    def resources(self) -> Resources | None:
        """The text's vectors start to train at once."""
        inputs = self.inputs
        if not inputs.text:
            return None
        try:
            return Resources.of(
                inputs.text, inputs.language, inputs.settings, inputs.folder, self.progress
            )
        except InputError:
            # The text is too small. Patterns and a dictionary may still do without it.
            by_ranker = inputs.graph.synsets or inputs.settings.method == "paper"
            if by_ranker and not self.translates:
                raise
            return None

    @cached_property
    def taxonomies(self) -> dict[str, Taxonomy]:
        inputs = self.inputs
        return {pos: Taxonomy.of(inputs.graph, pos, inputs.language) for pos in "nvar"}

    @cached_property
    def senses(self) -> SenseLookup:
        return SenseLookup(self.inputs.graph, self.inputs.language)

    @cached_property
    def frequency(self) -> dict[str, int]:
        """The uses of each of the text's lemmas."""
        text = self.inputs.text
        return dict(zip(text.lemmas, text.counts.tolist(), strict=True)) if text else {}

    @cached_property
    def space(self) -> space.Space:
        """The run's word2vec vectors, by lemma."""
        inputs, settings = self.inputs, self.inputs.settings
        if not inputs.text or not self.resources:
            return space.EMPTY
        self.resources.embeddings.trained()
        return space.train(
            inputs.text,
            inputs.folder,
            skipgram=settings.architecture == "skipgram",
            stop_words=inputs.language.stop_words if settings.drop_stop_words else (),
            seed=settings.seed,
            min_frequency=settings.min_frequency,
        )

    @cached_property
    def headwords(self) -> dict[str, str]:
        """The text's commonest base forms, each with its likeliest part of speech."""
        inputs = self.inputs
        assert inputs.text
        reader = Reader(inputs.text, inputs.language, inputs.patterns)
        return dict(islice(base_forms(reader), MOST_HEADWORDS))

    @cached_property
    def listed_pairs(self) -> list[extraction.Found]:
        """What the patterns that take a list find. They are quick."""
        inputs = self.inputs
        assert inputs.text
        return extraction.from_lists(inputs.text, inputs.language, inputs.patterns, inputs.folder)

    @cached_property
    def all_pairs(self) -> list[extraction.Found]:
        inputs = self.inputs
        assert inputs.text
        return extraction.extract(
            inputs.text,
            inputs.language,
            inputs.patterns,
            inputs.folder,
            progress=self.progress,
            train=lambda: self.space,
        )

    def attacher(self, pos: str, words: list[Word]) -> Attacher:
        """`words` are all those to be placed, whose own vectors are read."""
        inputs, resources = self.inputs, self.resources
        assert resources
        if not self._attachers:
            resources.embeddings.start_joining()
            resources.add(inputs.extras, self.taxonomies.values(), words, self.progress)
        if pos in self._attachers:
            return self._attachers[pos]
        if inputs.encoder:
            # Here, since the ranker's threads cannot report progress.
            inventory = self.taxonomies[pos].inventory
            asked = [text for word in words for text in (word.lemma, word.gloss)]
            inputs.encoder.prepare([*inventory.written, *inventory.glosses, *asked], self.progress)
        self._attachers[pos] = Attacher(
            self.taxonomies[pos],
            resources,
            inputs.verdicts,
            inputs.folder,
            self.progress,
            self.may_train,
        )
        return self._attachers[pos]

    @cached_property
    def pivot(self) -> Pivot:
        assert self.inputs.translating
        self.progress(_("Reading the pivot"))
        return Pivot(self.inputs.translating.pivot, self.inputs.folder)

    @cached_property
    def known_words(self) -> KnownWords:
        inputs, translating = self.inputs, self.inputs.translating
        assert translating
        return KnownWords(
            inputs.graph, translating.links, translating.dictionary, self.pivot, inputs.language
        )

    @cached_property
    def usage(self) -> Usage:
        return Usage(self.frequency, self.resources)

    @cached_property
    def concept_ranker(self) -> ConceptRanker:
        inputs, translating = self.inputs, self.inputs.translating
        assert translating
        evidence = Evidence(self.known_words, self.usage, self.encoded_words())
        model = training.kept_model(
            evidence,
            translating,
            inputs.settings.seed,
            inputs.folder,
            self.progress,
            self.may_train,
        )
        return ConceptRanker(evidence, model, self.progress)

    def encoded_words(self) -> encoded.Encoded | None:
        encoder = self.inputs.encoder
        if not encoder or not len(self.pivot.plain_lemmas):
            return None
        self.progress(_("Trying the encoder"))
        skill = encoded.skill(encoder, self.known_words)
        if skill is not None and skill < encoded.PASS_MARK:
            message = _(
                "The encoder matched only %(skill)s of a sample of words with their translations, "
                "so it was not used to find concepts.",
                skill=f"{skill:.0%}",
            )
            self.notes.append(Note("encoder_unused", message))
            return None
        return encoded.Encoded(encoder, self.known_words, self.progress)
