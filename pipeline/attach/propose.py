"""One run: from a wordnet and a text to cards."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pipeline.attach import notes
from pipeline.attach.cards import Card, Note, Verdict, Word
from pipeline.attach.choosing import choose, identity
from pipeline.attach.placing import Attacher, by_paper
from pipeline.attach.resources import Extras, Resources
from pipeline.attach.settings import Settings
from pipeline.attach.taxonomy import Taxonomy
from pipeline.attach.threads import sharing_cores
from pipeline.languages import Language
from pipeline.progress import Progress, silent
from pipeline.text.corpus import Text
from pipeline.vectors.files import write_vectors
from pipeline.wordnet.graph import Graph


@dataclass
class Proposals:
    cards: list[Card] = field(default_factory=list)  # surest first; those with no place come last
    known: list[Word] = field(default_factory=list)  # listed, but in the wordnet already
    notes: list[Note] = field(default_factory=list)


def propose(
    graph: Graph,
    text: Text,
    language: Language,
    words: Sequence[Word] | None,
    settings: Settings,
    folder: Path,
    *,
    verdicts: Sequence[Verdict] = (),
    leave_out: Collection[Word] = (),
    junk: Collection[Word] = (),
    extras: Extras | None = None,
    progress: Progress = silent,
) -> Proposals:
    """Cards for `words` or, given None, for the words worth adding and the synsets that have no hypernym.

    `folder` keeps one project's vectors and models between runs. `verdicts` come oldest first. Words to `leave_out`
    and `junk` get no card, and junk also teaches which words not to offer.
    """
    with sharing_cores():
        resources = Resources.of(text, language, settings, folder, progress)
        taxonomies = {pos: Taxonomy.of(graph, pos, language) for pos in "nvar"}
        cards, known = choose(words, taxonomies, resources, leave_out, junk)
        if extras and settings.method == "ranker":
            resources.add(extras, taxonomies.values(), [card.word for card in cards], progress)
        for pos, taxonomy in taxonomies.items():
            own = [card for card in cards if card.word.pos == pos]
            if own and taxonomy.present.any():
                _fill(own, taxonomy, resources, verdicts, folder, progress)
        resources.embeddings.trained()
    cards.sort(key=_sureness, reverse=True)
    return Proposals(cards, known, list(notes.about(cards, resources)))


def _fill(
    cards: list[Card],
    known: Taxonomy,
    resources: Resources,
    verdicts: Sequence[Verdict],
    folder: Path,
    progress: Progress,
) -> None:
    words, language = [card.word for card in cards], resources.language
    if resources.settings.method == "paper":
        found = list(by_paper(words, known, resources, progress))
    else:
        found = Attacher(known, resources, verdicts, folder, progress).place(words)
    ruled = defaultdict(set)
    for verdict in verdicts:
        ruled[identity(verdict.word, language)].add((verdict.relation, verdict.target))
    for card, places in zip(cards, found, strict=True):
        closed = ruled.get(identity(card.word, language), ())
        card.places = [
            p
            for p in places
            if p.confidence >= resources.settings.cutoff and (p.relation, p.target) not in closed
        ]


def _sureness(card: Card) -> tuple[bool, bool, float]:
    """A raw score cannot be compared with a probability, so those cards follow the others."""
    calibrated = [place for place in card.places if place.calibrated]
    best = max(
        (place.confidence for place in calibrated or card.places if place.relation != "hyponym"),
        default=0,
    )
    return bool(calibrated), bool(card.places), best * card.worth


def export_vectors(
    text: Text,
    language: Language,
    settings: Settings,
    folder: Path,
    path: Path,
    progress: Progress = silent,
) -> None:
    """Write the word2vec vectors of these settings, trained first if need be; binary if `path` ends in .bin."""
    resources = Resources.of(text, language, settings, folder, progress)
    write_vectors(
        path,
        resources.vocabulary.keys,
        resources.embeddings.trained(),
        binary=path.suffix == ".bin",
    )
