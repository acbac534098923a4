"""An edit as a list of steps: the card shows their sentences, and accepting applies them."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.text.normalise import normalise
from wordnet_app.history.changes import Editor
from wordnet_app.models import Sense, Synset
from wordnet_app.models.proposal import relation_label
from wordnet_app.review.choices import Choice
from wordnet_app.wordnet import editing, pivoting
from wordnet_app.wordnet.browsing.synsets import read_synset
from wordnet_app.wordnet.editing import checks, links, senses
from wordnet_app.wordnet.editing.additions import Additions
from wordnet_app.wordnet.editing.mentions import retire_sense


@dataclass(eq=False)
class SynsetRef:
    """A synset that an edit uses. One that the edit makes has only a lemma until it is applied."""

    stored: Synset | None = None
    lemma: str = ""

    def __str__(self) -> str:
        return self.lemma or read_synset(self.row.pk).name

    @property
    def row(self) -> Synset:
        assert self.stored, "an earlier step makes the synset"
        return self.stored

    def current(self) -> Synset:
        """The row as the earlier steps have left it."""
        try:
            self.row.refresh_from_db()
        except Synset.DoesNotExist:
            raise InputError(_("The synset “%s” has been merged or deleted.") % self.row) from None
        return self.row

    def sense_of(self, lemma: str) -> Sense | None:
        members = self.row.senses.select_related("entry").order_by("pk")
        same = [one for one in members if normalise(one.entry.lemma) == normalise(lemma)]
        return min(same, key=lambda sense: sense.entry.lemma != lemma, default=None)


class Step(ABC):
    @property
    @abstractmethod
    def sentence(self) -> str:
        """What it will do. Ask before it is applied."""

    @abstractmethod
    def apply(self, editor: Editor) -> None:
        """Raises InputError if the wordnet cannot take it."""

    def _worded(self, template: str) -> str:
        relation = relation_label(getattr(self, "relation", ""))
        return template % (vars(self) | {"relation": relation})


class Addition(Step):
    """A step that only adds rows, so that thousands can be written together."""

    @abstractmethod
    def add(self, additions: Additions) -> None: ...

    def apply(self, editor: Editor) -> None:
        with editing.adding(editor) as additions:
            self.add(additions)


@dataclass
class NewSynset(Addition):
    synset: SynsetRef
    pos: str
    gloss: str = ""
    parent: SynsetRef | None = None
    relation: str = "hypernym"

    @property
    def sentence(self) -> str:
        if self.parent:
            return self._worded(_("A new synset “%(synset)s” is %(relation)s “%(parent)s”"))
        return self._worded(_("“%(synset)s” gets a new synset"))

    def add(self, additions: Additions) -> None:
        parent = self.parent.row if self.parent else None
        self.synset.stored = additions.new_synset(
            [self.synset.lemma], self.pos, self.gloss, parent, self.relation
        )


@dataclass
class AddWord(Addition):
    synset: SynsetRef
    lemma: str
    pos: str

    @property
    def sentence(self) -> str:
        return self._worded(_("“%(lemma)s” joins “%(synset)s”"))

    def add(self, additions: Additions) -> None:
        with suppress(editing.AlreadyThere):
            additions.add_sense(self.synset.row, self.lemma, self.pos)


@dataclass
class FillGap(Step):
    synset: SynsetRef

    @property
    def sentence(self) -> str:
        return _("It is no longer a lexical gap")

    def apply(self, editor: Editor) -> None:
        senses.fill_gap(editor, self.synset.current())


@dataclass
class RemoveWord(Step):
    """With `heir`, the word's examples and relations pass to its sense in that synset."""

    synset: SynsetRef
    lemma: str
    heir: SynsetRef | None = None

    @property
    def sentence(self) -> str:
        return self._worded(_("“%(lemma)s” leaves “%(synset)s”"))

    def apply(self, editor: Editor) -> None:
        heir = self.heir.sense_of(self.lemma) if self.heir else None
        retire_sense(editor, _member(self.synset, self.lemma), heir)


@dataclass
class Link(Step):
    source: SynsetRef
    relation: str
    target: SynsetRef
    optional: bool = False  # nobody asked for it, so it is left out if the wordnet cannot take it

    @property
    def sentence(self) -> str:
        if self.relation.endswith("hypernym"):
            return self._worded(_("“%(source)s” is %(relation)s “%(target)s”"))
        return self._worded(_("“%(source)s” gets the %(relation)s “%(target)s”"))

    def apply(self, editor: Editor) -> None:
        with suppress(InputError if self.optional else editing.AlreadyThere):
            editing.link(editor, self.source.current(), self.relation, self.target.current())


@dataclass
class LinkWords(Step):
    """A relation between two senses."""

    source: SynsetRef
    lemma: str
    relation: str
    target: SynsetRef
    other_lemma: str

    @property
    def sentence(self) -> str:
        return self._worded(_("“%(lemma)s” gets the %(relation)s “%(other_lemma)s”"))

    def apply(self, editor: Editor) -> None:
        source, target = _member(self.source, self.lemma), _member(self.target, self.other_lemma)
        with suppress(editing.AlreadyThere):
            links.link_senses(editor, source, self.relation, target)


