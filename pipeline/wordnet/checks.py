"""What can be wrong with a wordnet.

Codes up to W502 are those of the `wn` package. E is an error, W a warning.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from pipeline.messages import gettext as _
from pipeline.messages import gettext_noop
from pipeline.wordnet.ids import invalid_ids
from pipeline.wordnet.index import Wordnet
from pipeline.wordnet.records import PARTS_OF_SPEECH
from pipeline.wordnet.relations import (
    SENSE_RELATIONS,
    SENSE_TO_SYNSET_RELATIONS,
    SYNSET_RELATIONS,
)
from pipeline.wordnet.rules import Rule, classes_differ

Finding = tuple[str, str]  # the id of the entry, sense or synset to mend, and a detail
Finder = Callable[[Wordnet], Iterable[Finding]]
Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class Check:
    code: str
    english_title: str
    find: Finder

    @property
    def title(self) -> str:
        return _(self.english_title)


CHECKS: dict[str, Check] = {}


def check(code: str, title: str) -> Callable[[Finder], Finder]:
    def register(find: Finder) -> Finder:
        CHECKS[code] = Check(code, title, find)
        return find

    return register


def run_checks(wordnet: Wordnet) -> dict[str, list[Finding]]:
    """The findings by code, for the checks that have any."""
    return {
        code: findings for code, check in CHECKS.items() if (findings := list(check.find(wordnet)))
    }


def _repeated(keys: list[Key]) -> dict[Key, int]:
    if len(set(keys)) == len(keys):
        return {}
    return {key: count for key, count in Counter(keys).items() if count > 1}


@check("E101", gettext_noop("Repeated id"))
def repeated_id(wordnet: Wordnet) -> Iterator[Finding]:
    ids = []
    for extra in [record.extra for record in wordnet.records if record.extra]:
        for detail in (*extra.get("Form", ()), *extra.get("SyntacticBehaviour", ())):
            if "id" in detail and "external" not in detail:
                ids.append(detail["id"])
    return (
        (id, _("%(count)s times", count=count))
        for id, count in _repeated(wordnet.own_ids + ids).items()
    )


@check("E102", gettext_noop("Id that XML does not allow"))
def invalid_id(wordnet: Wordnet) -> Iterator[Finding]:
    return ((id, "") for id in invalid_ids(wordnet.own_ids))


@check("E103", gettext_noop("Unknown part of speech"))
def unknown_pos(wordnet: Wordnet) -> Iterator[Finding]:
    yield from (
        (e.id, e.pos) for e in wordnet.entries if e.pos not in PARTS_OF_SPEECH and not e.external
    )
    yield from ((s.id, s.pos) for s in wordnet.synsets if s.pos and s.pos not in PARTS_OF_SPEECH)


@check("W201", gettext_noop("Word without senses"))
def no_senses(wordnet: Wordnet) -> Iterator[Finding]:
    extended = {entry.id for entry in wordnet.entries if entry.external}
    return (
        (entry.id, "") for entry in wordnet.entries if not entry.senses and entry.id not in extended
    )


@check("W202", gettext_noop("Word with two senses in one synset"))
def repeated_sense(wordnet: Wordnet) -> Iterator[Finding]:
    for entry in wordnet.entries:
        if len(entry.senses) > 1:
            synsets = [sense.synset for sense in entry.senses if not sense.external]
            yield from ((synset, entry.lemma) for synset in _repeated(synsets))


@check("W203", gettext_noop("The same word twice in a synset"))
def repeated_word(wordnet: Wordnet) -> Iterator[Finding]:
    for synset, lemmas in wordnet.lemmas.items():
        if len(lemmas) > 1 and len(set(lemmas)) < len(lemmas):
            yield from ((synset, lemma) for lemma in _repeated(lemmas) if lemma and synset)


@check("E204", gettext_noop("Sense whose synset is missing"))
def missing_synset(wordnet: Wordnet) -> Iterator[Finding]:
    here = wordnet.synset_by_id
    return (
        (sense.id, sense.synset)
        for sense in wordnet.senses
        if sense.synset not in here and not sense.external
    )


@check("W205", gettext_noop("Word whose part of speech differs from its synset's"))
def sense_of_other_pos(wordnet: Wordnet) -> Iterator[Finding]:
    here = wordnet.synset_by_id
    for entry in wordnet.entries:
        for sense in entry.senses:
            synset = here.get(sense.synset)
            if synset and classes_differ(synset.pos, entry.pos):
                detail = _(
                    "%(lemma)s is %(pos)s, the synset %(other_pos)s",
                    lemma=entry.lemma,
                    pos=entry.pos,
                    other_pos=synset.pos,
                )
                yield synset.id, detail


@check("W301", gettext_noop("Synset without words"))
def empty_synset(wordnet: Wordnet) -> Iterator[Finding]:
    filled = wordnet.lemmas
    return ((s.id, "") for s in wordnet.synsets if s.id not in filled and not s.external)


@check("W302", gettext_noop("Interlingual id on several synsets"))
def repeated_ili(wordnet: Wordnet) -> Iterator[Finding]:
    for synsets in wordnet.synsets_by_lexicon:
        repeated = _repeated([synset.ili for synset in synsets if synset.ili not in ("", "in")])
        yield from ((synset.id, synset.ili) for synset in synsets if synset.ili in repeated)


def defines_an_ili(text: str) -> bool:
    """Whether it is as long as the specification asks of an ILIDefinition."""
    return len(text.strip()) >= 20 or len(text.split()) >= 5


@check(
    "W303",
    gettext_noop("Proposed interlingual id without a definition of 20 characters or five words"),
)
def missing_ili_definition(wordnet: Wordnet) -> Iterator[Finding]:
    for synset in wordnet.synsets:
        if synset.ili == "in":
            text = synset.extra.get("ILIDefinition", {}).get("text", "").strip()
            if not defines_an_ili(text):
                yield synset.id, text


@check(
    "W304", gettext_noop("Interlingual definition on a synset that already has an interlingual id")
)
def spurious_ili_definition(wordnet: Wordnet) -> Iterator[Finding]:
    return (
        (s.id, s.ili)
        for s in wordnet.synsets
        if "ILIDefinition" in s.extra and s.ili not in ("", "in")
    )


@check("W305", gettext_noop("Blank definition"))
def blank_definition(wordnet: Wordnet) -> Iterator[Finding]:
    return (
        (s.id, "")
        for s in wordnet.synsets
        for definition in s.definitions
        if not definition["text"].strip()
    )


@check("W306", gettext_noop("Blank example"))
def blank_example(wordnet: Wordnet) -> Iterator[Finding]:
    return (
        (m.id, "")
        for m in wordnet.meanings
        for example in m.examples
        if not example["text"].strip()
    )


@check("W307", gettext_noop("Repeated definition"))
def repeated_definition(wordnet: Wordnet) -> Iterator[Finding]:
    for synsets in wordnet.synsets_by_lexicon:
        first_with: dict[str, str] = {}
        sharing: dict[str, dict[str, None]] = {}
        for synset in synsets:
            for definition in synset.definitions:
                if (text := definition["text"]) in first_with:
                    sharing.setdefault(text, {first_with[text]: None})[synset.id] = None
                else:
                    first_with[text] = synset.id
        for text, ids in sharing.items():
            if text.strip():
                yield from ((id, text) for id in ids)


@check("W308", gettext_noop("Synset without a definition"))
def missing_definition(wordnet: Wordnet) -> Iterator[Finding]:
    extended = {synset.id for synset in wordnet.synsets if synset.external and synset.definitions}
    return (
        (s.id, "") for s in wordnet.synsets if not (s.definitions or s.external or s.id in extended)
    )


@check("E401", gettext_noop("Relation to something that is not in the wordnet"))
def missing_target(wordnet: Wordnet) -> Iterator[Finding]:
    synsets, senses = wordnet.synset_by_id, wordnet.sense_ids
    yield from ((a, f"{kind} {b}") for a, kind, b in wordnet.synset_links if b not in synsets)
    yield from (
        (a, f"{kind} {b}")
        for a, kind, b in wordnet.sense_links
        if b not in senses and b not in synsets
    )


@check("W402", gettext_noop("Relation of a type that cannot join these two"))
def wrong_relation_type(wordnet: Wordnet) -> Iterator[Finding]:
    yield from (
        (a, f"{kind} {b}") for a, kind, b in wordnet.synset_links if kind not in SYNSET_RELATIONS
    )
    synsets = wordnet.synset_by_id
    for a, kind, b in wordnet.sense_links:
        if kind not in (SENSE_TO_SYNSET_RELATIONS if b in synsets else SENSE_RELATIONS):
            yield a, f"{kind} {b}"


@check("W403", gettext_noop("Repeated relation"))
def repeated_relation(wordnet: Wordnet) -> Iterator[Finding]:
    if len(wordnet.distinct_links) == len(wordnet.synset_links) + len(wordnet.sense_links):
        return
    for source in wordnet.meanings:
        if len(source.relations) > 1:
            relations = [(r.kind, r.target, r.extra.get("dc:type")) for r in source.relations]
            yield from ((source.id, f"{kind} {target}") for kind, target, _ in _repeated(relations))


@check("W404", gettext_noop("Relation without its inverse"))
def missing_inverse(wordnet: Wordnet) -> Iterator[Finding]:
    lacks = _("lacks %(kind)s %(target)s")
    for source, kind, target in wordnet.missing_inverses:
        yield source, lacks % {"kind": kind, "target": target}


@check("W501", gettext_noop("Hypernym of another part of speech"))
def hypernym_of_other_pos(wordnet: Wordnet) -> Iterator[Finding]:
    here = wordnet.synset_by_id
    return (
        (a, f"{kind} {b}")
        for a, kind, b in wordnet.upward_links
        if classes_differ(here[a].pos, here[b].pos)
    )


@check("W502", gettext_noop("Relation to itself"))
def self_loop(wordnet: Wordnet) -> Iterator[Finding]:
    return (
        (a, kind)
        for links in (wordnet.synset_links, wordnet.sense_links)
        for a, kind, b in links
        if a == b
    )


@check("W503", gettext_noop("Cycle of hypernyms"))
def hypernym_cycle(wordnet: Wordnet) -> Iterator[Finding]:
    for breach in wordnet.breaches_of(Rule.CYCLE):
        yield breach.parent, " → ".join([*breach.through, breach.parent])


@check("W504", gettext_noop("Hypernym that is already implied by another"))
def implied_hypernym(wordnet: Wordnet) -> Iterator[Finding]:
    for breach in wordnet.breaches_of(Rule.IMPLIED):
        yield (
            breach.child,
            _("%(parent)s through %(through)s", parent=breach.parent, through=breach.through[0]),
        )


@check("W505", gettext_noop("Hyponym of an instance"))
def below_an_instance(wordnet: Wordnet) -> Iterator[Finding]:
    for breach in wordnet.breaches_of(Rule.BELOW_INSTANCE):
        yield breach.child, _("below %(parent)s", parent=breach.parent)


@check("W506", gettext_noop("Noun without a hypernym"))
def unattached_noun(wordnet: Wordnet) -> Iterator[Finding]:
    return ((synset.id, "") for synset in wordnet.top_synsets if wordnet.pos_of(synset) == "n")


@check("W507", gettext_noop("Instance that also has an ordinary hypernym"))
def instance_and_kind(wordnet: Wordnet) -> Iterator[Finding]:
    for breach in wordnet.breaches_of(Rule.INSTANCE_AND_KIND):
        yield breach.child, _("hypernym %(parent)s", parent=breach.parent)
