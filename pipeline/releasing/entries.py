"""Differences gathered as a lexicographer reads them: "ramen, n: new, a kind of soup"."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from pipeline.messages import gettext as _
from pipeline.messages import gettext_noop
from pipeline.wordnet.differences import Difference, Thing, by_id
from pipeline.wordnet.index import Wordnet
from pipeline.wordnet.records import Entry, Passage, Sense, Synset
from pipeline.wordnet.relations import DOWNWARD, SYNSET_INVERSES, UPWARD

CHARACTERS_OF_A_GLOSS = 40  # where it stands for a synset without words
PHRASES = {
    "sense added": gettext_noop("gains the word “%(subject)s”"),
    "sense removed": gettext_noop("loses the word “%(subject)s”"),
    "sense moved": gettext_noop("takes the word “%(subject)s” from another synset"),
    "definition added": gettext_noop("new gloss"),
    "definition removed": gettext_noop("a gloss removed"),
    "example added": gettext_noop("new example"),
    "example removed": gettext_noop("an example removed"),
    "form added": gettext_noop("new form “%(detail)s”"),
    "lemma changed": gettext_noop("respelt %(detail)s"),
    "part of speech changed": gettext_noop("part of speech %(detail)s"),
    "interlingual id changed": gettext_noop("interlingual id %(detail)s"),
}
# Where the added passage is, and how its source is told.
SOURCES = {
    "definition added": ("definitions", gettext_noop("definition from %(source)s")),
    "example added": ("examples", gettext_noop("example from %(source)s")),
}
ARRIVALS = ("synset added", "word added")
DEPARTURES = ("synset removed", "word removed")
DETAILS = {
    "order": gettext_noop("order"),
    "Lemma": gettext_noop("pronunciation or script"),
    "Form": gettext_noop("forms"),
    "n": gettext_noop("sense number"),
}


class Fate(StrEnum):
    NEW = gettext_noop("new")
    CHANGED = gettext_noop("changed")
    REMOVED = gettext_noop("removed")

    @property
    def label(self) -> str:
        return _(self.value)


@dataclass
class ChangedEntry:
    """A synset, or a word whose spelling or forms have changed."""

    id: str
    words: str
    pos: str
    fate: Fate
    phrases: list[str] = field(default_factory=list)
    details: list[str] = field(default_factory=list)  # the orders and attributes that changed
    gloss: str = ""
    former_gloss: str = ""
    examples: list[str] = field(default_factory=list)  # the new ones
    concept: str = ""
    authors: list[str] = field(default_factory=list)
    evidence: list[str] = field(default_factory=list)
    differences: list[Difference] = field(default_factory=list)

    @property
    def news(self) -> str:
        fate = [] if self.fate is Fate.CHANGED else [self.fate.label]
        details = [_("%(detail)s changed", detail=name) for name in self.details]
        return ", ".join(fate + self.phrases + details) or _("details changed")

    @property
    def headline(self) -> str:
        return f"{self.words}, {self.pos}: {self.news}"

    @property
    def facts(self) -> list[tuple[str, str]]:
        """What stands below the headline, each with a label that is yet to be translated."""
        facts = [
            (gettext_noop("gloss"), self.gloss),
            (gettext_noop("was"), self.former_gloss),
            *((gettext_noop("example"), example) for example in self.examples),
            (gettext_noop("concept"), self.concept),
            (gettext_noop("author"), ", ".join(self.authors)),
            (gettext_noop("evidence"), "; ".join(self.evidence)),
            (gettext_noop("id"), self.id),
        ]
        return [(label, text) for label, text in facts if text]


class Comparison:
    """Two states of a wordnet, in which one thing has one id.

    `wording` says how a kind of relation reads, and `concepts` has the pivot's words by synset.
    """

    def __init__(
        self,
        before: Wordnet,
        after: Wordnet,
        wording: Callable[[str], str] = str,
        concepts: Mapping[str, str] | None = None,
    ) -> None:
        self.before, self.after = before, after
        self.old, self.new = by_id(before), by_id(after)
        self.wording, self.concepts = wording, concepts or {}

    def entries(self, found: Iterable[Difference]) -> list[ChangedEntry]:
        """Each difference is in just one. The new come first, and then the alphabet decides."""
        groups = defaultdict(list)
        for difference in found:
            groups[self._home_of(difference)].append(difference)
        entries = [self._entry(id, group) for id, group in groups.items()]
        fates = list(Fate)
        return sorted(entries, key=lambda one: (fates.index(one.fate), one.words.casefold()))

    def _thing(self, id: str) -> Thing:
        return self.new.get(id) or self.old[id]

    def _home_of(self, difference: Difference) -> str:
        """The id of the entry under which it is told."""
        thing = self._thing(difference.id)
        relation = difference.relation
        if isinstance(thing, Sense):
            is_here = thing.synset in self.new or thing.synset in self.old
            return thing.synset if is_here else thing.id
        if isinstance(thing, Entry):
            comes_or_goes = difference.change in ARRIVALS + DEPARTURES
            if comes_or_goes and thing.senses:
                return self._home_of(difference._replace(id=thing.senses[0].id))
            return thing.id
        if relation and relation.kind in SYNSET_INVERSES and relation.kind not in UPWARD:
            sides = (relation.target in self.old) + (relation.target in self.new)
            # A new word is not news of its hypernym, nor of the whole that it is a part of.
            comes_or_goes = sides == 1 and thing.id in self.old
            if comes_or_goes or (sides and relation.kind in DOWNWARD):
                return relation.target
        return thing.id

    def _words(self, id: str) -> list[str]:
        wordnet = self.after if id in self.new else self.before
        synset = wordnet.synset_by_id.get(id)
        if synset is None:
            return [wordnet.name(id)]
        words = [entry.lemma for entry, _sense in wordnet.members.get(id, ()) if entry.lemma]
        stand_in = self.concepts.get(id) or _gloss(synset)[:CHARACTERS_OF_A_GLOSS] or id
        return words or [f"[{stand_in}]"]

    def _entry(self, id: str, found: list[Difference]) -> ChangedEntry:
        thing, was = self._thing(id), self.old.get(id)
        fate = Fate.CHANGED if id in self.new else Fate.REMOVED
        fate = fate if was else Fate.NEW
        pos = getattr(thing, "pos", "") or "u"
        entry = ChangedEntry(id, ", ".join(self._words(id)), pos, fate, differences=found)
        if isinstance(thing, Synset):
            entry.gloss = _gloss(thing)
            ili = "" if thing.ili == "in" else thing.ili
            entry.concept = " ".join(filter(None, [self.concepts.get(id), ili]))
        if fate is Fate.REMOVED:
            entry.phrases = self._where_it_went(id)
            return entry
        told = _without_restatements(found)
        if len(told) < len(found):
            entry.details.append(_("quotation marks, spaces or attributes"))
        for difference in told:
            self._tell(difference, entry)
        entry.phrases = list(dict.fromkeys(entry.phrases))
        if _(PHRASES["definition added"]) in entry.phrases and entry.former_gloss:
            entry.phrases.remove(_(PHRASES["definition removed"]))
        entry.details = list(dict.fromkeys(entry.details))
        self._credit(entry, told)
        return entry

    def _where_it_went(self, id: str) -> list[str]:
        senses = [self.new.get(sense.id) for _entry, sense in self.before.members.get(id, ())]
        heirs = dict.fromkeys(sense.synset for sense in senses if isinstance(sense, Sense))
        return [_("see %(word)s", word=self._words(heir)[0]) for heir in heirs]

    def _tell(self, difference: Difference, entry: ChangedEntry) -> None:
        change, detail = difference.change, difference.detail
        if change == "example added":
            entry.examples.append(detail)
        elif change == "definition removed":
            entry.former_gloss = detail
        elif change == "definition added":
            entry.gloss = entry.gloss if entry.fate is Fate.NEW else detail
        if difference.relation:
            entry.phrases.append(self._link(difference, entry))
        elif entry.fate is Fate.NEW or change in ARRIVALS + DEPARTURES:
            return
        elif change in PHRASES:
            detail = detail.removeprefix(" → ").strip()
            entry.phrases.append(_(PHRASES[change], subject=difference.subject, detail=detail))
        else:
            name = change.removesuffix(" changed")
            entry.details.append(_(DETAILS[name]) if name in DETAILS else name)

    def _link(self, difference: Difference, entry: ChangedEntry) -> str:
        assert difference.relation
        kind, other = difference.relation.kind, difference.relation.target
        is_of_a_word = isinstance(self._thing(difference.id), Sense)
        if not is_of_a_word and difference.id != entry.id:
            kind, other = SYNSET_INVERSES[kind], difference.id
        if kind == "other":
            kind = difference.relation.extra.get("dc:type", kind)
        phrase = f"{self.wording(kind)} {self._words(other)[0]}"
        if entry.fate is Fate.CHANGED and difference.is_addition:
            phrase = _("now %(relation)s", relation=phrase)
        elif entry.fate is Fate.CHANGED:
            phrase = _("no longer %(relation)s", relation=phrase)
        is_one_of_several = is_of_a_word and difference.subject != entry.words
        return f"“{difference.subject}” {phrase}" if is_one_of_several else phrase

    def _credit(self, entry: ChangedEntry, found: list[Difference]) -> None:
        """With what the additions say of themselves."""
        for difference in found:
            thing = self._thing(difference.id)
            if difference.change in ("synset added", "sense added"):
                entry.authors.append(thing.extra.get("dc:contributor", ""))
            elif difference.relation and difference.is_addition:
                entry.authors.append(difference.relation.extra.get("dc:contributor", ""))
            elif difference.change in SOURCES:
                entry.evidence += _sources_of(thing, difference)
        entry.authors = list(dict.fromkeys(filter(None, entry.authors)))
        entry.evidence = list(dict.fromkeys(entry.evidence))


def _sources_of(thing: Thing, added: Difference) -> list[str]:
    attribute, phrase = SOURCES[added.change]
    passages: list[Passage] = getattr(thing, attribute)
    same = [one for one in passages if one["text"] == added.detail and "dc:source" in one]
    return [_(phrase, source=passage["dc:source"]) for passage in same]


def _gloss(synset: Synset) -> str:
    return synset.definitions[0]["text"] if synset.definitions else ""


def _bare(text: str) -> str:
    return " ".join(text.split()).strip('"“” ')


def _without_restatements(found: list[Difference]) -> list[Difference]:
    """What only has other attributes, spaces or quotation marks is both removed and added."""

    def statement(difference: Difference) -> tuple[str, str, str]:
        link = difference.relation
        said = f"{link.kind} {link.target}" if link else _bare(difference.detail)
        return difference.id, difference.change.split()[0], said

    added = {statement(one) for one in found if one.change.endswith(" added")}
    removed = {statement(one) for one in found if one.change.endswith(" removed")}
    restated = added & removed
    return [one for one in found if statement(one) not in restated]
