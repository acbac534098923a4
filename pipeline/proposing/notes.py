"""What a user should be told about a run."""

from collections.abc import Iterator

from pipeline.attach.cards import Card, Note
from pipeline.proposing.merging import ranker_is_active
from pipeline.proposing.models import Models

SMALL_TEXT = 500_000  # tokens
FEW_OWN_VECTORS = 50


def about(cards: list[Card], ranked: list[Card], models: Models) -> Iterator[Note]:
    """`ranked` are the cards as the ranker alone left them."""
    inputs, is_young = models.inputs, not ranker_is_active(ranked)
    if inputs.text and is_young and inputs.settings.method == "ranker" and cards:
        yield from _about_raw_scores(models)
    if models.resources and (inputs.graph.synsets or inputs.settings.method == "paper"):
        yield from _about_the_text(cards, ranked, models)
    if unplaced := sum(not card.places for card in cards):
        yield Note("unplaced", f"No place in the wordnet was found for {_words(unplaced)}.")


def _about_raw_scores(models: Models) -> Iterator[Note]:
    subject = "Places other than concepts" if models.translates else "These cards"
    yield Note(
        "bootstrap",
        f"{subject} come from patterns and from words that are used alike, and their scores are "
        "no probabilities. Once the wordnet has a few hundred words under some 40 hypernyms, run "
        "again: the ranker takes over.",
    )
    if not any(pattern.on for pattern in models.inputs.patterns.patterns):
        yield Note("no_patterns", "This language has no patterns yet. Add some under Patterns.")


def _about_the_text(cards: list[Card], ranked: list[Card], models: Models) -> Iterator[Note]:
    resources, settings = models.resources, models.inputs.settings
    assert resources
    tokens = len(resources.vocabulary.text.tokens)
    raw = {card.word for card in ranked if not all(place.calibrated for place in card.places)}
    by_paper = sum(card.word in raw for card in cards)
    if by_paper and settings.method == "ranker":
        yield Note(
            "uncalibrated",
            "The wordnet has too little to learn from, so the paper's score was used for "
            f"{_words(by_paper)}. That confidence is uncalibrated: it orders the places, "
            "but is no probability.",
        )
    if tokens < SMALL_TEXT:
        message = f"The text has only {tokens:,} tokens. More would give better proposals."
        yield Note("small_text", message)
    least = settings.min_frequency
    if rare := sum(card.frequency < least and not card.word.synset for card in cards):
        outcome = "Spelling and any gloss were used."
        if settings.method == "paper":
            outcome = "The paper's method cannot place these."
        elif models.translates:
            outcome = "Spelling, translations and any gloss were used."
        yield Note("rare", f"The text has fewer than {least} uses of {_words(rare)}. {outcome}")
    own = resources.own_vectors
    if own and len(own.numbers) < FEW_OWN_VECTORS:
        yield Note(
            "few_vectors",
            f"Only {len(own.numbers)} of the {own.total:,} words in your vectors are words of "
            "this project. Are they for another language?",
        )


def _words(count: int) -> str:
    return "1 word" if count == 1 else f"{count:,} words"
