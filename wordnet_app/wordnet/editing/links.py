"""Relations, each made and removed with its inverse."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Q
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.wordnet.relations import (
    DOWNWARD,
    SENSE_INVERSES,
    SENSE_RELATIONS,
    SYNSET_INVERSES,
    SYNSET_RELATIONS,
    UPWARD,
)
from pipeline.wordnet.rules import Breach, Rule
from wordnet_app.db.hierarchy import Link, hierarchy_of, links_above, links_around
from wordnet_app.db.pieces import pieces
from wordnet_app.history.changes import Editor
from wordnet_app.models import Relation, Sense, SenseRelation, Synset
from wordnet_app.wordnet.editing.checks import (
    AlreadyThere,
    check_own,
    check_same_pos,
    names,
    refusal,
)


def link(editor: Editor, source: Synset, kind: str, target: Synset) -> None:
    """Say that the target is the source's `kind`. A nearer hypernym replaces those it implies."""
    if kind in DOWNWARD:
        source, kind, target = target, SYNSET_INVERSES[kind], source
    check_own(editor, source, target)
    _check_link(editor, source, kind, target, SYNSET_RELATIONS)
    rows = with_inverse(editor, source.pk, kind, target.pk)
    if kind in UPWARD:
        _make_room(editor, source, kind, target)
    else:
        present = {(row.source_id, row.kind) for row in _between(source.pk, [kind], [target.pk])}
        if (source.pk, kind) in present:
            raise AlreadyThere(_("That relation is there already."))
        rows = [row for row in rows if (row.source_id, row.kind) not in present]
    editor.create_all(rows)


def _make_room(editor: Editor, child: Synset, kind: str, parent: Synset) -> None:
    """Refuse a link that would spoil the hierarchy, and remove those that it would imply."""
    check_same_pos(child, parent)
    new = child.pk, parent.pk
    links = links_around([child.pk]) + links_above([parent.pk])
    if any((link.child, link.parent) == new for link in links):
        raise refusal(Breach(Rule.IMPLIED, *new))
    hierarchy = hierarchy_of([*links, Link(0, child.pk, kind, parent.pk)])
    implied = []
    for breach in hierarchy.breaches():
        if new not in hierarchy.links_in(breach):
            continue
        if breach.rule is Rule.IMPLIED and (breach.child, breach.parent) != new:
            implied.append((breach.child, breach.parent))
        elif breach.rule is Rule.BELOW_INSTANCE and breach.parent == child.pk:
            message = _("“%(child)s” has hyponyms, so it cannot be an instance.")
            raise InputError(message % names(child=child))
        else:
            raise refusal(Breach(breach.rule, *new))
    cut(editor, implied)


def cut(editor: Editor, links: Iterable[tuple[int, int]]) -> None:
    """Part each child from its parent, whichever way the link is stated."""
    children_of = defaultdict(list)
    for child, parent in links:
        children_of[parent].append(child)
    for parent, children in children_of.items():
        for piece in pieces(children):
            editor.delete_all(_between(parent, DOWNWARD, piece))


def with_inverse(editor: Editor, source: int, kind: str, target: int) -> list[Relation]:
    """Unsaved and unchecked."""
    rows = [Relation(source_id=source, kind=kind, target_id=target, extra=dict(editor.provenance))]
    if inverse := SYNSET_INVERSES.get(kind):
        rows.append(Relation(source_id=target, kind=inverse, target_id=source))
    return rows


def unlink(editor: Editor, source: Synset, kind: str, target: Synset) -> None:
    check_own(editor, source, target)
    if not (rows := _between(source.pk, [kind], [target.pk])):
        raise InputError(_("That relation has been removed already."))
    editor.delete_all(rows)


def stating(relation: Relation) -> list[Relation]:
    """The relation with its inverse and repetitions. Each "other" relation says its own thing."""
    if relation.kind == "other" or not relation.target_id:
        return [relation]
    return _between(relation.source_id, [relation.kind], [relation.target_id])


def move(
    editor: Editor, synset: Synset, parent: Synset, away_from: Synset | None = None, kind: str = ""
) -> None:
    """Put a synset under a parent, in place of one that it has or of them all.

    Given no kind, an instance stays an instance.
    """
    old = synset.relations.filter(kind__in=UPWARD).exclude(target=None)
    left = dict((old.filter(target=away_from) if away_from else old).values_list("target", "kind"))
    kind = kind or ("instance_hypernym" if "instance_hypernym" in left.values() else "hypernym")
    if left == {parent.pk: kind}:
        raise AlreadyThere(_("It is there already."))
    editor.delete_all(_between(synset.pk, UPWARD, left))
    link(editor, synset, kind, parent)


def _between(source: int, kinds: Iterable[str], targets: Iterable[int]) -> list[Relation]:
    inverses = [SYNSET_INVERSES[kind] for kind in kinds if kind in SYNSET_INVERSES]
    forward = Q(source=source, kind__in=kinds, target__in=targets)
    return list(
        Relation.objects.filter(forward | Q(source__in=targets, kind__in=inverses, target=source))
    )


def _check_link(
    editor: Editor, source: object, kind: str, target: object, table: dict[str, str]
) -> None:
    if kind not in table or table[kind] > editor.lexicon.lmf_version:
        raise InputError(
            _("This wordnet's version of WN-LMF has no relation “%s” between these two.") % kind
        )
    if source == target:
        raise InputError(_("Nothing can be related to itself."))


def link_senses(editor: Editor, source: Sense, kind: str, target: Sense) -> None:
    _check_link(editor, source, kind, target, SENSE_RELATIONS)
    if source.relations.filter(kind=kind, target=target.uid).exists():
        raise AlreadyThere(_("That relation is there already."))
    editor.create(
        SenseRelation(source=source, kind=kind, target=target.uid, extra=dict(editor.provenance))
    )
    inverse = SENSE_INVERSES.get(kind)
    if inverse and not target.relations.filter(kind=inverse, target=source.uid).exists():
        editor.create(SenseRelation(source=target, kind=inverse, target=source.uid))


def unlink_senses(editor: Editor, relation: SenseRelation) -> None:
    inverses = SenseRelation.objects.filter(
        wordnet=editor.wordnet,
        target=relation.source.uid,
        kind=SENSE_INVERSES.get(relation.kind, ""),
        source__uid=relation.target,
    )
    editor.delete_all([*SenseRelation.objects.filter(pk=relation.pk), *inverses])
