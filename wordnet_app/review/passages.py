"""The texts that a card offers as the gloss and as the example, each with its source."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from pipeline.dictionaries.records import DictionarySense
from pipeline.entries.cues import cues_of
from pipeline.languages import Language
from wordnet_app.models import Candidate, Corpus, Project
from wordnet_app.sources import translations
from wordnet_app.sources.languages import language_of

if TYPE_CHECKING:
    from pathlib import Path

    from pipeline.entries.glosses import Definition
    from pipeline.text.concordance import Line

EXAMPLES = 5
VARIED_LINES = 15  # among which the best examples are chosen
DICTIONARY_EXAMPLES = 2
DEFINITIONS = 2


class Draft(NamedTuple):
    text: str
    source: str = ""  # none for one that is only begun


@dataclass
class Passages:
    """Nothing is read until a template asks for it."""

    project: Project
    candidate: Candidate
    lemma: str  # as corrected
    pos: str
    hypernym: str = ""  # a word to begin a gloss from
    genus: tuple[str, ...] = ()  # the words of its likely hypernyms

    @cached_property
    def in_dictionary(self) -> DictionarySense | None:
        candidate = self.candidate
        return translations.sense_of(self.project, candidate.lemma, candidate.pos, candidate.sense)

    @property
    def own_gloss(self) -> str:
        """One from the user's list is the gloss. A dictionary's may be in another language."""
        sense = self.in_dictionary
        is_dictionarys = sense and self.candidate.gloss in (sense.gloss, sense.definition)
        return "" if is_dictionarys or self.candidate.synset_id else self.candidate.gloss

    @cached_property
    def glosses(self) -> list[Draft]:
        from pipeline.entries.glosses import begun_from

        drafts = []
        if self.in_dictionary and self.in_dictionary.gloss:
            drafts.append(Draft(self.in_dictionary.gloss, self._dictionary))
        for definition, corpus in self.definitions:
            drafts.append(Draft(definition.gloss, corpus))
        # A new word's card has room for few lines, and most of them only place it.
        has_room = not drafts or self.candidate.synset_id
        if has_room and not self.own_gloss and self.hypernym:
            cues = cues_of(self._language.code)
            drafts.append(Draft(begun_from(self.hypernym, self.pos, cues)))
        return drafts

    @cached_property
    def definitions(self) -> list[tuple["Definition", str]]:
        from pipeline.entries.glosses import definitions
        from pipeline.text.concordance import openings

        if self.pos != "n":
            return []
        lines = openings(self._folders, self.lemma, self._language)
        sources = {line.sentence: self._source_of(line) for line in lines}
        found = definitions(lines, cues_of(self._language.code), self._language, self.genus)
        return [(one, sources[one.sentence]) for one in found[:DEFINITIONS]]

    @cached_property
    def examples(self) -> list[tuple["Line", str]]:
        from pipeline.entries.examples import best_first
        from pipeline.text.concordance import Line, examples

        given = self.in_dictionary.examples[:DICTIONARY_EXAMPLES] if self.in_dictionary else ()
        found = [(Line(text, "", "", text), self._dictionary) for text in given]
        candidate = self.candidate
        lines = examples(self._folders, candidate.lemma, self._language, self.pos, VARIED_LINES)
        found += [(line, self._source_of(line)) for line in best_first(lines)]
        return found[:EXAMPLES]

    @cached_property
    def _language(self) -> Language:
        return language_of(self.project)

    @cached_property
    def _corpora(self) -> dict[str, Corpus]:
        return {corpus.folder.name: corpus for corpus in self.project.corpora.order_by("pk")}

    @cached_property
    def _folders(self) -> list["Path"]:
        from pipeline.text.index import has_words

        return [corpus.folder for corpus in self._corpora.values() if has_words(corpus.folder)]

    def _source_of(self, line: "Line") -> str:
        return self._corpora[line.corpus].name

    @cached_property
    def _dictionary(self) -> str:
        having = translations.dictionaries_of(self.project).filter(rows__lemma=self.candidate.lemma)
        return ", ".join(having.order_by("name").values_list("name", flat=True).distinct())
