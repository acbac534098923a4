"""What a user should be told about a run."""

from collections.abc import Iterator

from pipeline.attach.cards import Card, Note
from pipeline.messages import gettext as _
from pipeline.messages import ngettext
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
        yield Note(
            "unplaced",
            _("No place in the wordnet was found for %(words)s.", words=_words(unplaced)),
        )


def _about_raw_scores(models: Models) -> Iterator[Note]:
    if models.translates:
        origin = _(
            "Places other than concepts come from patterns and from words that are used alike, and "
            "their scores are no probabilities."
        )
    else:
        origin = _(
            "These cards come from patterns and from words that are used alike, and their scores "
            "are no probabilities."
        )
    outlook = _(
        "Once the wordnet has a few hundred words under some 40 hypernyms, run again: the "
        "ranker takes over."
    )
    yield Note("bootstrap", f"{origin} {outlook}")
    if not any(pattern.on for pattern in models.inputs.patterns.patterns):
        yield Note("no_patterns", _("This language has no patterns yet. Add some under Patterns."))


def _about_the_text(cards: list[Card], ranked: list[Card], models: Models) -> Iterator[Note]:
    resources, settings = models.resources, models.inputs.settings
    assert resources
    tokens = len(resources.vocabulary.text.tokens)
    raw = {card.word for card in ranked if not all(place.calibrated for place in card.places)}
    by_paper = sum(card.word in raw for card in cards)
    if by_paper and settings.method == "ranker":
        yield Note(
            "uncalibrated",
            _(
                "The wordnet has too little to learn from, so the paper's score was used for "
                "%(words)s. That confidence is uncalibrated: it orders the places, but is "
                "no probability.",
                words=_words(by_paper),
            ),
        )
    if tokens < SMALL_TEXT:
        message = _(
            "The text has only %(tokens)s tokens. More would give better proposals.",
            tokens=f"{tokens:,}",
        )
        yield Note("small_text", message)
    least = settings.min_frequency
    if rare := sum(card.frequency < least and not card.word.synset for card in cards):
        outcome = _("Spelling and any gloss were used.")
        if settings.method == "paper":
            outcome = _("The paper's method cannot place these.")
        elif models.translates:
            outcome = _("Spelling, translations and any gloss were used.")
        yield Note(
            "rare",
            _(
                "The text has fewer than %(least)s uses of %(words)s. %(outcome)s",
                least=least,
                words=_words(rare),
                outcome=outcome,
            ),
        )
    own = resources.own_vectors
    if own and len(own.numbers) < FEW_OWN_VECTORS:
        yield Note(
            "few_vectors",
            _(
                "Only %(count)s of the %(total)s words in your vectors are words of this project. "
                "Are they for another language?",
                count=len(own.numbers),
                total=f"{own.total:,}",
            ),
        )


def _words(count: int) -> str:
    return ngettext("%(count)s word", "%(count)s words", count)
