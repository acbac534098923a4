"""Auditing the wordnet. Its cards are listed and decided like any others, by their kind."""

from ninja import Field, Router, Status

from wordnet_app.access import Request, project_for
from wordnet_app.api.base import Body, Lemma, answers
from wordnet_app.api.jobs import JobOut
from wordnet_app.audit.auditing import start_audit
from wordnet_app.candidates.batches import reviewer_named
from wordnet_app.models import Role
from wordnet_app.review.batches import check_may_give

router = Router()


class AuditIn(Body):
    batch: Lemma = Field("", description="The batch to fill. Empty renews the last audit's.")
    assignee: Lemma = Field("", description="The username of the reviewer to give it to.")


@router.post("/{slug:slug}/audits", response=answers(202, JobOut), summary="Audit the wordnet")
def audit_wordnet(request: Request, slug: str, body: AuditIn) -> object:
    """The job's download has the columns kind, synset, lemma, target and confidence."""
    project = project_for(request, slug, Role.REVIEWER)
    check_may_give(project, request.user, reviewer_named(project, body.assignee))
    return Status(202, start_audit(project, request.user, body.batch, body.assignee))
