"""Words and the synsets that they belong to."""

from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.text.normalise import normalise
from pipeline.wordnet.graph import word_class
from wordnet_app.history.changes import Editor
from wordnet_app.history.recall import Namesake
from wordnet_app.models import Entry, Sense, Synset
from wordnet_app.wordnet.browsing.synsets import read_synset
from wordnet_app.wordnet.editing.checks import (
    AlreadyThere,
    check_own,
    check_pos,
    clash,
    clean_lemma,
    spelling,
)
from wordnet_app.wordnet.editing.mentions import retire_sense


def add_sense(
    editor: Editor, synset: Synset, lemma: str, pos: str = "", *, match_case: bool = False
) -> Sense:
    """Make a word a member of a synset. With `match_case`, "Earth" may join "earth"."""
    lemma = clean_lemma(lemma)
    check_own(editor, synset)
    check_pos(lemma, pos, synset)
    form = spelling if match_case else normalise
    namesakes = editor.recall.namesakes(lemma)
    if any(
        synset.pk in known.synsets and form(known.entry.lemma) == form(lemma) for known in namesakes
    ):
        raise AlreadyThere(_("“%s” is in that synset already.") % lemma)
    return create_sense(editor, synset, lemma, synset.pos or pos or _pos_of_members(synset))


def _pos_of_members(synset: Synset) -> str:
    return synset.senses.values_list("entry__pos", flat=True).first() or "u"


def create_sense(editor: Editor, synset: Synset, lemma: str, pos: str) -> Sense:
    """The last sense of the word's entry, which is made if need be."""
    known = _known(editor, lemma, pos) or Namesake(
        editor.create(Entry(lemma=lemma, pos=word_class(pos)))
    )
    editor.words.add(known.entry.key)
    sense = Sense(
        entry=known.entry,
        synset=synset,
        position=known.next_position,
        extra=dict(editor.provenance),
    )
    return editor.create(sense)


def _known(editor: Editor, lemma: str, pos: str) -> Namesake | None:
    """Of the base lexicon, since that must be complete without its extensions."""
    for known in editor.recall.namesakes(lemma):
        entry = known.entry
        if (
            entry.lexicon_id == editor.lexicon.pk
            and spelling(entry.lemma) == spelling(lemma)
            and not clash(entry.pos, pos)
        ):
            return known
    return None


def find_entry(editor: Editor, lemma: str, pos: str) -> Entry | None:
    known = _known(editor, lemma, pos)
    return Entry.objects.get(pk=known.entry.pk) if known else None


def rename_entry(editor: Editor, entry: Entry, lemma: str) -> None:
    """Respell a word in all its senses."""
    lemma = clean_lemma(lemma)
    if spelling(lemma) != spelling(entry.lemma):
        senses = Sense.objects.filter(synset__in=entry.senses.values("synset")).exclude(entry=entry)
        if spelling(lemma) in map(spelling, senses.values_list("entry__lemma", flat=True)):
            raise AlreadyThere(_("“%s” is in that synset already.") % lemma)
        if _known(editor, lemma, entry.pos):
            raise InputError(
                _("The wordnet has “%s” already. Add it to the synset, and remove this word.")
                % lemma
            )
    editor.words.add(entry.key)
    if lemma != entry.lemma:  # an index is the lemma's form for look-up
        editor.update(
            entry,
            lemma=lemma,
            extra={name: value for name, value in entry.extra.items() if name != "index"},
        )


def respell_sense(editor: Editor, sense: Sense, lemma: str) -> Sense:
    """Respell a word in one synset, and leave its other senses as they are."""
    entry, lemma = Entry.objects.get(pk=sense.entry_id), clean_lemma(lemma)
    alone = entry.senses.count() == 1 and not _known(editor, lemma, entry.pos)
    if alone or spelling(lemma) == spelling(entry.lemma):
        rename_entry(editor, entry, lemma)
        return sense
    heir = add_sense(editor, sense.synset, lemma, entry.pos, match_case=True)
    retire_sense(editor, sense, heir)
    return heir


def order_members(editor: Editor, synset: Synset, order: list[int]) -> None:
    """State the order of a synset's senses, unless they come in it anyway."""
    present = [member.sense for member in read_synset(synset.pk).members]
    if present != (order := [key for key in order if key in present]):
        senses = synset.senses.select_related("entry").in_bulk()
        by_entry = any(sense.entry.uid in synset.members for sense in senses.values())
        editor.update(
            synset, members=[(senses[key].entry if by_entry else senses[key]).uid for key in order]
        )


def fill_gap(editor: Editor, synset: Synset) -> None:
    """For a synset that has got its first word, and may have been marked as having none."""
    editor.update(
        synset, extra={name: value for name, value in synset.extra.items() if name != "lexicalized"}
    )


def order_senses(editor: Editor, senses: list[Sense]) -> None:
    """For all the senses of one entry. Numbers that the file gave them are dealt out again."""
    numbers = sorted(
        (sense.extra["n"] for sense in senses if "n" in sense.extra), key=lambda n: (len(n), n)
    )
    for position, sense in enumerate(senses):
        editor.update(
            sense,
            position=position,
            extra=sense.extra | ({"n": numbers.pop(0)} if "n" in sense.extra else {}),
        )
