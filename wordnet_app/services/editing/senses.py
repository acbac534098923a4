"""Words and the synsets that they belong to."""

from django.db.models import Max
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.text.normalise import normalise, search_key
from pipeline.wordnet.graph import word_class
from wordnet_app.models import Entry, Sense, Synset
from wordnet_app.services.browsing.synsets import read_synset
from wordnet_app.services.changes import Editor
from wordnet_app.services.editing.checks import AlreadyThere, check_own, check_pos, clash, clean_lemma, spelling


def add_sense(editor: Editor, synset: Synset, lemma: str, pos: str = "", *, match_case: bool = False) -> Sense:
    """Make a word a member of a synset. With `match_case`, "Earth" may join "earth"."""
    lemma = clean_lemma(lemma)
    check_own(editor, synset)
    check_pos(lemma, pos, synset)
    form = spelling if match_case else normalise
    members = list(synset.senses.values_list("entry__lemma", "entry__pos"))
    if any(form(member) == form(lemma) for member, _pos in members):
        raise AlreadyThere(_("“%s” is in that synset already.") % lemma)
    return create_sense(editor, synset, lemma, synset.pos or pos or (members[0][1] if members else "u"))


def create_sense(editor: Editor, synset: Synset, lemma: str, pos: str) -> Sense:
    """The last sense of the word's entry, which is made if need be."""
    if entry := find_entry(editor, lemma, pos):
        position = _next_position(entry)
        editor.words.add(entry.key)
    else:
        entry, position = editor.create(Entry(lemma=lemma, pos=word_class(pos))), 0
    return editor.create(Sense(entry=entry, synset=synset, position=position, extra=dict(editor.provenance)))


def _next_position(entry: Entry) -> int:
    return entry.senses.aggregate(last=Max("position", default=-1))["last"] + 1


def find_entry(editor: Editor, lemma: str, pos: str) -> Entry | None:
    """Of the base lexicon, since that must be complete without its extensions."""
    entries = Entry.objects.filter(wordnet=editor.wordnet, key=search_key(lemma), lexicon=editor.lexicon)
    same = [entry for entry in entries if spelling(entry.lemma) == spelling(lemma) and not clash(entry.pos, pos)]
    return min(same, key=lambda entry: entry.pk, default=None)


def rename_entry(editor: Editor, entry: Entry, lemma: str) -> None:
    """Respell a word in all its senses."""
    lemma = clean_lemma(lemma)
    if spelling(lemma) != spelling(entry.lemma):
        senses = Sense.objects.filter(synset__in=entry.senses.values("synset")).exclude(entry=entry)
        if spelling(lemma) in map(spelling, senses.values_list("entry__lemma", flat=True)):
            raise AlreadyThere(_("“%s” is in that synset already.") % lemma)
        if find_entry(editor, lemma, entry.pos):
            raise InputError(_("The wordnet has “%s” already. Add it to the synset, and remove this word.") % lemma)
    editor.words.add(entry.key)
    if lemma != entry.lemma:  # an index is the lemma's form for look-up
        editor.update(entry, lemma=lemma, extra={name: value for name, value in entry.extra.items() if name != "index"})


def put_first_in_synset(editor: Editor, sense: Sense) -> None:
    """Make a member the one that names its synset."""
    synset = sense.synset
    senses = synset.senses.select_related("entry").in_bulk()
    others = [senses[member.sense] for member in read_synset(synset.pk).members if member.sense != sense.pk]
    by_entry = any(other.entry.uid in synset.members for other in senses.values())
    editor.update(synset, members=[(one.entry if by_entry else one).uid for one in [sense, *others]])


def put_first_in_entry(editor: Editor, sense: Sense) -> None:
    """Make a sense its word's first."""
    senses = [sense, *sense.entry.senses.exclude(pk=sense.pk).order_by("position", "pk")]
    numbers = sorted((one.extra["n"] for one in senses if "n" in one.extra), key=lambda n: (len(n), n))
    for position, one in enumerate(senses):
        editor.update(one, position=position, extra=one.extra | ({"n": numbers.pop(0)} if "n" in one.extra else {}))
