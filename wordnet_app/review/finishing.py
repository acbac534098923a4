"""The steps that finish an entry once its place is settled: sources, synonyms and relations."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.wordnet.relations import SENSE_RELATIONS, SYNSET_RELATIONS
from wordnet_app.history.changes import Editor
from wordnet_app.models.proposal import RelationKind
from wordnet_app.review.choices import Choice
from wordnet_app.review.details import ExtraRelation
from wordnet_app.review.edits import AddWord, Edit, Link, LinkWords, Step, SynsetRef
from wordnet_app.review.kinds.placing import BETWEEN_WORDS
from wordnet_app.review.lookup import Lookup
from wordnet_app.wordnet.editing.checks import clean_lemma, clean_passage
from wordnet_app.wordnet.editing.inheritance import inherited_below
from wordnet_app.wordnet.editing.passages import Passages


@dataclass
class Credit(Step):
    """Mark the gloss and the example with where they were taken from."""

    synset: SynsetRef
    choice: Choice

    @property
    def sentence(self) -> str:
        details = self.choice.details
        sources = dict.fromkeys(filter(None, [details.gloss_source, details.example_source]))
        return _("Taken from %s") % ", ".join(sources)

    def apply(self, editor: Editor) -> None:
        choice, synset = self.choice, self.synset.current()
        definitions = _credited(synset.definitions, choice.gloss, choice.details.gloss_source)
        editor.update(synset, definitions=definitions)
        meaning = self.synset.sense_of(choice.word) or synset
        examples = _credited(meaning.examples, choice.example, choice.details.example_source)
        editor.update(meaning, examples=examples)


def _credited(passages: Passages, text: str, source: str) -> Passages:
    credit = {"dc:source": clean_passage(source)} if source else {}
    return [credit | one if one["text"] == clean_passage(text) else one for one in passages]


@dataclass
class Inherit(Step):
    """For a synset that is made first and linked afterwards. Others inherit as they are made."""

    synset: SynsetRef
    attributes: dict[str, str]

    @property
    def sentence(self) -> str:
        return _("It is filed under %s") % ", ".join(self.attributes.values())

    def apply(self, editor: Editor) -> None:
        synset = self.synset.current()
        editor.update(synset, extra=self.attributes | synset.extra)


def steps_for(edit: Edit, choice: Choice, lookup: Lookup) -> Iterator[Step]:
    synset = edit.synsets.get(choice, edit.synset)
    if synset is None:
        return
    details = choice.details
    if (choice.gloss and details.gloss_source) or (choice.example and details.example_source):
        yield Credit(synset, choice)
    parent = edit.target if choice.relation == "similar" else edit.inherited_parent
    if parent and parent.stored and not synset.stored:
        attributes = inherited_below([parent.row.pk]).get(parent.row.pk)
        if attributes:
            yield Inherit(synset, attributes)
    for extra in details.extras:
        yield _step_for(extra, synset, choice, lookup)


def _step_for(extra: ExtraRelation, synset: SynsetRef, choice: Choice, lookup: Lookup) -> Step:
    if extra.relation == RelationKind.SYNONYM and extra.aim.is_new:
        return AddWord(synset, clean_lemma(extra.aim.name), choice.word_pos)
    if extra.relation not in SYNSET_RELATIONS | SENSE_RELATIONS or not extra.aim.is_own:
        raise InputError(_("A relation must be one of WN-LMF's, to a synset of the wordnet."))
    other = SynsetRef(lookup.synset(extra.target))
    if extra.relation in BETWEEN_WORDS:
        return LinkWords(synset, choice.word, extra.relation, other, extra.lemma or str(other))
    return Link(synset, extra.relation, other)
