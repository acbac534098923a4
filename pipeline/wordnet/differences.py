"""What was done to a wordnet: as a list for a reader, and as a LexiconExtension of the original."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import NamedTuple, TypeVar

from pipeline.messages import gettext, gettext_noop
from pipeline.wordnet.index import Wordnet
from pipeline.wordnet.records import Entry, Lexicon, Record, Relation, Sense, Synset

Item = TypeVar("Item")
Thing = Entry | Sense | Synset


# Scripts and the code go by the English.
CHANGES = (
    gettext_noop("word added"),
    gettext_noop("word removed"),
    gettext_noop("sense added"),
    gettext_noop("sense removed"),
    gettext_noop("sense moved"),
    gettext_noop("synset added"),
    gettext_noop("synset removed"),
    gettext_noop("definition added"),
    gettext_noop("definition removed"),
    gettext_noop("example added"),
    gettext_noop("example removed"),
    gettext_noop("relation added"),
    gettext_noop("relation removed"),
    gettext_noop("form added"),
    gettext_noop("order changed"),
    gettext_noop("lemma changed"),
    gettext_noop("part of speech changed"),
    gettext_noop("interlingual id changed"),
)


class Difference(NamedTuple):
    change: str
    subject: str
    detail: str
    id: str
    is_addition: bool  # an extension can hold nothing else
    relation: Relation | None = None  # the one that was added or removed

    @property
    def label(self) -> str:
        """The change, in the reader's language."""
        if self.change in CHANGES:
            return gettext(self.change)
        return gettext("%(detail)s changed", detail=self.change.removesuffix(" changed"))

    def is_towards(self, id: str) -> bool:
        return self.relation is not None and self.relation.target == id


def differences(before: Wordnet, after: Wordnet) -> Iterator[Difference]:
    old, new = by_id(before), by_id(after)
    for id, thing in new.items():
        if (was := old.get(id)) is None:
            yield Difference(
                f"{_noun(thing)} added", after.name(id), _summary(thing, after), id, True
            )
        elif order := _new_order(was, thing, before, after):
            yield Difference("order changed", after.name(id), order, id, False)
        if was == thing:
            continue
        yield from _gains_and_losses(was, thing, before, after)
        if was is not None:
            for change, detail, is_addition in _corrections(was, thing, before, after):
                yield Difference(change, after.name(id), detail, id, is_addition)
    for id, thing in old.items():
        if id not in new:
            yield Difference(
                f"{_noun(thing)} removed", before.name(id), _summary(thing, before), id, False
            )


def by_id(wordnet: Wordnet) -> dict[str, Thing]:
    things: list[Thing] = [*wordnet.entries, *wordnet.senses, *wordnet.synsets]
    return {thing.id: thing for thing in things}


def _noun(thing: Thing) -> str:
    return {Entry: "word", Sense: "sense", Synset: "synset"}[type(thing)]


def _summary(thing: Thing, wordnet: Wordnet) -> str:
    return f"in {wordnet.name(thing.synset)}" if isinstance(thing, Sense) else thing.pos


def _gains_and_losses(
    was: Thing | None, now: Thing, before: Wordnet, after: Wordnet
) -> Iterator[Difference]:
    subject = after.name(now.id)
    for noun in ("definition", "example", "relation"):
        old = getattr(was, f"{noun}s", [])
        new = getattr(now, f"{noun}s", [])
        for verb, items, wordnet in (
            ("added", _beyond(new, old), after),
            ("removed", _beyond(old, new), before),
        ):
            for item in items:
                relation = item if isinstance(item, Relation) else None
                detail = _text(item, wordnet)
                yield Difference(
                    f"{noun} {verb}", subject, detail, now.id, verb == "added", relation
                )


