"""From a wordnet and its sources to the suspects of every kind."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from pipeline.attach.cards import Note
from pipeline.attach.resources import Resources
from pipeline.attach.threads import sharing_cores
from pipeline.audit.duplicates import duplicates
from pipeline.audit.misplaced import MisplacedFinder
from pipeline.audit.missing import MissingSenseFinder
from pipeline.audit.suspects import KINDS, MOST_SUSPECTS, Judgement, Suspect, calibrate
from pipeline.audit.translated import LinkedWords
from pipeline.errors import InputError
from pipeline.files.folders import scratch_folder
from pipeline.messages import gettext as _
from pipeline.messages import gettext_noop
from pipeline.progress import Progress, silent
from pipeline.proposing.inputs import Inputs
from pipeline.proposing.models import Models
from pipeline.questions import LinkSubject, Subject, WordSubject
from pipeline.text import store
from pipeline.text.corpus import Text

# In log odds: a link that the pivot has too is seldom the fault of this wordnet.
VOUCHED = -2.5
NOTES = {
    "no_text": gettext_noop("There is no corpus, so no word's uses were compared with its senses."),
    "no_evidence": gettext_noop("Hypernyms were not checked: that needs a corpus, or glosses."),
    "few_links": gettext_noop("Hypernyms were not checked: the wordnet has too few to learn from."),
    "few_senses": gettext_noop(
        "Uses were not compared with senses: too few of the text's words have several senses to "
        "learn from."
    ),
    "no_dictionary": gettext_noop(
        "The words of linked synsets were not checked: that needs a dictionary or an encoder that "
        "knows enough of them."
    ),
}


@dataclass
class Audit:
    suspects: list[Suspect] = field(default_factory=list)  # surest first
    notes: list[Note] = field(default_factory=list)  # what could not be checked, and why

    def note(self, kind: str) -> None:
        self.notes.append(Note(kind, _(NOTES[kind])))


def audit(
    inputs: Inputs,
    settled: Collection[tuple[str, Subject]] = (),
    judgements: Sequence[Judgement] = (),
    progress: Progress = silent,
) -> Audit:
    """`settled` are the kinds and subjects that people have decided, which are not raised again."""
    if not inputs.graph.synsets:
        raise InputError(_("There is no wordnet to audit. Import one first."))
    found = Audit()
    with sharing_cores():
        models = Models(inputs, progress)
        suspects = [*_of_hierarchy(models, found), *_of_translations(models, found)]
        progress(_("Looking for duplicates"))
        links = inputs.translating.links if inputs.translating else {}
        for taxonomy in models.taxonomies.values():
            suspects += duplicates(taxonomy, links, inputs.language)
    seen, counts = set(settled), dict.fromkeys(KINDS, 0)
    calibrate(suspects, judgements)
    for suspect in sorted(suspects, key=lambda one: -one.probability):
        if (suspect.kind, suspect.subject) not in seen and counts[suspect.kind] < MOST_SUSPECTS:
            seen.add((suspect.kind, suspect.subject))
            counts[suspect.kind] += 1
            found.suspects.append(suspect)
            if isinstance(word := suspect.subject, WordSubject):
                suspect.detail["senses"] = _sense_count(word, models)
    return found


def _sense_count(word: WordSubject, models: Models) -> int:
    """In any spelling. Its card is settled once it has more."""
    known = models.taxonomies[word.pos]
    form = known.inventory.normalise(word.lemma)
    numbers = known.inventory.lemma_numbers
    lemmas = [numbers[form, is_name] for is_name in (False, True) if (form, is_name) in numbers]
    return len(set(known.senses[lemmas].indices))


def _of_hierarchy(models: Models, found: Audit) -> Iterator[Suspect]:
    inputs, progress = models.inputs, models.progress
    has_text = _resources(models) is not None
    if not has_text:
        found.note("no_text")
        models = Models(replace(inputs, text=_glosses_as_text(inputs, progress)), progress)
    resources = _resources(models)
    if not resources:
        found.note("no_evidence")
        return
    resources.embeddings.wait()
    has_links = has_senses = False
    for pos, taxonomy in models.taxonomies.items():
        if not taxonomy.parents.nnz and (pos in "ar" or not taxonomy.senses.nnz):
            continue
        attacher, seed = models.attacher(pos, []), inputs.settings.seed
        if (misplaced := MisplacedFinder(attacher, seed, progress).suspects()) is not None:
            has_links = True
            yield from (_unless_vouched(suspect, inputs) for suspect in misplaced)
        missing = MissingSenseFinder(attacher, seed, progress).suspects() if has_text else None
        if missing is not None:
            has_senses = True
            yield from missing
    if not has_links:
        found.note("few_links")
    if has_text and not has_senses:
        found.note("few_senses")


def _resources(models: Models) -> Resources | None:
    """A text that is too small to learn from is as good as none."""
    try:
        return models.resources
    except InputError:
        return None


def _glosses_as_text(inputs: Inputs, progress: Progress) -> Text | None:
    """A wordnet's glosses say enough of its words to check its hierarchy by."""
    graph, language, folder = inputs.graph, inputs.language, inputs.folder / "glosses"
    glossed = [node for node in graph.synsets.values() if node.gloss]
    if not glossed:
        return None
    lines = [f"{', '.join(node.lemmas)}: {' '.join(node.gloss.split())}\n\n" for node in glossed]
    store.discard(folder)
    with scratch_folder() as scratch:
        path = Path(scratch, "glosses.txt")
        path.write_text("".join(lines), encoding="utf-8")
        store.build([path], folder, language, progress)
    lemmas = {language.normalise(lemma) for lemma, _pos in graph.senses if " " not in lemma}
    return store.open_text([folder], language, lemmas)


def _unless_vouched(suspect: Suspect, inputs: Inputs) -> Suspect:
    subject, translating = suspect.subject, inputs.translating
    assert isinstance(subject, LinkSubject)
    if translating and (concept := translating.links.get(subject.synset)):
        pivot = translating.pivot
        classes = pivot.synsets[concept].instance_of
        above = {*classes}.union(*map(pivot.ancestors, [concept, *classes]))
        if translating.links.get(subject.other) in above:
            suspect.score += VOUCHED
    return suspect


def _of_translations(models: Models, found: Audit) -> Iterator[Suspect]:
    inputs, translating = models.inputs, models.inputs.translating
    if not translating or not translating.links:
        return
    wrong = None
    if translating.dictionary or inputs.encoder:
        words = LinkedWords(models.concept_ranker, inputs.graph, translating)
        yield from words.missing_senses()
        wrong = words.wrong_members(inputs.settings.seed)
    if wrong is None:
        found.note("no_dictionary")
    yield from wrong or ()
