"""A project goes from sight in one short transaction, and its rows follow in short commits."""

from django.db import transaction
from django.utils.translation import gettext as _

from pipeline.files.folders import remove_folder
from wordnet_app.db import bulk
from wordnet_app.db.fence import fenced
from wordnet_app.history.changes import lock
from wordnet_app.jobs import lifecycle
from wordnet_app.models import (
    BatchItem,
    Entry,
    Project,
    Proposal,
    Relation,
    Sense,
    SenseRelation,
    Synset,
)
from wordnet_app.models.translation import Translation

CHANGES_A_COMMIT = 100  # each may hold the steps of thousands of rows
CANDIDATES_A_COMMIT = 2000


def delete_project(project: Project) -> None:
    """Its name is free at once. A job erases it, and goes on after a crash."""
    lifecycle.revoke_all(project)
    with transaction.atomic():
        lock(project)
        for rows in project.jobs, project.memberships, project.invitations:
            rows.all().delete()
        hidden = {"slug": f".deleted-{project.key.hex}", "is_public": False}
        Project.objects.filter(pk=project.pk).update(**hidden)
        lifecycle.start(project, None, "erase_project", _("Erasing the project"))
    remove_folder(project.folder)


def erase(project: Project) -> None:
    """One that nobody works in, with any that is being restored in its place."""
    for restored in Project.objects.filter(slug=project.hidden_slug):
        erase(restored)
    remove_folder(project.folder)
    for wordnet_id in project.wordnets.values_list("pk", flat=True):
        for model in SenseRelation, Relation, Sense, Entry, Synset:
            bulk.delete(model.objects.of(wordnet_id))
    bulk.delete(Proposal.objects.filter(run__project=project))
    bulk.delete(Translation.objects.filter(source__project=project))
    bulk.delete(BatchItem.objects.filter(batch__project=project))
    bulk.delete(project.candidates.all(), CANDIDATES_A_COMMIT)
    bulk.delete(project.changes.all(), CHANGES_A_COMMIT)
    with fenced(None):  # the job's own row goes too
        Project.objects.filter(pk=project.pk).delete()
