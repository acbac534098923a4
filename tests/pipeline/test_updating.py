"""The three-way merge, on small wordnets that two sides edit at random."""

import random
from itertools import count

import orjson
from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline.updating.matching import matched
from pipeline.updating.merge import Clash, merge
from pipeline.updating.version import (
    EntryFacts,
    Link,
    SenseFacts,
    SynsetFacts,
    Version,
    as_text,
    parents_in,
)

WORDS = [f"word{number}" for number in range(25)]
FIRST_FREE = 10_000


class Side:
    """Edits a version as a lexicographer would, and leaves it sound."""

    def __init__(self, version, first_key, name):
        self.version, self.keys, self.name = version.copy(), count(first_key), name
        self.things, self.links = self.version.things, self.version.links

    def passage(self):
        return {"text": f"{self.name} {next(self.keys)}"}

    def add_synset(self, lemma, parent=None):
        key = next(self.keys)
        self.things[key] = SynsetFacts(f"wn-{key}", "n", "", as_text([self.passage()]))
        self.add_word(key, lemma)
        if parent:
            self.move(key, parent)
        return key

    def add_word(self, synset, lemma):
        if lemma in self.version.lemmas_by_synset()[synset]:
            return
        entries = {entry.lemma: key for key, entry in self.version.all_of(EntryFacts).items()}
        entry, sense = entries.get(lemma) or next(self.keys), next(self.keys)
        was = self.things.get(entry, EntryFacts(f"wn-{entry}", lemma, "n"))
        self.things[entry] = was._replace(order=(*was.order, sense))
        self.things[sense] = SenseFacts(f"wn-{sense}", entry, synset)

    def set_gloss(self, key):
        self.things[key] = self.things[key]._replace(definitions=as_text([self.passage()]))

    def add_example(self, key):
        examples = [*orjson.loads(self.things[key].examples), self.passage()]
        self.things[key] = self.things[key]._replace(examples=as_text(examples))

    def move(self, key, parent):
        if key not in [parent, *ancestors(self.version, parent)]:
            for link in self.version.placements()[key]:
                del self.links[link]
            self.links[Link(key, "hypernym", parent)] = "{}"
            self.links[Link(parent, "hyponym", key)] = "{}"

    def remove_sense(self, key):
        entry = self.things.pop(key).entry
        order = tuple(sense for sense in self.things[entry].order if sense != key)
        self.things[entry] = self.things[entry]._replace(order=order)
        if not order:
            del self.things[entry]

    def remove_synset(self, key):
        children = [link.source for link in self.links if link[1:] == ("hypernym", key)]
        for child in children:
            for parent in ancestors(self.version, key)[:1]:
                self.move(child, parent)
        for sense in self.version.senses_by_synset()[key]:
            self.remove_sense(sense)
        for link in [link for link in self.links if key in link]:
            del self.links[link]
        del self.things[key]

    def edit_at_random(self, rng, times):
        for _ in range(times):
            synsets = list(self.version.all_of(SynsetFacts))
            one, other, lemma = rng.choice(synsets), rng.choice(synsets), rng.choice(WORDS)
            senses = self.version.senses_by_synset()[one]
            match rng.randrange(8):
                case 0:
                    self.add_synset(lemma, one)
                case 1:
                    self.add_word(one, lemma)
                case 2:
                    self.set_gloss(one)
                case 3:
                    self.add_example(rng.choice([one, *senses]))
                case 4:
                    self.move(one, other)
                case 5 if len(synsets) > 3:
                    self.remove_synset(one)
                case 6 if len(senses) > 1:
                    self.remove_sense(rng.choice(senses))
                case 7 if one != other:
                    self.links[Link(one, "mero_part", other)] = "{}"
        return self.version


def ancestors(version, key):
    placements, found = version.placements(), [key]
    for one in found:
        found += [up.target for up in parents_in(placements[one]) if up.target not in found[1:]]
    return found[1:]


def as_file(version, prefix="wn"):
    ids = {key: prefix + thing.id.removeprefix("wn") for key, thing in version.things.items()}
    file = version.with_keys(ids)
    file.things = {id: thing._replace(id=id) for id, thing in file.things.items()}
    file.prefix = prefix
    return file


def update(base, ours, theirs, prefix="wn"):
    theirs = matched(as_file(theirs, prefix), base, ours, FIRST_FREE)
    return theirs, *merge(base, ours, theirs)


def three_versions(seed):
    rng, start = random.Random(seed), Side(Version(prefix="wn"), 1, "imported")
    synsets = [start.add_synset("entity")]
    for _ in range(7):
        synsets.append(start.add_synset(rng.choice(WORDS), rng.choice(synsets)))
    base = start.version
    ours = Side(base, 1000, "ours").edit_at_random(rng, rng.randrange(12))
    return base, ours, Side(base, 2000, "theirs").edit_at_random(rng, rng.randrange(12))