@dataclass
class Unlink(Step):
    source: SynsetRef
    relation: str
    target: SynsetRef

    @property
    def sentence(self) -> str:
        return self._worded(_("“%(source)s” is no longer %(relation)s “%(target)s”"))

    def apply(self, editor: Editor) -> None:
        editing.unlink(editor, self.source.row, self.relation, self.target.row)


@dataclass
class Move(Step):
    synset: SynsetRef
    parent: SynsetRef
    away_from: SynsetRef | None = None  # else from all its parents

    @property
    def sentence(self) -> str:
        return self._worded(_("“%(synset)s” moves below “%(parent)s”"))

    def apply(self, editor: Editor) -> None:
        old = self.away_from.row if self.away_from else None
        editing.move(editor, self.synset.row, self.parent.row, old)


@dataclass
class Merge(Step):
    old: SynsetRef
    new: SynsetRef

    @property
    def sentence(self) -> str:
        return self._worded(_("“%(old)s” is merged into “%(new)s”"))

    def apply(self, editor: Editor) -> None:
        editing.merge(editor, self.old.current(), self.new.current())
        self.old.stored = self.new.stored


@dataclass
class TakeOver(Step):
    """Link a synset to a concept of the pivot. A new one has no word, and so is a lexical gap."""

    synset: SynsetRef
    concept: SynsetRef

    @property
    def sentence(self) -> str:
        return self._worded(_("“%(synset)s” stands for the pivot's “%(concept)s”"))

    def apply(self, editor: Editor) -> None:
        if self.synset.stored:
            pivoting.take_over(editor, self.synset.current(), self.concept.row)
        else:
            self.synset.stored = pivoting.new_gap(editor, self.concept.row)


@dataclass
class Annotate(Step):
    """A gloss joins those that the synset has. An example goes on the word's sense."""

    synset: SynsetRef
    lemma: str
    gloss: str = ""
    example: str = ""
    replacing: str = ""  # a gloss that this one corrects

    @property
    def sentence(self) -> str:
        if self.gloss:
            return self._worded(_("“%(synset)s” gets the gloss “%(gloss)s”"))
        return self._worded(_("“%(synset)s” gets the example “%(example)s”"))

    def apply(self, editor: Editor) -> None:
        synset = self.synset.current()
        if self.gloss and all(one["text"] != self.gloss for one in synset.definitions):
            definitions = [
                one | {"text": self.gloss} if one["text"] == self.replacing else one
                for one in synset.definitions
            ]
            if definitions == synset.definitions:
                definitions.append({"text": self.gloss})
            editor.update(synset, definitions=definitions)
        if self.example:
            editing.add_example(editor, self.synset.sense_of(self.lemma) or synset, self.example)


@dataclass
class ListForm(Step):
    """List a form under the word that it belongs to, if the wordnet has that, or strike it out."""

    lemma: str
    pos: str
    form: str
    listed: bool = True

    @property
    def sentence(self) -> str:
        if self.listed:
            return self._worded(_("“%(form)s” is a form of “%(lemma)s”"))
        return self._worded(_("“%(form)s” is no form of “%(lemma)s”"))

    def apply(self, editor: Editor) -> None:
        entry = senses.find_entry(editor, checks.clean_lemma(self.lemma), self.pos)
        if entry is None:
            return
        written = checks.clean_lemma(self.form)
        extra = dict(entry.extra)
        forms = extra.pop("Form", [])
        if not self.listed:
            forms = [form for form in forms if form.get("writtenForm") != written]
        elif all(form.get("writtenForm") != written for form in forms):
            forms = [*forms, {"writtenForm": written}]
        editor.update(entry, extra=extra | {"Form": forms} if forms else extra)


def _member(synset: SynsetRef, lemma: str) -> Sense:
    if sense := synset.sense_of(lemma):
        return sense
    raise InputError(_("“%(lemma)s” is not in “%(synset)s”.") % {"lemma": lemma, "synset": synset})


@dataclass
class Edit:
    """What accepting some choices on one candidate does to the wordnet."""

    steps: list[Step] = field(default_factory=list)
    # The synset that the subject is then in, and the other ones of a word that gets several senses.
    synset: SynsetRef | None = None
    synsets: dict[Choice, SynsetRef] = field(default_factory=dict)
    # For drawing: the first choice's target, and the parent that a word takes from it.
    target: SynsetRef | None = None
    inherited_parent: SynsetRef | None = None

    @property
    def sentences(self) -> list[str]:
        return [step.sentence for step in self.steps]

    @property
    def digest(self) -> str:
        """Equal for edits that do the same to the same synsets, whatever was typed."""
        shape = [(type(step).__name__, *_keys_in(step)) for step in self.steps]
        structure = [part for part in shape if part[0] != Annotate.__name__]
        return hashlib.sha256(repr(structure).encode()).hexdigest()[:16]

    @property
    def addition(self) -> Addition | None:
        """Its one step, if all that it does is to add a synset or a word."""
        only = self.steps[0] if len(self.steps) == 1 else None
        return only if isinstance(only, Addition) else None

    def synset_of(self, choice: Choice) -> Synset | None:
        ref = self.synsets.get(choice, self.synset)
        return ref.stored if ref else None

    def apply(self, editor: Editor) -> None:
        for step in self.steps:
            step.apply(editor)


def _keys_in(step: Step) -> Iterator[int]:
    for value in vars(step).values():
        if isinstance(value, SynsetRef):
            yield value.stored.pk if value.stored else 0
