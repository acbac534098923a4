"""Which concepts to work on: the commonest, an uploaded list, a field or a subtree."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.wordnet.linking import Concept
from pipeline.wordnet.report import Report
from wordnet_app.concepts.inventory import COMMONEST, Listed, inventory_of
from wordnet_app.db import queues
from wordnet_app.models import Project, Synset
from wordnet_app.models.translation import ConceptList
from wordnet_app.wordnet import pivots
from wordnet_app.wordnet.browsing.search import with_id
from wordnet_app.wordnet.browsing.synsets import read_synset

THE_COMMONEST, THE_WHOLE_PIVOT = "commonest", "all"


@dataclass(frozen=True)
class Scope:
    # THE_COMMONEST, THE_WHOLE_PIVOT, or the key or name of a ConceptList.
    among: str = THE_COMMONEST
    field: str = ""
    # The id, ILI or offset of the top of a subtree.
    under: str = ""


def check_pivot(project: Project) -> None:
    if not project.pivot_id:
        raise InputError(_("Concepts come from a pivot wordnet, and this project has none yet."))


def concept_named(project: Project, name: str) -> int:
    """The key of the pivot's synset with this id, ILI or offset."""
    check_pivot(project)
    keys = with_id(project.pivot_id or 0, name)
    if len(keys) != 1:
        raise InputError(_("“%s” does not name one concept of the pivot.") % name[:99])
    return keys[0]


def concepts_in(project: Project, scope: Scope) -> list[Listed]:
    """Commonest first."""
    check_pivot(project)
    inventory = inventory_of(project)
    concepts = inventory.concepts
    if scope.among == THE_COMMONEST:
        concepts = concepts[:COMMONEST]
    elif scope.among != THE_WHOLE_PIVOT:
        wanted = [Concept.of(stored) for stored in _list_named(project, scope.among).concepts]
        listed = {concept.key for concept in inventory.find(wanted) if concept}
        concepts = [concept for concept in concepts if concept.key in listed]
    if scope.field:
        if all(concept.field != scope.field for concept in inventory.concepts):
            raise InputError(_("The pivot has no field “%s”.") % scope.field[:99])
        concepts = [concept for concept in concepts if concept.field == scope.field]
    if scope.under:
        subtree = Synset.objects.filter(pk__in=queues.subtree(concept_named(project, scope.under)))
        below = set(subtree.values_list("pk", flat=True))
        concepts = [concept for concept in concepts if concept.key in below]
    return concepts


def _list_named(project: Project, among: str) -> ConceptList:
    lists = list(project.concept_lists.defer("concepts"))
    by_name = {one.name: one for one in lists} | {str(one.pk): one for one in lists}
    if among not in by_name:
        raise InputError(_("The project has no such list of concepts."))
    return by_name[among]


def name_of(project: Project, scope: Scope) -> str:
    """Such as "Concepts: the commonest, noun.animal"."""
    parts = []
    if scope.among == THE_COMMONEST:
        parts.append(_("the commonest"))
    elif scope.among != THE_WHOLE_PIVOT:
        parts.append(_list_named(project, scope.among).name)
    if scope.field:
        parts.append(scope.field)
    if scope.under:
        parts.append(_("under %s") % read_synset(concept_named(project, scope.under)).label)
    return _("Concepts: %s") % (", ".join(parts) or _("the whole pivot"))


def add_list(project: Project, name: str, wanted: Sequence[Concept], report: Report) -> ConceptList:
    """It keeps all the names of its concepts, and so outlives the pivot. It replaces a namesake."""
    check_pivot(project)
    found = inventory_of(project).find(list(wanted))
    if not any(found):
        message = _("The pivot has none of the concepts in %s.") % name
        if any(one.ili for one in wanted) and not pivots.has_ilis(project.pivot_id or 0):
            raise InputError(f"{message} {pivots.lack_of_ilis()}")
        raise InputError(f"{message} {_('Write an ILI or an offset on each line.')}")
    concepts: dict[Concept, None] = {}
    for asked, concept in zip(wanted, found, strict=True):
        if concept:
            concepts[concept.names] = None
        else:
            report.add(_("Lines that name no concept of the pivot"), asked.id[:40])
    stored = [concept.stored() for concept in concepts]
    listed, _is_new = project.concept_lists.update_or_create(
        name=name, defaults={"concepts": stored}
    )
    return listed
