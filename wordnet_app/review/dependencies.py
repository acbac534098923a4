"""What a card shows and what a verdict touches, as names that the browser compares.

A card that was fetched ahead is shown at once only if the verdict before it touches nothing that
it shows. Otherwise it is fetched again when that verdict has been saved.

    word:KEY     which synsets a word is in
    synset:N     a synset's words, gloss and parents
    below:N      its children
    above:N      a path that runs up through it
    *            everything
"""

from collections.abc import Iterable, Iterator

from pipeline.text.normalise import search_key
from pipeline.wordnet.hierarchy import nearest
from pipeline.wordnet.relations import UPWARD
from wordnet_app.db.hierarchy import links_above, parents_in
from wordnet_app.models import Project
from wordnet_app.review.cards import Card
from wordnet_app.review.edits import AddWord, Edit, Link, NewSynset, SynsetRef, TakeOver
from wordnet_app.review.previews import PlacementPreview
from wordnet_app.wordnet import pivoting
from wordnet_app.wordnet.browsing.synsets import SynsetSummary


def word(lemma: str) -> str:
    return "word:" + "_".join(search_key(lemma).split())


def all_of(key: int) -> list[str]:
    return [f"synset:{key}", f"below:{key}", f"above:{key}"]


def shown_on(
    card: Card, preview: PlacementPreview, others: Iterable[SynsetSummary | None]
) -> Iterator[str]:
    candidate = card.candidate
    yield word(candidate.lemma)
    yield from (word(place.proposal.aim.name) for place in card.places if place.proposal.aim.is_new)
    for key in filter(None, [candidate.synset_id, candidate.other_id]):
        yield from all_of(key)

    places = [*card.first_places, *card.further_places]
    places += [place.twin for place in places if place.twin]
    centres = [node.synset for node in (preview.focus, preview.parent) if node and node.synset]
    yield from (f"below:{synset.pk}" for synset in centres)
    synsets = [place.synset for place in places] + [node.synset for node in preview.nodes]
    yield from _shown_in([one for one in (*synsets, *centres, *preview.senses, *others) if one])


def _shown_in(synsets: list[SynsetSummary]) -> Iterator[str]:
    concepts = set()
    for synset in synsets:
        yield from (f"synset:{one.pk}" for one in (synset, synset.holder) if one)
        yield from (f"above:{step.pk}" for step in synset.path)
        if not synset.gloss:  # its children then tell what it means
            yield f"below:{synset.pk}"
        concepts |= {one.concept.pk for one in (synset, *synset.path) if one.concept}
    # A linked synset moves when a concept above its own gets a synset.
    yield from (f"above:{link.parent}" for link in links_above(concepts))


def touched_by(project: Project, edit: Edit) -> Iterator[str]:
    for step in edit.steps:
        synsets = [value for value in vars(step).values() if isinstance(value, SynsetRef)]
        yield from (word(synset.lemma) for synset in synsets if synset.lemma)
        if isinstance(step, AddWord):
            yield word(step.lemma)
        elif isinstance(step, TakeOver):
            yield from _around_concept(project, step.concept.row.pk)
        elif parent := _gains_only_a_child(step):
            yield f"below:{parent}"
            continue
        for synset in (synset.row for synset in synsets if synset.stored):
            yield from [f"synset:{synset.pk}"] if isinstance(step, AddWord) else all_of(synset.pk)


def _gains_only_a_child(step: object) -> int:
    if isinstance(step, NewSynset) and step.parent and step.parent.stored:
        return step.parent.row.pk
    if isinstance(step, Link) and step.relation in UPWARD and not step.source.stored:
        return step.target.row.pk if step.target.stored else 0
    return 0


def _around_concept(project: Project, concept: int) -> Iterator[str]:
    """Its synset goes below those of the nearest concepts that have one."""
    links = links_above([concept])
    ours = pivoting.counterparts(project.wordnet_id, {link.parent for link in links})
    for parent in nearest(concept, parents_in(links), ours):
        yield f"below:{ours[parent].pk}"
