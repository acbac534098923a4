"""The kinds of candidate. Each is one module and one template, and has a queue of its own."""

from wordnet_app.models import Candidate
from wordnet_app.review.kinds.base import Kind
from wordnet_app.review.kinds.concept import Concept
from wordnet_app.review.kinds.conflict import Conflict
from wordnet_app.review.kinds.duplicate import Duplicate
from wordnet_app.review.kinds.misplaced import Misplaced
from wordnet_app.review.kinds.missing_sense import MissingSense
from wordnet_app.review.kinds.unfinished import UnfinishedEntry
from wordnet_app.review.kinds.unplaced import UnplacedSynset
from wordnet_app.review.kinds.word import NewWord
from wordnet_app.review.kinds.wrong_member import WrongMember

__all__ = ["KINDS", "Kind", "kind_of"]

# In the order of their queues.
KINDS: dict[str, Kind] = {
    kind.name: kind
    for kind in [
        NewWord(),
        Concept(),
        UnplacedSynset(),
        Conflict(),
        Misplaced(),
        MissingSense(),
        Duplicate(),
        WrongMember(),
        UnfinishedEntry(),
    ]
}


def kind_of(candidate: Candidate) -> Kind:
    return KINDS[candidate.kind]
