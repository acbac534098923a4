"""Differences gathered as a lexicographer reads them: "ramen, n: new, a kind of soup"."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from pipeline.wordnet.differences import Difference, Thing, by_id
from pipeline.wordnet.index import Wordnet
from pipeline.wordnet.records import Entry, Passage, Sense, Synset
from pipeline.wordnet.relations import DOWNWARD, SYNSET_INVERSES, UPWARD

CHARACTERS_OF_A_GLOSS = 40  # where it stands for a synset without words
PHRASES = {
    "sense added": "gains the word “{subject}”",
    "sense removed": "loses the word “{subject}”",
    "sense moved": "takes the word “{subject}” from another synset",
    "definition added": "new gloss",
    "definition removed": "a gloss removed",
    "example added": "new example",
    "example removed": "an example removed",
    "form added": "new form “{detail}”",
    "lemma changed": "respelt {detail}",
    "part of speech changed": "part of speech {detail}",
    "interlingual id changed": "interlingual id {detail}",
}
ARRIVALS = ("synset added", "word added")
DEPARTURES = ("synset removed", "word removed")
ATTRIBUTE_NAMES = {"Lemma": "pronunciation or script", "Form": "forms", "n": "sense number"}


class Fate(StrEnum):
    NEW = "new"
    CHANGED = "changed"
    REMOVED = "removed"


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
        fate = [] if self.fate is Fate.CHANGED else [self.fate.value]
        details = [f"{name} changed" for name in self.details]
        return ", ".join(fate + self.phrases + details) or "details changed"

    @property
    def headline(self) -> str:
        return f"{self.words}, {self.pos}: {self.news}"

    @property
    def facts(self) -> list[tuple[str, str]]:
        """What stands below the headline, each with its label."""
        facts = [
            ("gloss", self.gloss),
            ("was", self.former_gloss),
            *(("example", example) for example in self.examples),
            ("concept", self.concept),
            ("author", ", ".join(self.authors)),
            ("evidence", "; ".join(self.evidence)),
            ("id", self.id),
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
        thing, relation = self._thing(difference.id), difference.relation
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
            entry.details.append("quotation marks, spaces or attributes")
        for difference in told:
            self._tell(difference, entry)
        entry.phrases = list(dict.fromkeys(entry.phrases))
        if PHRASES["definition added"] in entry.phrases and entry.former_gloss:
            entry.phrases.remove(PHRASES["definition removed"])
        entry.details = list(dict.fromkeys(entry.details))
        self._credit(entry, told)
        return entry

    def _where_it_went(self, id: str) -> list[str]:
        senses = [self.new.get(sense.id) for _entry, sense in self.before.members.get(id, ())]
        heirs = dict.fromkeys(sense.synset for sense in senses if isinstance(sense, Sense))
        return [f"see {self._words(heir)[0]}" for heir in heirs]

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
            entry.phrases.append(PHRASES[change].format(subject=difference.subject, detail=detail))
        else:
            name = change.removesuffix(" changed")
            entry.details.append(ATTRIBUTE_NAMES.get(name, name))

    def _link(self, difference: Difference, entry: ChangedEntry) -> str:
        assert difference.relation
        kind, other = difference.relation.kind, difference.relation.target
        is_of_a_word = isinstance(self._thing(difference.id), Sense)
        if not is_of_a_word and difference.id != entry.id:
            kind, other = SYNSET_INVERSES[kind], difference.id
        if kind == "other":
            kind = difference.relation.extra.get("dc:type", kind)
        phrase = f"{self.wording(kind)} {self._words(other)[0]}"
        if entry.fate is Fate.CHANGED:
            phrase = f"now {phrase}" if difference.is_addition else f"no longer {phrase}"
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
            elif difference.change in ("definition added", "example added"):
                noun = difference.change.split()[0]
                passages: list[Passage] = getattr(thing, f"{noun}s")
                for passage in passages:
                    if passage["text"] == difference.detail and "dc:source" in passage:
                        entry.evidence.append(f"{noun} from {passage['dc:source']}")
        entry.authors = list(dict.fromkeys(filter(None, entry.authors)))
        entry.evidence = list(dict.fromkeys(entry.evidence))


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
