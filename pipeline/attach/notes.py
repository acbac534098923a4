"""What a user should be told about a run."""

from collections.abc import Iterator

from pipeline.attach.cards import Card, Note
from pipeline.attach.resources import Resources

SMALL_TEXT = 500_000  # tokens
FEW_OWN_VECTORS = 50


def about(cards: list[Card], resources: Resources) -> Iterator[Note]:
    settings, tokens = resources.settings, len(resources.vocabulary.text.tokens)
    raw = sum(any(not place.calibrated for place in card.places) for card in cards)
    if raw and settings.method == "ranker":
        yield Note(
            "uncalibrated",
            f"The wordnet has too little to learn from, so the paper's score was used for {_words(raw)}. "
            "That confidence is uncalibrated: it orders the places, but is no probability.",
        )
    if tokens < SMALL_TEXT:
        yield Note(
            "small_text", f"The text has only {tokens:,} tokens. More would give better proposals."
        )
    if rare := sum(
        card.frequency < settings.min_frequency and not card.word.synset for card in cards
    ):
        outcome = (
            "The paper's method cannot place these."
            if settings.method == "paper"
            else "Spelling and any gloss were used."
        )
        yield Note(
            "rare",
            f"The text has fewer than {settings.min_frequency} uses of {_words(rare)}. {outcome}",
        )
    if unplaced := sum(not card.places for card in cards):
        yield Note("unplaced", f"No place in the wordnet was found for {_words(unplaced)}.")
    if (own := resources.own_vectors) and len(own.numbers) < FEW_OWN_VECTORS:
        yield Note(
            "few_vectors",
            f"Only {len(own.numbers)} of the {own.total:,} words in your vectors are words of this project. "
            "Are they for another language?",
        )


def _words(count: int) -> str:
    return "1 word" if count == 1 else f"{count:,} words"
