"""Clean-up steps, after Sand, Velldal and Øvrelid (2017).

A step changes nothing: it says what it would change.
"""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field

from pipeline.languages.capitals import capitalises_nouns
from pipeline.messages import gettext as _
from pipeline.wordnet.hierarchy import ancestors, nearest
from pipeline.wordnet.index import Link, Wordnet
from pipeline.wordnet.records import Entry, Sense
from pipeline.wordnet.relations import SYNSET_INVERSES, UPWARD
from pipeline.wordnet.report import Report
from pipeline.wordnet.rules import Rule


@dataclass
class Plan:
    """What to remove, by id, and which links to add.

    The relations from and to a removed thing go with it.
    """

    entries: set[str] = field(default_factory=set)
    senses: set[str] = field(default_factory=set)
    synsets: set[str] = field(default_factory=set)
    unlink: set[Link] = field(default_factory=set)
    repeated: set[Link] = field(default_factory=set)  # the first of each stays
    link: list[Link] = field(default_factory=list)
    report: Report = field(default_factory=lambda: Report(examples=20))

    def __bool__(self) -> bool:
        return bool(
            self.entries or self.senses or self.synsets or self.unlink or self.repeated or self.link
        )

    def digest(self) -> str:
        parts = (self.entries, self.senses, self.synsets, self.unlink, self.repeated, self.link)
        return hashlib.sha256(repr([sorted(part) for part in parts]).encode()).hexdigest()

    def cut(self, child: str, parent: str) -> None:
        for kind in UPWARD:
            self.unlink |= {(child, kind, parent), (parent, SYNSET_INVERSES[kind], child)}


def repair_structure(wordnet: Wordnet) -> Plan:
    plan = Plan()
    seen = set()
    for source in wordnet.meanings:
        for relation in source.relations:
            link = (source.id, relation.kind, relation.target)
            if relation.target == source.id:
                plan.unlink.add(link)
                plan.report.add(_("Relations of a thing to itself removed"), wordnet.describe(link))
            elif (
                relation.target not in wordnet.synset_by_id
                and relation.target not in wordnet.sense_ids
            ):
                plan.unlink.add(link)
                plan.report.add(
                    _("Relations to something that is not here removed"), wordnet.describe(link)
                )
            elif (key := (link, relation.extra.get("dc:type"))) in seen:
                plan.repeated.add(link)
                plan.report.add(_("Repeated relations removed"), wordnet.describe(link))
            else:
                seen.add(key)
    for breach in wordnet.breaches_of(Rule.CYCLE):
        plan.cut(breach.child, breach.parent)
        link = (breach.child, "hypernym", breach.parent)
        plan.report.add(_("Hypernyms removed to open a cycle"), wordnet.describe(link))
    _remove_repeated_senses(wordnet, plan)
    return plan


def _remove_repeated_senses(wordnet: Wordnet, plan: Plan) -> None:
    """Only a bare repetition goes: one with examples or relations is for a person to judge."""
    linked = {end for source, _, target in wordnet.sense_links for end in (source, target)}
    seen = set()
    for entry in (entry for entry in wordnet.entries if not entry.external):
        for sense in entry.senses:
            key = (entry.lemma, entry.pos, sense.synset)
            if key in seen and not (
                sense.id in linked or sense.examples or sense.extra or entry.extra
            ):
                plan.senses.add(sense.id)
                plan.report.add(_("Repeated senses removed"), entry.lemma)
            seen.add(key)
        if entry.senses and all(sense.id in plan.senses for sense in entry.senses):
            plan.entries.add(entry.id)


def add_inverses(wordnet: Wordnet) -> Plan:
    plan = Plan(link=wordnet.missing_inverses)
    added = _("Inverse relations added")
    for link in plan.link:
        plan.report.add(added, wordnet.describe(link))
    return plan


def remove_implied(wordnet: Wordnet) -> Plan:
    plan = Plan()
    for breach in wordnet.breaches_of(Rule.IMPLIED):
        plan.cut(breach.child, breach.parent)
        link = (breach.child, "hypernym", breach.parent)
        plan.report.add(_("Implied hypernyms removed"), wordnet.describe(link))
    return plan


def remove_names(wordnet: Wordnet) -> Plan:
    """Instances, and nouns with a capital, unless most have one, as in German."""
    instances = wordnet.hierarchy.instance_of
    nouns = [entry.lemma for entry in wordnet.entries if entry.pos == "n"]
    capitals_tell = not capitalises_nouns(nouns)

    def is_name(entry: Entry, sense: Sense) -> bool:
        return sense.synset in instances or (
            capitals_tell and entry.pos == "n" and _capitalised(entry.lemma)
        )

    return _remove_senses(wordnet, is_name)


def _capitalised(lemma: str) -> bool:
    return lemma[:1].isupper() and lemma[1:2] != "-"  # a T-shirt is no name


def remove_multiwords(wordnet: Wordnet) -> Plan:
    return _remove_senses(wordnet, lambda entry, _: len(entry.lemma.replace("_", " ").split()) > 1)


def _remove_senses(wordnet: Wordnet, unwanted: Callable[[Entry, Sense], bool]) -> Plan:
    """Entries and synsets go with their last sense. One that was empty before stays."""
    plan = Plan()
    kept: set[str] = set()
    for entry in wordnet.entries:
        for sense in entry.senses:
            if not sense.external and unwanted(entry, sense):
                plan.senses.add(sense.id)
                plan.report.add(_("Senses removed"), entry.lemma)
            else:
                kept.update((entry.id, sense.synset))
    plan.entries = {entry.id for entry in wordnet.entries if entry.senses and entry.id not in kept}
    for synset in wordnet.synsets:
        if synset.id in wordnet.lemmas and synset.id not in kept and not synset.external:
            plan.synsets.add(synset.id)
            plan.report.add(
                _("Synsets removed, because no word is left in them"), wordnet.name(synset.id)
            )
    _relink(wordnet, plan)
    return plan


def _relink(wordnet: Wordnet, plan: Plan) -> None:
    staying = wordnet.synset_by_id.keys() - plan.synsets
    orphans = {
        child: kind for child, kind, parent in wordnet.upward_links if parent in plan.synsets
    }
    for child, kind in orphans.items():
        if child in staying:
            above = nearest(child, wordnet.parents, staying)
            implied = {
                far for near in above for far in ancestors(near, wordnet.parents, avoiding=child)
            }
            for parent in [parent for parent in above if parent not in implied] or above[:1]:
                if parent not in wordnet.parents[child]:
                    plan.link += [(child, kind, parent), (parent, SYNSET_INVERSES[kind], child)]
                    plan.report.add(
                        _("Hypernyms linked past a removed synset"),
                        wordnet.describe((child, kind, parent)),
                    )


STEPS: dict[str, Callable[[Wordnet], Plan]] = {
    "structure": repair_structure,
    "inverses": add_inverses,
    "implied": remove_implied,
    "names": remove_names,
    "multiwords": remove_multiwords,
}
