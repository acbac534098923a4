"""All that is saved from the form of a synset or of a word, as one change."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from wordnet_app.history.changes import Editor
from wordnet_app.models import Change, Entry, Project, Relation, Sense, SenseRelation, Synset
from wordnet_app.wordnet.browsing.synsets import read_synset
from wordnet_app.wordnet.editing import additions, links, senses
from wordnet_app.wordnet.editing.actions import by_hand, current, describe
from wordnet_app.wordnet.editing.checks import clean_passage
from wordnet_app.wordnet.editing.interlingual import set_ili
from wordnet_app.wordnet.editing.mentions import retire_sense
from wordnet_app.wordnet.editing.passages import rewritten
from wordnet_app.wordnet.editing.splitting import Share, split


class Overtaken(InputError):
    def __init__(self) -> None:
        super().__init__(_("Someone changed this while you were editing it, so nothing was saved."))


@dataclass
class SynsetRevision:
    seen: str  # the state that the form was filled from
    members: dict[int, str]  # each sense with its lemma, blank to remove it
    definitions: list[str]
    examples: list[str]
    order: list[int] = field(default_factory=list)  # of senses; those left out come last
    new_lemmas: list[str] = field(default_factory=list)
    unlinked: list[int] = field(default_factory=list)  # relations
    kind: str = ""
    target: int | None = None
    ili: str | None = None  # None to leave it and its definition alone
    ili_definition: str = ""
    reason: str = ""


@dataclass
class EntryRevision:
    seen: str
    lemma: str
    examples: dict[int, list[str]]  # by sense
    order: list[int] = field(default_factory=list)
    unlinked: list[int] = field(default_factory=list)
    source: int | None = None
    kind: str = ""
    target: int | None = None  # a sense
    reason: str = ""


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def in_order(keys: Iterable[int], order: list[int]) -> list[int]:
    """Those that the order leaves out come last, as they were."""
    place = {key: number for number, key in enumerate(order)}
    return sorted(keys, key=lambda key: place.get(key, len(order)))


def state_of_synset(synset: Synset) -> str:
    passages = synset.definitions, synset.examples, synset.extra.get("ILIDefinition")
    return _digest(read_synset(synset.pk).members, passages, synset.ili)


def state_of_entry(entry: Entry) -> str:
    return _digest(
        entry.lemma, list(entry.senses.order_by("position", "pk").values_list("pk", "examples"))
    )


def revise_synset(project: Project, user: User, key: int, revision: SynsetRevision) -> Change:
    with by_hand(project, user, "synset:edit", revision.reason) as editor:
        synset = current(editor, Synset, key)
        if revision.seen != state_of_synset(synset):
            raise Overtaken
        definitions = rewritten(synset.definitions, revision.definitions)
        editor.update(
            synset, definitions=definitions, examples=rewritten(synset.examples, revision.examples)
        )
        if revision.ili is not None:
            set_ili(editor, synset, revision.ili, revision.ili_definition)
        _revise_members(editor, synset, revision)
        for relation in Relation.objects.filter(wordnet=editor.wordnet, pk__in=revision.unlinked):
            editor.delete_all(links.stating(relation))
        if revision.target:
            target = current(editor, Synset, revision.target)
            links.link(editor, synset, revision.kind, target)
            editor.describe("", *read_synset(target.pk).lemmas)
        describe(editor, _("Edited the synset “%(synset)s”"), synset=key)
    return editor.change


def _revise_members(editor: Editor, synset: Synset, revision: SynsetRevision) -> None:
    members = {member.sense: member.lemma for member in read_synset(synset.pk).members}
    rows = synset.senses.in_bulk()
    typed = {key: revision.members.get(key, lemma) for key, lemma in members.items()}
    for key, lemma in typed.items():
        if not lemma.strip():
            retire_sense(editor, rows.pop(key))
    order = []
    for key in in_order(members, revision.order):
        if key not in rows:
            continue
        if clean_passage(typed[key]) == clean_passage(members[key]):
            order.append(key)
        else:
            order.append(senses.respell_sense(editor, rows[key], typed[key]).pk)
    for lemma in revision.new_lemmas:
        order.append(additions.add_sense(editor, synset, lemma, match_case=True).pk)
    if members and not order:
        raise InputError(_("A synset needs a word. To be rid of it, delete the synset."))
    if order and not members:
        senses.fill_gap(editor, synset)
    senses.order_members(editor, synset, order)


def split_synset(
    project: Project, user: User, key: int, share: Share, seen: str, reason: str = ""
) -> tuple[Change, Synset]:
    with by_hand(project, user, "synset:split", reason) as editor:
        old = current(editor, Synset, key)
        if seen != state_of_synset(old):
            raise Overtaken
        new = split(editor, old, share)
        describe(editor, _("Split “%(new)s” from “%(old)s”"), new=new.pk, old=key)
    return editor.change, new


def delete_entry(project: Project, user: User, key: int, reason: str = "") -> Change:
    """Only one without senses, as an import may bring: any other goes with its last sense."""
    with by_hand(project, user, "entry:delete", reason) as editor:
        entry = current(editor, Entry, key)
        if entry.senses.exists():
            raise Overtaken
        editor.describe(_("Deleted the word “%s”, which had no senses") % entry.lemma)
        editor.delete(entry)
    return editor.change


def revise_entry(project: Project, user: User, key: int, revision: EntryRevision) -> Change:
    with by_hand(project, user, "entry:edit", revision.reason) as editor:
        entry = current(editor, Entry, key)
        if revision.seen != state_of_entry(entry):
            raise Overtaken
        old = entry.lemma
        own = list(entry.senses.order_by("position", "pk"))
        if clean_passage(revision.lemma) != clean_passage(old):
            senses.rename_entry(editor, entry, revision.lemma)
        for sense in own:
            if sense.pk in revision.examples:
                editor.update(
                    sense, examples=rewritten(sense.examples, revision.examples[sense.pk])
                )
        by_key = {sense.pk: sense for sense in own}
        if (order := [by_key[key] for key in in_order(by_key, revision.order)]) != own:
            senses.order_senses(editor, order)
        for relation in SenseRelation.objects.filter(
            wordnet=editor.wordnet, pk__in=revision.unlinked
        ):
            links.unlink_senses(editor, relation)
        if revision.target:
            source = current(editor, Sense, revision.source)
            target = current(editor, Sense, revision.target)
            links.link_senses(editor, source, revision.kind, target)
            editor.describe("", target.entry.lemma)
        sentence = (
            _("Edited the word “%(new)s”")
            if old == entry.lemma
            else _("Respelt “%(old)s” as “%(new)s”")
        )
        editor.describe(sentence % {"old": old, "new": entry.lemma}, old, entry.lemma)
    return editor.change
