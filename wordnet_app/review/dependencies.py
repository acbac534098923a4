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
from wordnet_app.db.hierarchy import links_above, links_below, parents_in
from wordnet_app.models import Project
from wordnet_app.review.cards import Card
from wordnet_app.review.edits import AddWord, Edit, Link, NewSynset, SynsetRef, TakeOver
from wordnet_app.review.spots import Spot
from wordnet_app.wordnet import pivoting
from wordnet_app.wordnet.browsing.synsets import SynsetSummary

EVERYTHING = "*"


def word(lemma: str) -> str:
    return "word:" + "_".join(search_key(lemma).split())


def all_of(key: int) -> list[str]:
    return [f"synset:{key}", f"below:{key}", f"above:{key}"]


def shown_in(synsets: Iterable[SynsetSummary | None]) -> Iterator[str]:
    for synset in filter(None, synsets):
        yield from (f"synset:{one.pk}" for one in (synset, synset.holder) if one)
        yield from (f"above:{step.pk}" for step in synset.path)
        if synset.child_count:
            yield f"below:{synset.pk}"


def shown_on(card: Card) -> Iterator[str]:
    candidate = card.candidate
    places = [*card.first_places, *card.further_places]
    places += [place.twin for place in places if place.twin]
    yield word(candidate.lemma)
    yield from (word(place.proposal.aim.name) for place in card.places if place.proposal.aim.is_new)
    yield from shown_in(place.synset for place in places)
    for key in filter(None, [candidate.synset_id, candidate.other_id]):
        yield from all_of(key)


def shown_at(spot: Spot) -> Iterator[str]:
    centres = [node.synset for node in (spot.focus, spot.parent) if node and node.synset]
    yield from shown_in([*centres, *spot.senses, *(node.synset for node in spot.nodes)])
    yield from (f"below:{synset.pk}" for synset in centres)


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
    """It goes below the nearest concept that the wordnet has, and above any that are narrower."""
    links = links_above([concept])
    ours = pivoting.counterparts(project.wordnet_id, {link.parent for link in links})
    parents = [ours[key].pk for key in nearest(concept, parents_in(links), ours)]
    yield from (f"below:{parent}" for parent in parents)
    if links_below(concept).exists():
        yield from [f"above:{parent}" for parent in parents] or [EVERYTHING]