def _corrections(
    was: Thing, now: Thing, before: Wordnet, after: Wordnet
) -> Iterator[tuple[str, str, bool]]:
    for field, noun in (("lemma", "lemma"), ("pos", "part of speech"), ("ili", "interlingual id")):
        if (old := getattr(was, field, "")) != (new := getattr(now, field, "")):
            yield f"{noun} changed", f"{old} → {new}", False
    if isinstance(was, Sense) and isinstance(now, Sense) and was.synset != now.synset:
        yield "sense moved", f"{before.name(was.synset)} → {after.name(now.synset)}", False
    for key in was.extra | now.extra:
        if (old := was.extra.get(key, [])) != (new := now.extra.get(key, [])):
            if key == "Form" and not _beyond(old, new):
                yield from (
                    ("form added", form.get("writtenForm", ""), True) for form in _beyond(new, old)
                )
            else:
                yield f"{key} changed", new if isinstance(new, str) else "", False


def _new_order(was: Thing, now: Thing, before: Wordnet, after: Wordnet) -> str:
    """A synset's words or a word's senses, unless they come as they did with newcomers last."""
    if isinstance(now, Synset) and not now.members:
        return ""
    old, new = _senses_of(was, before), _senses_of(now, after)
    if not is_reordered(old | new, new):
        return ""
    return ", ".join(map(after.name, new.values()))


def is_reordered(before: Collection[Item], after: Collection[Item]) -> bool:
    """Whether the items that are in both come in another order."""
    return [item for item in before if item in after] != [item for item in after if item in before]


def _senses_of(thing: Thing, wordnet: Wordnet) -> dict[str, str]:
    """Each in its order, with the id that tells it from the others."""
    if isinstance(thing, Entry):
        return {sense.id: sense.synset for sense in thing.senses}
    return {sense.id: sense.id for _, sense in wordnet.members.get(thing.id, ())}


def _text(item: Relation | dict[str, str], wordnet: Wordnet) -> str:
    return (
        f"{item.kind} {wordnet.name(item.target)}" if isinstance(item, Relation) else item["text"]
    )


def _beyond(items: list[Item], others: list[Item]) -> list[Item]:
    return [] if items == others else [item for item in items if item not in others]


def extension(before: Wordnet, after: Wordnet, lexicon: Lexicon) -> Iterator[Record]:
    """The additions under this heading, with a stub for each original thing that they refer to."""
    old = by_id(before)
    synsets = [_synset_additions(old.get(synset.id), synset) for synset in after.synsets]
    senses = {sense.id: _sense_additions(old.get(sense.id), sense) for sense in after.senses}
    sources: list[Sense | Synset] = [*synsets, *senses.values()]
    needed = {relation.target for source in sources for relation in source.relations}
    needed |= {sense.synset for sense in senses.values()}
    needed |= {
        source.id
        for source in sources
        if not source.external or source.relations or source.examples
    }
    yield lexicon
    for entry in after.entries:
        own = [senses[sense.id] for sense in entry.senses if sense.id in needed]
        if not (was := old.get(entry.id)):
            yield replace(entry, senses=[sense for sense in own if not sense.external])
        elif (forms := _beyond(entry.extra.get("Form", []), was.extra.get("Form", []))) or own:
            yield Entry(entry.id, "", "", own, {"Form": forms} if forms else {}, external=True)
    for synset in synsets:
        if synset.id in needed or synset.definitions:
            yield replace(
                synset, members=[member for member in synset.members if member not in old]
            )


def _sense_additions(was: object, now: Sense) -> Sense:
    if not isinstance(was, Sense):
        return now
    return Sense(
        now.id,
        "",
        _beyond(now.relations, was.relations),
        _beyond(now.examples, was.examples),
        external=True,
    )


def _synset_additions(was: object, now: Synset) -> Synset:
    if not isinstance(was, Synset):
        return now
    definitions = _beyond(now.definitions, was.definitions)
    examples = _beyond(now.examples, was.examples)
    return Synset(
        now.id, "", "", definitions, examples, _beyond(now.relations, was.relations), external=True
    )
