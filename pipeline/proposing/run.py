"""From a wordnet and its sources to the cards that reviewers see."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from pipeline.attach.cards import Card, Note, Word
from pipeline.attach.threads import sharing_cores
from pipeline.errors import InputError
from pipeline.messages import gettext as _
from pipeline.proposing import merging, notes
from pipeline.proposing.choosing import choose_words, not_in_dictionary, numbered, still_open
from pipeline.proposing.concepts import concept_places
from pipeline.proposing.models import Models
from pipeline.proposing.pairs import pair_cards
from pipeline.proposing.ranked import ranked_cards
from pipeline.proposing.similar import similar_cards


@dataclass
class Proposals:
    cards: list[Card] = field(default_factory=list)  # surest first; those with no place come last
    known: list[Word] = field(default_factory=list)  # listed, but in the wordnet already
    notes: list[Note] = field(default_factory=list)


def run(models: Models, words: Sequence[Word] | None) -> Proposals:
    """Cards for `words` or, given None, for what is best worth a look.

    With the same `models`, a second call for a few words takes a fraction of a second.
    """
    inputs = models.inputs
    if not inputs.text and not models.translates:
        raise InputError(_("There is no text to learn from. Add a corpus first."))
    with sharing_cores():
        chosen = choose_words(words, models)
        ranked = merging.without_ruled(ranked_cards(chosen.cards, models), inputs)
        listed = None
        if words is not None:
            # As they were chosen, with a guess at a part of speech, if they were.
            was_chosen = chosen.cards or chosen.known
            listed = [card.word for card in chosen.cards] if was_chosen else numbered(words)
        is_young = not merging.ranker_is_active(ranked)
        cards = merging.merge(ranked, _raw_cards(listed, is_young, models), inputs.language)
        if models.translates:
            new_words = [card.word for card in cards if not card.word.synset]
            concepts = concept_places(new_words, chosen.class_chances, models)
            cards = merging.with_concepts(cards, concepts, inputs)
        if models.resources:
            models.resources.embeddings.trained()  # no thread outlives the run
    cards = merging.without_ruled(cards, inputs)
    if words is None:
        cards = cards[: inputs.settings.max_words]
    if inputs.text and not cards and not (inputs.graph.synsets or inputs.leave_out or inputs.junk):
        tokens = f"{len(inputs.text.tokens):,}"
        raise InputError(
            _(
                "The text is too small to learn from: it has %(tokens)s tokens. Add more text.",
                tokens=tokens,
            )
        )
    return Proposals(cards, chosen.known, [*models.notes, *notes.about(cards, ranked, models)])


def warm_up(models: Models) -> None:
    """Build all that the first noun would wait for."""
    with suppress(InputError):  # a text that is too small is for a real word to report
        run(models, [Word("wordless", "n")])


def warm_up_ranker(models: Models, pos: str) -> None:
    """Build the ranker of another part of speech, if the wordnet has any of it."""
    with suppress(InputError), sharing_cores():
        ranked_cards([Card(Word("wordless", pos), 0)], models)


def _raw_cards(listed: Sequence[Word] | None, is_young: bool, models: Models) -> list[Card]:
    """From the proposers that need no wordnet. The paper's method stands alone."""
    inputs = models.inputs
    if not inputs.text or inputs.settings.method == "paper" or listed == []:
        return []
    cards = pair_cards(listed, is_young, models)
    if is_young:
        cards += similar_cards(listed, models)
    if listed is None and models.translates:
        cards = not_in_dictionary(cards, models)
    return still_open(cards, models)
