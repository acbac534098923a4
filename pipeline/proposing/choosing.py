"""Which words get a card: those of a list, or else the dictionary's and the text's."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.cards import Card, Note, Word
from pipeline.attach.choosing import choose, identity
from pipeline.concepts.pivot import PARTS_OF_SPEECH
from pipeline.concepts.word_classes import WordClasses
from pipeline.concepts.words import word_of
from pipeline.messages import gettext as _
from pipeline.proposing.models import Models
from pipeline.text.normalise import normalise

TINY = 100  # synsets: too few to teach the ranker which words are worth adding
SECOND_CLASS = 0.35  # a word that is this likely to have another part of speech gets another card


@dataclass
class Chosen:
    cards: list[Card]  # with no places yet
    known: list[Word] = field(default_factory=list)  # listed, but in the wordnet already
    # How likely a word's part of speech is, where the dictionary left it open.
    class_chances: dict[Word, float] = field(default_factory=dict)


def choose_words(words: Sequence[Word] | None, models: Models) -> Chosen:
    chosen = _offered(models) if words is None else _listed(words, models)
    chosen.cards = still_open(chosen.cards, models)
    return chosen


def still_open(cards: Iterable[Card], models: Models) -> list[Card]:
    inputs = models.inputs
    closed = {identity(word, inputs.language) for word in (*inputs.leave_out, *inputs.junk)}
    return [card for card in cards if identity(card.word, inputs.language) not in closed]


def numbered(words: Sequence[Word]) -> list[Word]:
    """A word that is listed again with another gloss is another sense, numbered from 2.

    Listed again with none, it is the first.
    """
    glosses: dict[tuple[str, str], list[str]] = defaultdict(list)
    found = []
    for word in words:
        if word.gloss and not word.sense and not word.synset:
            seen = glosses[normalise(word.lemma), word.pos]
            if word.gloss not in seen:
                seen.append(word.gloss)
            if number := seen.index(word.gloss):
                word = replace(word, sense=str(number + 1))
        found.append(word)
    for position, word in enumerate(found):
        if not word.gloss and (listed := glosses.get((normalise(word.lemma), word.pos))):
            found[position] = replace(word, gloss=listed[0])
    return found


def _listed(words: Sequence[Word], models: Models) -> Chosen:
    inputs, chosen = models.inputs, Chosen([])
    words = numbered(words)
    if models.translates:
        words = [sense for word in words for sense in _with_senses(word, models)]
        placed = models.known_words.is_placed(words)
        chosen.known = [word for word, done in zip(words, placed, strict=True) if done]
        words = [word for word, done in zip(words, placed, strict=True) if not done]
        words = _with_classes(words, models, chosen, every=not models.resources)
    if models.resources and (inputs.graph.synsets or inputs.settings.method == "paper"):
        chosen.cards, known = choose(
            words, models.taxonomies, models.resources, inputs.leave_out, inputs.junk
        )
        chosen.known += known
    elif models.translates:
        words = _with_classes(words, models, chosen, every=True)
        held = {w for w in words if not w.sense and models.senses.synsets(w.lemma, w.pos)}
        chosen.known += [word for word in words if word in held]
        chosen.cards = _cards((word for word in words if word not in held), models)
    return chosen


def _with_senses(word: Word, models: Models) -> list[Word]:
    """A bare word stands for all that the dictionary has under it."""
    if word.gloss or word.sense or word.synset:
        return [word]
    senses = [
        replace(word_of(sense), lemma=word.lemma, pos=word.pos or sense.pos)
        for sense in models.known_words.senses_of(word)
    ]
    return senses or [word]


def _with_classes(words: list[Word], models: Models, chosen: Chosen, every: bool) -> list[Word]:
    """Each with a part of speech. Unless `every`, a word with no translation is left as it is."""
    known = models.known_words
    open_words = [word for word in words if not word.pos and (every or known.senses_of(word))]
    if not open_words:
        return words
    readings: dict[Word, list[Word]] = {}
    for word, chances in zip(open_words, WordClasses(known).chances(open_words), strict=True):
        likely = np.flatnonzero(chances >= min(chances.max(), SECOND_CLASS))
        readings[word] = [replace(word, pos=PARTS_OF_SPEECH[number]) for number in likely]
        chosen.class_chances |= zip(readings[word], chances[likely].tolist(), strict=True)
    return [reading for word in words for reading in readings.get(word, [word])]


def _offered(models: Models) -> Chosen:
    inputs, chosen = models.inputs, Chosen([])
    by_paper = inputs.settings.method == "paper"
    if models.resources and (inputs.graph.synsets or by_paper):
        chosen.cards, _ = choose(
            None, models.taxonomies, models.resources, inputs.leave_out, inputs.junk
        )
        if len(inputs.graph.synsets) < TINY and not by_paper:
            chosen.cards = [card for card in chosen.cards if card.word.synset]
    if models.translates:
        chosen.cards = _from_dictionary(models, chosen) + not_in_dictionary(chosen.cards, models)
    return chosen


def not_in_dictionary(cards: list[Card], models: Models) -> list[Card]:
    """The dictionary's own cards serve for its words."""
    known = models.known_words
    return [
        c for c in cards if c.word.synset or known.normalise(c.word.lemma) not in known.dictionary
    ]


def _from_dictionary(models: Models, chosen: Chosen) -> list[Card]:
    """The senses not yet placed that are commonest, in the text and as their translations."""
    known, most = models.known_words, models.inputs.settings.max_words
    translating = models.inputs.translating
    assert translating
    senses = [sense for own in known.dictionary.values() for sense in own]
    translations = known.translate([[sense] for sense in senses])
    words = [word_of(sense) for sense in senses]
    tagged_uses = 1 + known.pivot.counts.sum(axis=1)
    translated = mx.row_maxima(mx.scale_columns(translations, tagged_uses))
    uses = [models.frequency.get(known.normalise(word.lemma), 0) for word in words]
    commonness = np.log1p(uses) + np.log1p(translated)
    reached = translations @ known.pivot.senses
    placed = reached.multiply(known.links_of(words)).sum(axis=1) > 0
    # So is a sense whose translations lead only to concepts that the language has no word for.
    is_open = ~np.isin(known.pivot.ids, list(translating.gaps))
    placed |= (translated > 0) & (reached @ is_open == 0)
    waiting = [
        words[number] for number in np.argsort(-commonness, kind="stable") if not placed[number]
    ]
    waiting = waiting[: most + len(models.inputs.leave_out) + len(models.inputs.junk)]
    cards = _cards(_with_classes(waiting, models, chosen, every=True), models)
    if lost := int((translated == 0).sum()):
        message = _(
            "Senses with no translation that is a word of the pivot: %(lost)s.", lost=f"{lost:,}"
        )
        models.notes.append(Note("untranslated", message))
    return still_open(cards, models)[:most]


def _cards(words: Iterable[Word], models: Models) -> list[Card]:
    language = models.inputs.language
    cards: dict[object, Card] = {}
    for word in words:
        uses = models.frequency.get(language.normalise(word.lemma), 0)
        cards.setdefault(identity(word, language), Card(word, uses))
    return list(cards.values())
