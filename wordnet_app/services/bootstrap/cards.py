"""The cards that need no wordnet to learn from. A run merges them, by word, after the ranker's."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from pipeline.attach.cards import PIVOT, Card, Word
from pipeline.bootstrap.frequent import frequent_cards
from pipeline.bootstrap.lexicon import Lexicon
from pipeline.bootstrap.pair_cards import pair_cards
from pipeline.bootstrap.translation import Translator
from pipeline.patterns import extraction
from pipeline.patterns.tokens import Reader
from pipeline.progress import Progress
from pipeline.text.corpus import Text
from pipeline.vectors import space
from pipeline.wordnet.graph import Graph
from wordnet_app.models import Project, Synset
from wordnet_app.services.bootstrap import translations
from wordnet_app.services.bootstrap.patterns import grammar_of
from wordnet_app.services.bootstrap.similar import stop_words_dropped
from wordnet_app.services.deciding import pivoting
from wordnet_app.services.graphs import graph_of
from wordnet_app.services.languages import language_of

PAIR_CARDS_BESIDE_THE_RANKER = 200
NEIGHBOURS = 10


def bootstrap_cards(
    project: Project,
    graph: Graph,
    text: Text | None,
    words: Sequence[Word] | None,
    most: int,
    learned: bool,
    progress: Progress,
) -> tuple[list[Card], list[str]]:
    """Cards, several for some words, and notes. `learned` says that the ranker is active, and then little is done."""
    language, grammar, folder = language_of(project), grammar_of(project), project.cache_folder
    lexicon, cards, notes = Lexicon(graph, language), [], []
    translating = translations.lists_of(project).exists()
    vectors = space.EMPTY
    if text and (not learned or (translating and project.pivot_id)):
        vectors = space.train(text, folder, stop_words=stop_words_dropped(project), progress=progress)
    if translating and project.pivot_id:
        progress("Translating through the pivot")
        cards += _translation_cards(project, lexicon, vectors, text, words)
    elif translating:
        notes.append(_("The translations were not used, since the project has no pivot wordnet. Set one under Import."))
    if text and learned:
        pairs = extraction.from_lists(text, language, grammar, folder)
        cards += pair_cards(pairs, lexicon, text, words, min(most, PAIR_CARDS_BESIDE_THE_RANKER))
    elif text:
        pairs = extraction.extract(text, language, grammar, folder, progress=progress)
        cards += pair_cards(pairs, lexicon, text, words, most)
        cards += frequent_cards(Reader(text, language, grammar), vectors, lexicon, words, most)
        if not any(pattern.on for pattern in grammar.patterns):
            notes.append(_("This language has no patterns yet, so no hypernyms were found. Write some under Patterns."))
    return cards, notes


def _translation_cards(
    project: Project, lexicon: Lexicon, vectors: space.Space, text: Text | None, words: Sequence[Word] | None
) -> list[Card]:
    normalise, rows = lexicon.normalise, translations.translations_of(project)
    if words is not None:
        listed = {normalise(word.lemma): word for word in words}
        found = ((row, listed.get(normalise(row.lemma))) for row in rows)
        rows = [row._replace(lemma=word.lemma, pos=word.pos or row.pos) for row, word in found if word]
    placed, gaps = _taken_over(project, lexicon)
    nearest = vectors.nearest([normalise(row.lemma) for row in rows], NEIGHBOURS)
    neighbours = {lemma: [other for other, _cosine in near] for lemma, near in nearest.items()}
    frequency = dict(zip(text.lemmas, text.counts.tolist(), strict=True)) if text else {}
    cards = Translator(graph_of(project.pivot_id), rows, placed, gaps).cards(neighbours)
    return [
        replace(card, frequency=frequency.get(normalise(card.word.lemma), 0))
        for card in cards
        if {place.target.removeprefix(PIVOT) for place in card.places}.isdisjoint(
            placed.get(normalise(card.word.lemma), ())
        )
    ]


def _taken_over(project: Project, lexicon: Lexicon) -> tuple[dict[str, list[str]], set[str]]:
    """The pivot's synsets that each of the wordnet's lemmas is in, and those that are marked as having no word."""
    lent = dict(Synset.objects.of(project.pivot_id).values_list("pk", "uid"))
    placed: dict[str, list[str]] = {}
    gaps, marked = set(), set(translations.gaps_of(project).values_list("pk", flat=True))
    for key, own in pivoting.counterparts(project.wordnet_id, lent).items():
        node = lexicon.graph.synsets.get(own.uid)
        for lemma in node.lemmas if node else ():
            placed.setdefault(lexicon.normalise(lemma), []).append(lent[key])
        if own.pk in marked:
            gaps.add(lent[key])
    return placed, gaps
