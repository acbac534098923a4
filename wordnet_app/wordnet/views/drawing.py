"""Where a synset's neighbours are drawn: narrower ones on the right, the rest on the left."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from pipeline.wordnet.relations import UPWARD
from wordnet_app.models import Project, Proposal
from wordnet_app.templatetags.words import confidence, relation_name
from wordnet_app.wordnet.browsing.relations import Group
from wordnet_app.wordnet.browsing.synsets import SynsetSummary

WIDTH, ROW, MARGIN, REACH = 760, 25, 20, 145
LETTER = 9  # about the width of one in the centre
MOST_CHILDREN, MOST_RELATED, MOST_PROPOSED, LONGEST_NAME = 9, 6, 5, 18


@dataclass
class Neighbour:
    name: str
    style: str  # hierarchy, related, proposed or more
    href: str = ""
    note: str = ""
    title: str = ""
    x: int = 0
    y: int = 0
    edge: str = ""


def neighbourhood(
    project: Project,
    synset: SynsetSummary,
    groups: list[Group],
    children: Sequence[SynsetSummary],
    proposals: Sequence[Proposal],
) -> dict[str, Any] | None:
    def existing(other: SynsetSummary, style: str, note: str = "") -> Neighbour:
        return Neighbour(
            other.name, style, reverse("synset", args=[project.slug, other.pk]), note, other.gloss
        )

    links = [(group, item.synset) for group in groups for item in group.items if item.synset]
    left = [existing(other, "hierarchy") for group, other in links if group.kind in UPWARD]
    related = [(group, other) for group, other in links if group.kind not in UPWARD][:MOST_RELATED]
    right = [existing(child, "hierarchy") for child in children[:MOST_CHILDREN]]
    if (more := synset.child_count - len(right)) > 0:
        right.append(Neighbour(_("%s more") % f"{more:,}", "more", "#hyponyms"))
    for proposal in [one for one in proposals if not one.is_faint][:MOST_PROPOSED]:
        node, above = _proposed(project, proposal, synset)
        (left if above else right).append(node)
    left += [
        existing(other, "related", relation_name(group.kind, group.backwards))
        for group, other in related
    ]
    return (
        _laid_out(Truncator(synset.name).chars(LONGEST_NAME), left, right)
        if left or right
        else None
    )


def _proposed(project: Project, proposal: Any, synset: SynsetSummary) -> tuple[Neighbour, bool]:
    """The node, and whether it would stand above the synset."""
    review = ""
    if project.may_review:
        review = reverse("review", args=[project.slug], query={"word": proposal.candidate_id})
    note = confidence(proposal)
    if proposal.relation == "synonym":
        note = f"{_('synonym')} {note}"
    if proposal.synset_id == synset.pk:  # a word for this place
        name, is_above = proposal.candidate.lemma, proposal.relation == "hyponym"
    else:  # a place for this synset
        name, is_above = proposal.place_name, proposal.relation in UPWARD
    return Neighbour(name, "proposed", review, note), is_above


def _laid_out(name: str, left: list[Neighbour], right: list[Neighbour]) -> dict[str, Any]:
    height = 2 * MARGIN + ROW * max(len(left) - 1, len(right) - 1, 1)
    x = WIDTH // 2
    y = height // 2
    half = LETTER * len(name) // 2 + 14
    for side, nodes in ((-1, left), (1, right)):
        for place, node in enumerate(nodes):
            node.x, node.y = x + side * REACH, y + ROW * (2 * place - len(nodes) + 1) // 2
            start, bend = x + side * half, x + side * (half + REACH) // 2
            node.edge = f"M{start} {y}C{bend} {y} {bend} {node.y} {node.x - side * 4} {node.y}"
            node.title = f"{node.name}: {node.title}" if node.title else node.name
            node.name = Truncator(node.name).chars(max(LONGEST_NAME + 8 - len(node.note), 12))
    centre = {"name": name, "x": x, "y": y, "left": x - half, "top": y - 15, "width": 2 * half}
    return {
        "width": WIDTH,
        "height": height,
        "centre": centre,
        "sides": [("left", left), ("right", right)],
    }
