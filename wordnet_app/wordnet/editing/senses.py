"""Words and the synsets that they belong to."""

from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.wordnet.lemmas import spelling
from wordnet_app.history.changes import Editor
from wordnet_app.models import Entry, Sense, Synset
from wordnet_app.wordnet.browsing.synsets import read_synset
from wordnet_app.wordnet.editing.additions import add_sense
from wordnet_app.wordnet.editing.checks import (
    AlreadyThere,
    clean_lemma,
)
from wordnet_app.wordnet.editing.mentions import retire_sense
from wordnet_app.wordnet.editing.namesakes import own_entry, read_namesakes


def find_entry(editor: Editor, lemma: str, pos: str) -> Entry | None:
    [namesakes] = read_namesakes(editor.wordnet.pk, [lemma]).values()
    known = own_entry(namesakes, editor.lexicon.pk, lemma, pos)
    return known.entry if known else None


def rename_entry(editor: Editor, entry: Entry, lemma: str) -> None:
    """Respell a word in all its senses."""
    lemma = clean_lemma(lemma)
    if spelling(lemma) != spelling(entry.lemma):
        senses = Sense.objects.filter(synset__in=entry.senses.values("synset")).exclude(entry=entry)
        if spelling(lemma) in map(spelling, senses.values_list("entry__lemma", flat=True)):
            raise AlreadyThere(_("“%s” is in that synset already.") % lemma)
        if find_entry(editor, lemma, entry.pos):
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
    entry = Entry.objects.get(pk=sense.entry_id)
    lemma = clean_lemma(lemma)
    alone = entry.senses.count() == 1 and not find_entry(editor, lemma, entry.pos)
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
