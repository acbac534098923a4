from wordnet_app.models import team, translation
from wordnet_app.models.change import Change
from wordnet_app.models.corpus import Corpus
from wordnet_app.models.decision import Decision
from wordnet_app.models.job import Job, Run
from wordnet_app.models.lexicon import (
    Entry,
    Lexicon,
    Relation,
    Sense,
    SenseRelation,
    Synset,
    Wordnet,
)
from wordnet_app.models.project import Membership, Project, Role
from wordnet_app.models.proposal import Batch, BatchItem, Candidate, Proposal
from wordnet_app.models.release import Release

__all__ = [
    "Batch",
    "BatchItem",
    "Candidate",
    "Change",
    "Corpus",
    "Decision",
    "Entry",
    "Job",
    "Lexicon",
    "Membership",
    "Project",
    "Proposal",
    "Relation",
    "Release",
    "Role",
    "Run",
    "Sense",
    "SenseRelation",
    "Synset",
    "Wordnet",
    "team",
    "translation",
]
