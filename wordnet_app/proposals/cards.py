"""The cards that need no wordnet to learn from. A run merges them, by word, after the ranker's."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from django.utils.translation import gettext as _

from pipeline.attach.cards import Card, Note, Word
from pipeline.attach.choosing import identity
from pipeline.attach.settings import Settings
from pipeline.bootstrap.frequent import frequent_cards
from pipeline.bootstrap.lexicon import Lexicon
from pipeline.bootstrap.pair_cards import pair_cards
from pipeline.bootstrap.translation import Translator
from pipeline.errors import InputError
from pipeline.patterns import extraction
from pipeline.patterns.tokens import Reader
from pipeline.progress import Progress
from pipeline.text.corpus import Text
from pipeline.vectors import space
from pipeline.wordnet.graph import Graph, Node
from wordnet_app.models import Project, Synset
from wordnet_app.proposals.patterns import grammar_of
from wordnet_app.sources import translations
from wordnet_app.sources.languages import language_of
from wordnet_app.wordnet import pivoting
from wordnet_app.wordnet.graphs import graph_of

PAIR_CARDS_BESIDE_THE_RANKER = 200
NEIGHBOURS = 10


class Bootstrap:
    """`words` is the user's list, if there is one; the `closed` words have been decided."""

    def __init__(
        self,
        project: Project,
        graph: Graph,
        text: Text | None,
        words: Sequence[Word] | None,
        closed: Sequence[Word],
        settings: Settings,
        progress: Progress,
    ) -> None:
        self.project, self.text, self.words, self.settings, self.progress = (
            project,
            text,
            words,
            settings,
            progress,
        )
        self.language, self.grammar = language_of(project), grammar_of(project)
        self.lexicon = Lexicon(graph, self.language)
        self.closed = {identity(word, self.language) for word in closed}
        self.notes: list[Note] = []

    def cards(self, beside_the_ranker: bool) -> list[Card]:
        """Several for some words. Beside an active ranker, only the quick pairs and the translations."""
        cards = self._translated()
        if self.text and beside_the_ranker:
            pairs = extraction.from_lists(
                self.text, self.language, self.grammar, self.project.cache_folder
            )
            most = min(self.settings.max_words, PAIR_CARDS_BESIDE_THE_RANKER)
            cards += pair_cards(pairs, self.lexicon, self.text, self.words, most)
        elif self.text:
            cards += self._from_text(self.text)
            if not cards and not self.lexicon.graph.synsets and not self.closed:
                message = _("The text is too small to learn from: it has %s tokens. Add more text.")
                raise InputError(message % f"{len(self.text.tokens):,}")
        for card in cards:
            card.places = [
                place for place in card.places if place.confidence >= self.settings.cutoff
            ]
        return [card for card in cards if identity(card.word, self.language) not in self.closed]

    @cached_property
    def _vectors(self) -> space.Space:
        if not self.text:
            return space.EMPTY
        dropped = self.language.stop_words if self.settings.drop_stop_words else ()
        return space.train(
            self.text, self.project.cache_folder, stop_words=dropped, progress=self.progress
        )

    def _from_text(self, text: Text) -> list[Card]:
        pairs = extraction.extract(
            text, self.language, self.grammar, self.project.cache_folder, progress=self.progress
        )
        most = self.settings.max_words + sum(
            not self.lexicon.synsets(lemma) for lemma, _pos in self.closed
        )
        frequent = frequent_cards(
            Reader(text, self.language, self.grammar), self._vectors, self.lexicon, self.words, most
        )
        message = _(
            "These cards come from patterns and from words that are used alike, and their scores are no probabilities. "
            "Once the wordnet has a few hundred words under some 40 hypernyms, run again: the ranker takes over."
        )
        self.notes.append(Note("bootstrap", message))
        if not any(pattern.on for pattern in self.grammar.patterns):
            self.notes.append(
                Note(
                    "no_patterns", _("This language has no patterns yet. Add some under Patterns.")
                )
            )
        return pair_cards(pairs, self.lexicon, text, self.words, most) + frequent

    def _translated(self) -> list[Card]:
        normalise, rows = self.language.normalise, translations.translations_of(self.project)
        if rows and not self.project.pivot_id:
            self.notes.append(
                Note(
                    "no_pivot",
                    _("The translations were not used: the project has no pivot wordnet."),
                )
            )
        if not rows or not self.project.pivot_id:
            return []
        if self.words is not None:
            listed = {normalise(word.lemma): word for word in self.words}
            found = ((row, listed.get(normalise(row.lemma))) for row in rows)
            rows = [
                row._replace(lemma=word.lemma, pos=word.pos or row.pos)
                for row, word in found
                if word
            ]
        nearest = self._vectors.nearest(list({normalise(row.lemma) for row in rows}), NEIGHBOURS)
        self.progress("Translating through the pivot")
        placed, gaps = self._taken_over(self.project.pivot_id)
        translator = Translator(graph_of(self.project.pivot_id), rows, self.language, placed, gaps)
        cards = translator.cards(
            {lemma: [other for other, _cosine in near] for lemma, near in nearest.items()}
        )
        if lost := len(
            {row.lemma for row in rows} - {card.word.lemma for card in cards} - placed.keys()
        ):
            self.notes.append(
                Note("untranslated", _("Words with no translation in the pivot: %s.") % f"{lost:,}")
            )
        frequency = (
            dict(zip(self.text.lemmas, self.text.counts.tolist(), strict=True)) if self.text else {}
        )
        return [
            replace(card, frequency=frequency.get(normalise(card.word.lemma), 0)) for card in cards
        ]

    def _taken_over(self, pivot: int) -> tuple[dict[str, list[str]], set[str]]:
        """The pivot's synsets that each of the wordnet's lemmas is in, and those that are marked as having no word."""
        lent = dict(Synset.objects.of(pivot).values_list("pk", "uid"))
        marked = set(translations.gaps_of(self.project).values_list("pk", flat=True))
        ours = (
            pivoting.counterparts(self.project.wordnet_id, lent)
            if self.lexicon.graph.synsets
            else {}
        )
        placed = defaultdict(list)
        for key, own in ours.items():
            for lemma in self.lexicon.graph.synsets.get(own.uid, Node("")).lemmas:
                placed[self.language.normalise(lemma)].append(lent[key])
        return dict(placed), {lent[key] for key, own in ours.items() if own.pk in marked}
