"""Further synonyms and relations that a card offers to tick."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from pipeline.entries import relations
from pipeline.entries.cues import cues_of
from pipeline.languages import code_of
from pipeline.targets import Target
from pipeline.text.normalise import normalise
from pipeline.wordnet.relations import HIERARCHY, SENSE_RELATIONS, SYNSET_RELATIONS
from wordnet_app.candidates.targets import synsets_named, synsets_of_words
from wordnet_app.db.hierarchy import links_below
from wordnet_app.models import Project, Relation, Sense, SenseRelation, Synset
from wordnet_app.models.proposal import RelationKind
from wordnet_app.review import dependencies
from wordnet_app.review.cards import Place
from wordnet_app.review.details import ExtraRelation
from wordnet_app.review.kinds.placing import BETWEEN_WORDS
from wordnet_app.review.passages import Passages
from wordnet_app.wordnet import pivoting
from wordnet_app.wordnet.browsing.synsets import SynsetSummary, read_synsets
from wordnet_app.wordnet.relation_kinds import usual_and_other

# Taken from the end, so that a suggestion keeps its letter while the family around it changes.
LETTERS = "ZYXWVU"
SYNONYMS = 3
SYNONYM = RelationKind.SYNONYM.value


@dataclass
class Suggestion:
    relation: str
    lemma: str = ""
    synset_key: int = 0
    why: str = ""
    # One that the run proposed is decided on like a place, and so teaches the next run.
    is_proposed: bool = False
    is_chosen: bool = False
    synset: SynsetSummary | None = None
    key: str = ""

    @property
    def extra(self) -> ExtraRelation:
        if self.synset is None:
            return ExtraRelation(self.relation, str(Target.new(self.lemma)))
        is_of_words = self.relation in BETWEEN_WORDS
        return ExtraRelation(self.relation, self.synset.uid, self.lemma if is_of_words else "")

    @property
    def touches(self) -> str:
        if self.synset and self.relation in HIERARCHY:
            return " ".join(dependencies.all_of(self.synset.pk))
        return f"synset:{self.synset.pk}" if self.synset else dependencies.word(self.lemma)

    @property
    def label(self) -> str:
        return self.synset.label if self.synset and not self.extra.lemma else self.lemma


def proposed_synonyms(places: Iterable[Place], chosen: str) -> Iterator[Suggestion]:
    for place in places:
        if not (place.synset or place.proposal.is_faint or place.proposal.target == chosen):
            why = " · ".join(map(str, place.reasons))
            yield Suggestion(SYNONYM, place.name, why=why, is_proposed=True)


def named_in_definitions(passages: Passages) -> Iterator[Suggestion]:
    for definition, _source in passages.definitions[:1]:
        for alias in definition.aliases[:SYNONYMS]:
            yield Suggestion(SYNONYM, alias, why=definition.sentence)


def by_spelling_and_label(passages: Passages) -> Iterator[Suggestion]:
    project = passages.project
    cues = cues_of(code_of(project.language))
    spelled = relations.relatives_by_spelling(passages.lemma, passages.pos, cues)
    relatives = dict.fromkeys(spelled, _("by its spelling"))
    for gloss in passages.own_gloss, *(draft.text for draft in passages.glosses):
        if topic := relations.topic_in(gloss):
            relatives[relations.Relative("domain_topic", topic, "n")] = _("its gloss says so")
    senses = synsets_of_words(project, [relative.lemma for relative in relatives])
    for (relation, lemma, pos), why in relatives.items():
        synsets = senses.get((normalise(lemma), pos), [])
        if 0 < len(synsets) <= relations.MOST_SENSES:
            yield Suggestion(relation, lemma, synsets[0], why)


def of_sisters(parent: int, own: int = 0) -> Iterator[Suggestion]:
    sisters = links_below(parent).exclude(source=own).values("source")
    links = Relation.objects.filter(source__in=sisters, kind__in=relations.SHARED_RELATIONS)
    stated = defaultdict(set)
    for source, kind, target in links.exclude(target=None).values_list("source", "kind", "target"):
        stated[source].add((kind, target))
    shared = relations.shared_by(stated.values(), relations.FEWEST_SISTERS)
    if shared and len(stated) == sisters.distinct().count():
        for kind, target in sorted(shared):
            yield Suggestion(kind, synset_key=target, why=_("all its sisters have it"))


def of_pivot(project: Project, concept: int) -> Iterator[Suggestion]:
    """The concept's own relations, where the wordnet has the concept at their other end."""
    links = Relation.objects.filter(source=concept).exclude(kind__in=HIERARCHY).exclude(target=None)
    stated = list(links.order_by("pk").values_list("kind", "target"))
    antonyms = SenseRelation.objects.filter(source__synset=concept, kind="antonym")
    if ids := list(antonyms.values_list("target", flat=True)):
        # Senses have no index by id, but an antonym is stated from both ends.
        own_ids = Sense.objects.filter(synset=concept).values("uid")
        back = SenseRelation.objects.filter(wordnet=project.pivot_id, target__in=own_ids)
        opposites = back.filter(source__uid__in=ids).values_list("source__synset", flat=True)
        stated[:0] = [("antonym", key) for key in opposites]
    ours = pivoting.counterparts(project.wordnet_id, [target for _kind, target in stated])
    for kind, target in stated:
        if target in ours:
            yield Suggestion(kind, synset_key=ours[target].pk, why=_("as in the pivot"))


