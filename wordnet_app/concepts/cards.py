"""Concept cards: each concept with the words that may mean it."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from pipeline.files.tables import write_table
from pipeline.targets import Target
from wordnet_app import jobs
from wordnet_app.concepts.choosing import Scope, check_pivot
from wordnet_app.concepts.inventory import COMMONEST
from wordnet_app.models import Job, Project, Run


def start_cards(project: Project, user: User, scope: Scope, most: int = COMMONEST) -> Job:
    """A request that is still waiting for its turn is not made twice."""
    check_pivot(project)
    params: dict[str, Any] = asdict(scope) | {"most": most}
    for job in project.jobs.filter(kind="propose_concepts", state=Job.State.QUEUED):
        if job.params == params:
            return job
    return jobs.start(project, user, "propose_concepts", _("Making concept cards"), **params)


def write_cards(run: Run, path: Path) -> None:
    """A row for each proposed word. With a verdict in each, `import_decisions` takes them."""
    proposals = run.proposals.undecided().select_related("candidate")
    rows = []
    for one in proposals.order_by("candidate__position", "position"):
        card = one.candidate
        concept = str(Target.pivot(one.candidate.concept))
        word, confidence = one.aim.name, round(one.confidence, 4)
        rows.append(
            [word, card.pos, one.relation, concept, one.rank, confidence, card.lemma, card.gloss]
        )
    header = ["lemma", "pos", "relation", "synset", "rank", "confidence", "concept_word", "meaning"]
    write_table(path, header, rows, for_scripts=True)
