"""The kinds of evidence. To add one, write a module like these and name its class here."""

from pipeline.attach.evidence.analogies import Analogies
from pipeline.attach.evidence.base import Evidence
from pipeline.attach.evidence.centroids import Centroids
from pipeline.attach.evidence.compounds import Compounds
from pipeline.attach.evidence.definitions import Definitions
from pipeline.attach.evidence.derivations import Derivations
from pipeline.attach.evidence.encoded import Encoded
from pipeline.attach.evidence.heads import Heads
from pipeline.attach.evidence.mentions import Mentions
from pipeline.attach.evidence.neighbours import Neighbours
from pipeline.attach.evidence.overlap import Overlap
from pipeline.attach.evidence.own_vectors import OwnVectors
from pipeline.attach.evidence.pairs import Pairs
from pipeline.attach.evidence.patterns import Patterns
from pipeline.attach.evidence.priors import Priors
from pipeline.attach.evidence.rare_uses import RareUses
from pipeline.attach.evidence.spelling import Spelling
from pipeline.attach.evidence.swaps import Swaps

KINDS: tuple[type[Evidence], ...] = (
    Neighbours,
    Centroids,
    RareUses,
    Spelling,
    Heads,
    Analogies,
    Swaps,
    Compounds,
    Definitions,
    Mentions,
    Derivations,
    Overlap,
    Patterns,
    Pairs,
    OwnVectors,
    Encoded,
    Priors,
)
