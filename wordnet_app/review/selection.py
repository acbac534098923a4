"""Which candidates and places the filters leave: for the table, queue, bulk, sheets and batches."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery

from pipeline.text.normalise import search_key
from wordnet_app.candidates.batches import reviewers_of
from wordnet_app.db import queues
from wordnet_app.models import BatchItem, Candidate, Decision, Project, Proposal, Synset
from wordnet_app.models.proposal import CONCEPT, WORD, RelationKind
from wordnet_app.review.lookup import Lookup

ANY_STATE = ANY_KIND = "any"
SKIPPED = "skipped"  # those of the waiting
ORDERS = {"queue": "position", "word": "key", "confidence": "confidence", "frequency": "frequency"}


def subtree_named(project: Project, target: str) -> int:
    """A Selection's `synset`, for a synset's id or pivot:ID, or for nothing."""
    return Lookup(project).synset(target).pk if target else 0


@dataclass(frozen=True)
class Selection:
    project: Project
    kind: str = ""  # else new words, or all of a batch
    batch: int = 0
    q: str = ""
    state: str = Candidate.State.WAITING
    relation: str = ""
    confidence: int = 0  # at least, in per cent
    frequency: int = 0
    pos: str = ""
    synset: int = 0  # the top of a subtree
    run: int = 0
    sort: str = "queue"  # one of ORDERS, perhaps after a minus

    @property
    def is_open(self) -> bool:
        return self.state in (*Candidate.OPEN, SKIPPED)

    @property
    def one_kind(self) -> str:
        """Empty if it mixes kinds."""
        if self.kind == ANY_KIND or (self.batch and not self.kind):
            return ""
        return self.kind or WORD

    @property
    def by_place(self) -> bool:
        """Whether it asks for certain places, rather than for words with their first."""
        return bool(self.relation or self.synset)

    def words(self) -> QuerySet[Candidate]:
        words = self.project.candidates.filter(self._word_filter())
        if self.synset:
            within = Q(pk__in=self._places().values("candidate"))
            if self.project.pivot_id and self.one_kind in ("", CONCEPT):
                within |= Q(concept__in=self._concepts_below().values("uid"))
            words = words.filter(within)
        elif self.relation:
            words = words.filter(Exists(self._places().filter(candidate=OuterRef("pk"))))
        elif self.confidence:
            first = Proposal.objects.filter(
                candidate=OuterRef("pk"), run=OuterRef("run"), position=1, calibrated=True
            )
            words = words.filter(confidence__gte=self.confidence / 100).filter(Exists(first))
        return words.order_by(*self._order())

    def queue_for(self, user: User) -> QuerySet[Candidate]:
        """What may be handed out. Another's batch is left to them, unless it is asked for."""
        if not self.is_open:
            return Candidate.objects.none()
        others = self.project.batches.filter(assignee__in=reviewers_of(self.project))
        others = others.exclude(assignee=user)
        if self.batch or not (taken := list(others.values_list("pk", flat=True))):
            return self.words()
        mine = BatchItem.objects.filter(batch__project=self.project, batch__assignee=user)
        kept = BatchItem.objects.filter(batch__in=taken)
        kept = kept.exclude(candidate__in=mine.values("candidate"))
        return self.words().exclude(pk__in=kept.values("candidate"))

    def places_of(
        self, words: Sequence[Candidate], first_only: bool = False
    ) -> dict[int, list[Proposal]]:
        """Those of these words' places that match and are undecided, in card order."""
        by_key, found = {word.pk: word for word in words}, defaultdict(list)
        places = self._places().filter(candidate__in=by_key).order_by("candidate", "position")
        if first_only:
            earlier = (
                self._places()
                .filter(candidate=OuterRef("pk"))
                .order_by("position")
                .values("pk")[:1]
            )
            firsts = Candidate.objects.filter(pk__in=by_key).values_list(
                Subquery(earlier), flat=True
            )
            places = Proposal.objects.filter(pk__in=list(firsts))
        for proposal in places:
            proposal.candidate = by_key[proposal.candidate_id]
            found[proposal.candidate_id].append(proposal)
        return found

    def sure_places(self) -> QuerySet[Proposal]:
        """What "accept all" may take, surest first: real probabilities, of untouched words."""
        placed = Decision.objects.filter(candidate=OuterRef("pk"), verdict=Decision.Verdict.ACCEPT)
        words = self.words().filter(~Exists(placed), state=Candidate.State.WAITING).order_by()
        places = (
            self._places()
            .filter(candidate__in=words, calibrated=True)
            .exclude(relation=RelationKind.HYPONYM)
        )
        return (places if self.by_place else places.filter(position=1)).order_by(
            "-confidence", "pk"
        )

    def _word_filter(self) -> Q:
        wanted = {
            "kind": self.one_kind,
            "batch_items__batch": self.batch,
            "key__contains": search_key(self.q),
            "pos": self.pos,
            "frequency__gte": self.frequency,
            "run": self.run,
        }
        found = Q(**{name: value for name, value in wanted.items() if value})
        if self.state == SKIPPED:
            return found & Q(state=Candidate.State.WAITING, skipped__isnull=False)
        # A word without a position was left out of the latest run.
        if self.state == Candidate.State.WAITING:
            return found & Q(state=self.state, position__isnull=False)
        if self.state == ANY_STATE:
            return found & ~Q(state=Candidate.State.WAITING, position=None)
        return found & Q(state=self.state)

    def _places(self) -> QuerySet[Proposal]:
        places = Proposal.objects.undecided() if self.is_open else Proposal.objects.current()
        if self.relation:
            places = places.filter(relation=self.relation)
        if self.confidence:
            places = places.filter(calibrated=True, confidence__gte=self.confidence / 100)
        if self.synset and self.one_kind != CONCEPT:
            places = places.filter(synset__in=self._subtree())
        elif self.synset:
            places = places.filter(candidate__concept__in=self._concepts_below().values("uid"))
        return places

    def _subtree(self) -> Any:
        """The keys below the top, and with a pivot those below its concept, on both sides."""
        if not self.project.pivot_id:
            return queues.subtree(self.synset)
        own = Synset.objects.filter(pk__in=queues.subtree(self.synset)).values("pk")
        concepts = self._concepts_below().values("pk")
        linked = Synset.objects.filter(counterpart__in=concepts).values("pk")
        return own.union(concepts, linked)

    def _concepts_below(self) -> QuerySet[Synset]:
        top = Synset.objects.filter(pk=self.synset).values_list("counterpart", flat=True).first()
        below = queues.subtree(top or self.synset)
        return Synset.objects.filter(pk__in=below).of(self.project.pivot_id or 0)

    def _order(self) -> list[Any]:
        column = F(ORDERS[self.sort.lstrip("-")])
        if self.sort == "queue" and self.state == Candidate.State.WAITING:
            return ["position"]  # read straight from an index
        return [
            column.desc(nulls_last=True)
            if self.sort.startswith("-")
            else column.asc(nulls_last=True),
            "pk",
        ]
