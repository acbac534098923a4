"""Who made each changed entry and on what evidence, as the change log has it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django.db.models import Q

from pipeline.releasing.entries import ChangedEntry
from pipeline.wordnet.relations import DOWNWARD
from wordnet_app.db.pieces import pieces
from wordnet_app.models import Decision, Entry, Project, Sense, Synset
from wordnet_app.models.change import UPDATING, Update
from wordnet_app.templatetags.words import chance, evidence_lines

NOT_EVIDENCE = ("gloss", "example", "changes")  # the entry tells these itself


class Contribution(NamedTuple):
    author: str
    evidence: tuple[str, ...]


def add_credits(project: Project, entries: Sequence[ChangedEntry]) -> None:
    credits = _credits_by_id(project)
    for entry in entries:
        # A link that is told here from its other end says nothing of who else worked there.
        own = [one for one in entry.differences if not one.is_towards(entry.id)]
        ids = [entry.id, *(one.id for one in own)]
        found = [credit for id in dict.fromkeys(ids) for credit in credits.get(id, ())]
        authors = [*entry.authors, *(credit.author for credit in found)]
        evidence = [*(line for credit in found for line in credit.evidence), *entry.evidence]
        entry.authors = list(dict.fromkeys(filter(None, authors)))
        entry.evidence = list(dict.fromkeys(evidence))


def _credits_by_id(project: Project) -> dict[str, dict[Contribution, None]]:
    releases = list(Update.objects.filter(change__project=project, baseline__isnull=False).acts())
    undone = Q(reverted_by__isnull=False) | Q(part_of__reverted_by__isnull=False)
    changes = project.changes.filter(edits_wordnet=True, reverts=None).exclude(undone)
    log = changes.exclude(pk__in=releases).exclude(part_of__in=releases).order_by("pk")
    by_key: dict[int, dict[Contribution, None]] = defaultdict(dict)
    ids: dict[int, str] = {}
    columns = ("action", "user__username", "summary", "evidence", "steps")
    for action, author, summary, evidence, steps in log.values_list(*columns).iterator(200):
        given = {name: value for name, value in evidence.items() if name not in NOT_EVIDENCE}
        credit = Contribution(author or "", tuple(evidence_lines(given)))
        if action == UPDATING:  # whoever took the file in did not write it
            credit = Contribution("", (summary,))
        for model, key, before, after in steps:
            if before and "uid" in before:
                ids[key] = before["uid"]
            for touched in _rows_touched(model, key, before or after or {}):
                by_key[touched][credit] = None
    # A change that holds many verdicts has the evidence of none.
    rated = project.decisions.filter(verdict=Decision.Verdict.ACCEPT, calibrated=True)
    rated = rated.exclude(change__evidence__has_key="confidence").exclude(synset=None)
    for key, confidence in rated.exclude(confidence=None).values_list("synset", "confidence"):
        by_key[key][Contribution("", (f"confidence: {chance(confidence or 0)}",))] = None
    for keys in pieces(by_key):
        for table in (Synset, Sense, Entry):
            ids.update(table.objects.filter(pk__in=keys).values_list("pk", "uid"))
    return {ids[key]: credits for key, credits in by_key.items() if key in ids}


def _rows_touched(model: str, key: int, fields: dict[str, Any]) -> Iterator[int]:
    """A link of the hierarchy counts as work on the lower synset."""
    if model in ("synset", "sense", "entry"):
        yield key
    elif model in ("relation", "senserelation"):
        end = "target_id" if fields.get("kind") in DOWNWARD else "source_id"
        if fields.get(end):
            yield fields[end]