def chosen(project: Project, extras: Iterable[ExtraRelation]) -> Iterator[Suggestion]:
    """Those that the reviewer has searched for."""
    extras = list(extras)
    synsets = synsets_named(project, [extra.target for extra in extras if extra.aim.is_own])
    for extra in extras:
        if extra.aim.is_new:
            yield Suggestion(SYNONYM, extra.aim.name, is_chosen=True)
        elif extra.target in synsets:
            yield Suggestion(extra.relation, extra.lemma, synsets[extra.target].pk, is_chosen=True)


def to_offer(suggested: Iterable[Suggestion], word: str, synset: Synset | None) -> list[Suggestion]:
    """Each once, with its synset and letter, less what the word's synset has already."""
    suggested = list(suggested)
    own = synset.pk if synset else 0
    synsets = read_synsets({own, *(one.synset_key for one in suggested)} - {0})
    members = {normalise(word), *map(normalise, synsets[own].lemmas if own in synsets else ())}
    present = set(synset.relations.values_list("kind", "target")) if synset and suggested else ()
    offered: dict[ExtraRelation, Suggestion] = {}
    for one in suggested:
        one.synset = synsets.get(one.synset_key)
        if one.relation in BETWEEN_WORDS and one.synset:
            one.lemma = _member(one.synset, one.lemma)
        if one.synset:
            is_new = one.synset_key != own and (one.relation, one.synset_key) not in present
        else:
            is_new = not one.synset_key and normalise(one.lemma) not in members
        has_words = one.lemma or one.relation not in BETWEEN_WORDS
        if one.is_chosen or (is_new and has_words and len(offered) < len(LETTERS)):
            offered[one.extra] = one if one.is_chosen else offered.get(one.extra, one)
    for one, key in zip(offered.values(), LETTERS, strict=False):
        one.key = key
    return list(offered.values())


def _member(synset: SynsetSummary, lemma: str) -> str:
    """That word as the synset spells it, or else its first."""
    same = [member for member in synset.lemmas if normalise(member) == normalise(lemma)]
    return next(iter(same + synset.lemmas), "")


def relations_to_add(project: Project) -> list[str]:
    """All that the wordnet's version of WN-LMF has, the usual ones first."""
    tables = {relation: SENSE_RELATIONS[relation] for relation in BETWEEN_WORDS} | SYNSET_RELATIONS
    usual, other = usual_and_other(tables, project.wordnet)
    return [SYNONYM, *usual, *other]
