"""New synsets and senses, one or thousands, each checked against the wordnet and those before."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from django.db.models import Model
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.text.normalise import normalise, search_key
from pipeline.wordnet.graph import word_class
from pipeline.wordnet.lemmas import spelling
from pipeline.wordnet.records import PARTS_OF_SPEECH
from wordnet_app.history.changes import Editor
from wordnet_app.models import Entry, Sense, Synset
from wordnet_app.wordnet.editing.checks import (
    AlreadyThere,
    below_instance,
    check_own,
    check_pos,
    clean_lemma,
    names,
)
from wordnet_app.wordnet.editing.inheritance import inherited_below
from wordnet_app.wordnet.editing.links import with_inverse
from wordnet_app.wordnet.editing.namesakes import Namesake, own_entry, read_namesakes, upward_links
from wordnet_app.wordnet.editing.passages import rewritten


class Additions:
    """Reads what its checks need at the start, and writes nothing until `save`.

    So nothing else may edit the wordnet in between. A refused addition leaves no trace.
    """

    def __init__(self, editor: Editor, lemmas: Iterable[str], synsets: Iterable[int]) -> None:
        self.editor = editor
        self.namesakes = read_namesakes(editor.wordnet.pk, lemmas)
        known = [one for alike in self.namesakes.values() for one in alike]
        self.links = upward_links({*synsets, *(key for one in known for key in one.synsets)})
        self.unsaved: list[Model] = []
        self.inherited: dict[int, dict[str, str]] = {}

    def new_synset(
        self,
        lemmas: Sequence[str],
        pos: str,
        gloss: str = "",
        parent: Synset | None = None,
        kind: str = "hypernym",
        ili: str = "",
    ) -> Synset:
        """A synset of these words, as a kind or an instance of the parent if there is one."""
        by_spelling = {spelling(lemma): lemma for lemma in map(clean_lemma, lemmas or [""])}
        lemmas = list(by_spelling.values())
        definitions = rewritten([], [gloss])
        if pos not in PARTS_OF_SPEECH:
            raise InputError(_("Choose a part of speech."))
        if parent:
            self._check_place(lemmas, pos, parent)
        extra = (self._inherited_below(parent.pk) if parent else {}) | self.editor.provenance
        synset = self.editor.number(Synset(pos=pos, ili=ili, definitions=definitions, extra=extra))
        self.unsaved.append(synset)
        self.inherited[synset.pk] = self._inherited_below(parent.pk) if parent else {}
        self.links[synset.pk] = {parent.pk: kind} if parent else {}
        for lemma in lemmas:
            self._new_sense(synset, lemma, pos)
        if parent:
            self.unsaved += with_inverse(self.editor, synset.pk, kind, parent.pk)
        return synset

    def add_sense(
        self, synset: Synset, lemma: str, pos: str = "", *, match_case: bool = False
    ) -> Sense:
        """Make a word a member of a synset. With `match_case`, "Earth" may join "earth"."""
        lemma = clean_lemma(lemma)
        check_own(self.editor, synset)
        check_pos(lemma, pos, synset)
        form = spelling if match_case else normalise
        for known in self._namesakes_of(lemma):
            if synset.pk in known.synsets and form(known.entry.lemma) == form(lemma):
                raise AlreadyThere(_("“%s” is in that synset already.") % lemma)
        return self._new_sense(synset, lemma, synset.pos or pos or _pos_of_members(synset))

    def save(self) -> None:
        self.editor.create_all(self.unsaved)
        self.unsaved = []

    def _namesakes_of(self, lemma: str) -> list[Namesake]:
        key = search_key(lemma)
        if key not in self.namesakes:
            self.namesakes |= read_namesakes(self.editor.wordnet.pk, [lemma])
        return self.namesakes[key]

    def _parents_of(self, synset: int) -> dict[int, str]:
        if synset not in self.links:
            self.links |= upward_links([synset])
        return self.links[synset]

    def _inherited_below(self, parent: int) -> dict[str, str]:
        if parent not in self.inherited:
            self.inherited |= inherited_below({parent, *self.links} - self.inherited.keys())
        return self.inherited.get(parent, {})

    def _check_place(self, lemmas: list[str], pos: str, parent: Synset) -> None:
        """A new synset can close no cycle, so this spares the walk upwards."""
        check_own(self.editor, parent)
        check_pos(lemmas[0], pos, parent)
        if "instance_hypernym" in self._parents_of(parent.pk).values():
            self.save()  # the message names the parent, which may be one of these
            raise below_instance(parent)
        for lemma in lemmas:
            for known in self._namesakes_of(lemma):
                is_below = any(parent.pk in self._parents_of(key) for key in known.synsets)
                if is_below and normalise(known.entry.lemma) == normalise(lemma):
                    self.save()
                    message = _("“%(child)s” is below “%(parent)s” already.")
                    raise AlreadyThere(message % (names(parent=parent) | {"child": lemma}))

    def _new_sense(self, synset: Synset, lemma: str, pos: str) -> Sense:
        """The last sense of the word's entry, which is made if need be."""
        editor, namesakes = self.editor, self._namesakes_of(lemma)
        known = own_entry(namesakes, editor.lexicon.pk, lemma, pos)
        if known is None:
            known = Namesake(editor.number(Entry(lemma=lemma, pos=word_class(pos))))
            namesakes.append(known)
            self.unsaved.append(known.entry)
        extra = dict(editor.provenance)
        sense = Sense(entry=known.entry, synset=synset, position=known.next_position, extra=extra)
        self.unsaved.append(editor.number(sense))
        known.synsets.add(synset.pk)
        known.next_position += 1
        editor.words.add(known.entry.key)
        return sense


def _pos_of_members(synset: Synset) -> str:
    return synset.senses.values_list("entry__pos", flat=True).first() or "u"


@contextmanager
def adding(
    editor: Editor, lemmas: Iterable[str] = (), synsets: Iterable[int] = ()
) -> Iterator[Additions]:
    """Name the words and parents that will be used, and no addition needs a query of its own."""
    additions = Additions(editor, lemmas, synsets)
    yield additions
    additions.save()


def new_synset(
    editor: Editor,
    lemmas: Sequence[str],
    pos: str,
    gloss: str = "",
    parent: Synset | None = None,
    kind: str = "hypernym",
    ili: str = "",
) -> Synset:
    with adding(editor) as additions:
        return additions.new_synset(lemmas, pos, gloss, parent, kind, ili)


def add_sense(
    editor: Editor, synset: Synset, lemma: str, pos: str = "", *, match_case: bool = False
) -> Sense:
    with adding(editor) as additions:
        return additions.add_sense(synset, lemma, pos, match_case=match_case)
