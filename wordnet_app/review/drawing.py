"""What a card draws for the chosen answer. It comes from the edit that accepting applies."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from django.http import QueryDict

from pipeline.errors import InputError
from pipeline.wordnet.relations import UPWARD
from wordnet_app.models import Candidate, Project, Proposal, Synset
from wordnet_app.models.proposal import RelationKind
from wordnet_app.review import deciding, dependencies, suggestions
from wordnet_app.review.cards import CHILDREN, Card
from wordnet_app.review.choices import ACCEPT, Choice
from wordnet_app.review.details import ExtraRelation
from wordnet_app.review.edits import AddWord, Edit, Link, NewSynset
from wordnet_app.review.kinds.placing import Placing
from wordnet_app.review.passages import Passages
from wordnet_app.review.previews import SWITCHES, Node, PlacementPreview, preview_of
from wordnet_app.wordnet.browsing.synsets import SynsetSummary, read_synsets
from wordnet_app.wordnet.editing.inheritance import inherited_below


@dataclass
class Drawing:
    """Each part is read when a template first asks for it."""

    project: Project
    card: Card
    # The step: `as` a relation `at` a target, a corrected `lemma` and `pos`, and any `extra`s.
    query: QueryDict
    # What is chosen until a step is made.
    first: Proposal | None

    @property
    def is_of_a_word(self) -> bool:
        """Whether it places a word, which can be corrected and have several senses."""
        return isinstance(self.card.kind, Placing) and not self.card.candidate.synset_id

    @property
    def lemma(self) -> str:
        typed = " ".join(self.query.get("lemma", "").split())
        return (self.is_of_a_word and typed) or self.card.candidate.lemma

    @property
    def pos(self) -> str:
        typed = self.query.get("pos", "")
        return typed if self.is_of_a_word and typed in SWITCHES else self.card.candidate.pos

    @cached_property
    def place(self) -> tuple[str, str]:
        """A word that has been decided has none until one is chosen, so Enter adds no sense."""
        relation = self.query.get("as", "")
        if relation in self.card.kind.relations:
            return relation, self.query.get("at", "")
        if self.first and self.card.candidate.state in Candidate.OPEN:
            return self.first.relation, self.first.target
        return "", ""

    def _choice(self) -> Choice:
        candidate = self.card.candidate
        pos = self.pos if self.pos != candidate.pos else ""
        return Choice(candidate, ACCEPT, *self.place, self.lemma, pos, another_sense=True)

    @cached_property
    def _planned(self) -> Edit | str:
        try:
            return deciding.preview(self.project, [self._choice()]) if self.place[0] else ""
        except InputError as error:
            return str(error)

    @property
    def edit(self) -> Edit | None:
        return self._planned if isinstance(self._planned, Edit) else None

    @property
    def refusal(self) -> str:
        """Why the chosen answer cannot be accepted."""
        return self._planned if isinstance(self._planned, str) else ""

    @property
    def is_plain(self) -> bool:
        """Whether the one sentence that heads the drawing says all that the edit does."""
        steps = self.edit.steps if self.edit else []
        return len(steps) == 1 and isinstance(steps[0], NewSynset | AddWord | Link)

    @property
    def synset(self) -> Synset | None:
        """The one that the word would be in, if that exists already."""
        if self.edit and self.edit.synset:
            return self.edit.synset.stored
        return self.card.candidate.synset

    @cached_property
    def subject(self) -> SynsetSummary | None:
        """The synset that the card is about, if it is about one."""
        key = self.card.candidate.synset_id
        return read_synsets([key], paths=True, children=CHILDREN).get(key) if key else None

    @cached_property
    def preview(self) -> PlacementPreview:
        seeks_a_place = isinstance(self.card.kind, Placing) or self.place[0] in UPWARD
        if seeks_a_place or not self.card.candidate.synset:
            return preview_of(self.project, self.card, self._choice())
        # The subject has its place, and is drawn there.
        own = Choice(self.card.candidate, ACCEPT, "synonym", self.card.candidate.synset.uid)
        return preview_of(self.project, self.card, own)

    @cached_property
    def passages(self) -> Passages:
        hypernym = self.preview.hypernym
        proposed = self.card.places_as(RelationKind.HYPERNYM)
        synsets = [hypernym and hypernym.synset, *(place.synset for place in proposed)]
        genus = tuple(lemma for synset in synsets if synset for lemma in synset.lemmas)
        has_gloss = self.synset and self.synset.gloss
        word = "" if has_gloss else self._word_for(hypernym)
        return Passages(self.project, self.card.candidate, self.lemma, self.pos, word, genus)

    def _word_for(self, node: Node | None) -> str:
        """Its first word in the project's language, if it has one."""
        if node is None or node.synset is None:
            return node.name if node else ""
        own = node.synset.holder if self.preview.in_pivot else node.synset
        return own.lemmas[0] if own and own.lemmas else ""

    @cached_property
    def parent(self) -> int:
        """The key of the hypernym that the word's synset would have, in the wordnet."""
        hypernym = self.preview.hypernym
        if hypernym is None or hypernym.synset is None or self.preview.in_pivot:
            return 0
        return hypernym.synset.pk

    @cached_property
    def inherited(self) -> list[str]:
        if self.synset or not self.parent or not self.edit:
            return []
        return list(inherited_below([self.parent]).get(self.parent, {}).values())

    @cached_property
    def suggestions(self) -> list[suggestions.Suggestion]:
        project, synset = self.project, self.synset
        proposed = self.card.places_as(RelationKind.SYNONYM)
        sources = [
            suggestions.named_in_definitions(self.passages),
            suggestions.by_spelling_and_label(self.passages),
            suggestions.proposed_synonyms(proposed, self.place[1]),
        ]
        if concept := self._concept():
            sources.append(suggestions.of_pivot(project, concept))
        if self.parent and (self.preview.relation in UPWARD or not synset or not synset.gloss):
            sources.append(suggestions.of_sisters(self.parent, synset.pk if synset else 0))
        sources.append(
            suggestions.chosen(project, map(ExtraRelation.parse, self.query.getlist("extra")))
        )
        return suggestions.to_offer(chain(*sources), self.lemma, synset)

    def _concept(self) -> int | None:
        """The pivot's synset that the word's would stand for."""
        focus = self.preview.focus
        if self.preview.in_pivot and self.preview.relation == RelationKind.SYNONYM and focus:
            return focus.synset.pk if focus.synset else None
        return self.synset.counterpart_id if self.synset else None

    @property
    def synsets_shown(self) -> set[int]:
        """The keys of the places and of all in the tree."""
        preview = self.preview
        nodes = [preview.focus, *preview.path, *preview.nodes]
        synsets = [place.synset for place in self.card.places]
        synsets += [node.synset for node in nodes if node]
        return {synset.pk for synset in synsets if synset}

    @property
    def shows(self) -> str:
        others = [self.subject, *(one.synset for one in self.suggestions)]
        names = set(dependencies.shown_on(self.card, self.preview, others))
        names.update(dependencies.word(one.lemma) for one in self.suggestions)
        return " ".join(sorted(names))

    @property
    def touches(self) -> str:
        names = {dependencies.word(self.lemma), dependencies.word(self.card.candidate.lemma)}
        if self.synset:
            names.add(f"synset:{self.synset.pk}")  # it may get a gloss
        if self.edit:
            names.update(dependencies.touched_by(self.project, self.edit))
        return " ".join(sorted(names))
