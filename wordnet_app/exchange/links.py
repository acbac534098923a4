"""Links to concepts in an export, and what keeps a wordnet out of the Open Multilingual Wordnet."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from pipeline.wordnet import records
from pipeline.wordnet.borrowing import NO_ILI
from pipeline.wordnet.linking import Concept, state_link
from wordnet_app.models import Project, Relation, Sense, Synset
from wordnet_app.wordnet import pivots
from wordnet_app.wordnet.rows import BORROWED


def state_links(
    wordnet_id: int, stream: Iterable[records.Record], only: Container[int] | None = None
) -> bool:
    """Give the stream's synsets, or `only` these, their concepts' names. True if any gained one."""
    rows = Synset.objects.of(wordnet_id).filter(concept__isnull=False)
    links = {
        id: Concept.of(link)
        for key, id, link in rows.values_list("pk", "uid", "concept")
        if only is None or key in only
    }
    if not links:
        return False
    synsets = [one for one in stream if isinstance(one, records.Synset) and not one.external]
    taken = {synset.ili for synset in synsets}
    gains = [state_link(one, links[one.id], taken) for one in synsets if one.id in links]
    return any(gains)


def concept_words(wordnet_id: int) -> dict[str, str]:
    """The pivot's words for each linked synset, by its id."""
    links = Synset.objects.of(wordnet_id).filter(concept__isnull=False)
    return {id: Concept.of(link).words for id, link in links.values_list("uid", "concept")}


@dataclass
class Obstacle:
    code: str
    title: str
    advice: str
    # The name of the page where it is put right, unless that is each synset's own.
    page: str = ""
    synsets: list[int] = field(default_factory=list)


def obstacles(project: Project) -> list[Obstacle]:
    return _of_lexicon(project) + [one for one in _of_synsets(project) if one.synsets]


def _of_lexicon(project: Project) -> list[Obstacle]:
    lexicon = project.wordnet.lexicon
    advice = _("OMW lists each wordnet with its language, licence and contact.")
    lacks = [
        ("language", lexicon.language in ("", "und"), _("The language is not stated")),
        ("licence", not lexicon.license, _("There is no licence")),
        ("email", not lexicon.email, _("There is no contact address")),
    ]
    found = [Obstacle(code, title, advice, "settings") for code, lacking, title in lacks if lacking]
    if project.pivot_id and not pivots.has_ilis(project.pivot_id):
        found.append(Obstacle("pivot", _("The pivot has no ILIs"), pivots.lack_of_ilis(), "pivot"))
    return found


def _of_synsets(project: Project) -> list[Obstacle]:
    with_words = set(Sense.objects.of(project.wordnet_id).values_list("synset", flat=True))
    related = _related_to(project)
    ilis: dict[int, str] = {}
    unlinked: list[int] = []
    nameless: list[int] = []
    proposed, empty = [], []
    rows = Synset.objects.of(project.wordnet_id).order_by("pk")
    for key, ili, link, lexicalized in rows.values_list(
        "pk", "ili", "concept", "extra__lexicalized"
    ):
        ili = ili or Concept.of(link or {}).ili
        if ili not in NO_ILI:
            ilis[key] = ili
        elif ili:
            proposed.append(key)
        else:
            (nameless if link else unlinked).append(key)
        if key not in with_words and str(lexicalized).lower() != "false":
            empty.append(key)
    uses = Counter(ilis.values())
    return [
        Obstacle(
            "unlinked",
            _("Synsets linked to no concept"),
            _("Link each to the pivot, or propose it to CILI. Else no other language reaches it."),
            synsets=unlinked,
        ),
        Obstacle(
            "no_ili",
            _("Linked synsets whose concept has no ILI"),
            _("Set the pivot again with an ILI map, or set one that has ILIs."),
            synsets=nameless,
        ),
        Obstacle(
            "shared_ili",
            _("Synsets that share a concept"),
            _("An ILI may stand only once. Merge them, or link one to another concept."),
            synsets=sorted((key for key in ilis if uses[ilis[key]] > 1), key=ilis.__getitem__),
        ),
        Obstacle(
            "loose_proposals",
            _("Proposed concepts with no relation to a linked synset"),
            _("CILI places a new concept by its relations. Give each a hypernym."),
            synsets=[key for key in proposed if related[key].isdisjoint(ilis)],
        ),
        Obstacle(
            "empty",
            _("Synsets with no word that are not marked as gaps"),
            _("Give each a word, or delete it."),
            synsets=empty,
        ),
    ]


def _related_to(project: Project) -> dict[int, set[int]]:
    """For each synset that is proposed to CILI, those that it has a stated relation to."""
    proposed = Synset.objects.of(project.wordnet_id).filter(ili="in")
    links = Relation.objects.filter(source__in=proposed).exclude(origin=BORROWED)
    related = defaultdict(set)
    for source, target in links.values_list("source", "target"):
        related[source].add(target)
    return related