def passages(things):
    fields = [getattr(t, name, "[]") for t in things for name in ("definitions", "examples")]
    return {passage["text"] for field in fields for passage in orjson.loads(field)}


def for_many_seeds(test):
    return settings(max_examples=300)(given(seed=st.integers(0, 10**6))(test))


@for_many_seeds
def test_the_result_is_sound_and_neither_side_loses_work(seed):
    base, ours, theirs = three_versions(seed)
    theirs, result, conflicts = update(base, ours, theirs, "renamed")

    assert len({thing.id for thing in result.things.values()}) == len(result.things)
    for key, sense in result.all_of(SenseFacts).items():
        assert key in result.things[sense.entry].order
        assert sense.synset in result.things
    for link in result.links:
        assert link.source in result.things
        assert link.target in result.things
    for key in result.all_of(SynsetFacts):
        assert key not in ancestors(result, key)

    imported = passages(base.things.values())
    assert passages(ours.things.values()) - imported <= passages(result.things.values())
    assert ours.things.keys() - base.things.keys() <= result.things.keys()
    assert ours.links.keys() - base.links.keys() <= result.links.keys()

    waiting = {key: t for conflict in conflicts for key, t in conflict.things.items() if t}
    kept = passages([*result.things.values(), *waiting.values()])
    assert passages(theirs.things.values()) - imported <= kept
    assert theirs.things.keys() - base.things.keys() <= result.things.keys() | waiting.keys()
    waiting_links = {link for c in conflicts for link, extra in c.links.items() if extra}
    assert theirs.links.keys() - base.links.keys() <= result.links.keys() | waiting_links


@for_many_seeds
def test_taking_back_our_own_version_changes_nothing(seed):
    base, ours, _theirs = three_versions(seed)
    assert update(base, ours, ours)[1:] == (ours, [])


@for_many_seeds
def test_an_untouched_wordnet_becomes_theirs(seed):
    base, _ours, theirs = three_versions(seed)
    theirs, result, conflicts = update(base, base, theirs, "renamed")
    assert (result.things, result.links, conflicts) == (theirs.things, theirs.links, [])


@for_many_seeds
def test_the_second_time_nothing_changes(seed):
    base, ours, file = three_versions(seed)
    theirs, result, _conflicts = update(base, ours, file)
    assert update(theirs, result, file)[1:] == (result, [])


def kitchen():
    start = Side(Version(prefix="wn"), 1, "imported")
    food = start.add_synset("food")
    soup, bread = start.add_synset("soup", food), start.add_synset("bread", food)
    base = start.version
    return base, Side(base, 1000, "ours"), Side(base, 2000, "theirs"), soup, bread


def test_both_added_a_word_and_what_they_put_below_it_waits_below_ours():
    base, ours, theirs, soup, _bread = kitchen()
    our_ramen = ours.add_synset("ramen", soup)
    theirs.add_synset("tonkotsu", theirs.add_synset("ramen", soup))
    _, result, [conflict] = update(base, ours.version, theirs.version)

    assert (conflict.clash, conflict.twin) == (Clash.BOTH_ADDED, our_ramen)
    by_word = {words[0]: key for key, words in result.lemmas_by_synset().items()}
    assert len(by_word) == len(result.all_of(SynsetFacts))
    assert ancestors(result, by_word["tonkotsu"])[:2] == [our_ramen, soup]


def test_they_removed_the_parent_of_our_word():
    base, ours, theirs, soup, _bread = kitchen()
    ramen = ours.add_synset("ramen", soup)
    theirs.remove_synset(soup)
    _, result, [conflict] = update(base, ours.version, theirs.version)

    assert (conflict.clash, conflict.subject) == (Clash.THEY_REMOVED, soup)
    assert ancestors(result, ramen) == ancestors(ours.version, ramen)
    assert result.lemmas_by_synset()[soup] == ["soup"]


def test_two_moves_that_would_make_a_cycle_leave_ours():
    base, ours, theirs, soup, bread = kitchen()
    ours.move(soup, bread)
    theirs.move(bread, soup)
    _, result, [conflict] = update(base, ours.version, theirs.version)
    assert (conflict.clash, conflict.subject) == (Clash.BOTH_MOVED, bread)
    assert result == ours.version


def test_ids_that_have_shifted_do_not_mislead():
    base, ours, theirs, soup, bread = kitchen()
    ramen = ours.add_synset("ramen", soup)
    for one, other in ((soup, bread), (bread, soup)):
        theirs.things[one] = theirs.things[one]._replace(id=base.things[other].id)
    _, result, conflicts = update(base, ours.version, theirs.version)

    assert not conflicts
    assert result.lemmas_by_synset()[ancestors(result, ramen)[0]] == ["soup"]
    assert result.things[soup].id == base.things[bread].id
