"""Taking one card's decisions out of a change that holds many, whose log cannot tell them apart."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Q
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.wordnet.relations import UPWARD
from wordnet_app.history.changes import Editor
from wordnet_app.history.reverting.conflicts import check_later_work, later_than
from wordnet_app.history.reverting.effects import Effects, effects_of
from wordnet_app.models import Candidate, Change, Decision, Relation, Sense, Synset
from wordnet_app.models.proposal import RelationKind
from wordnet_app.review.choices import ACCEPT
from wordnet_app.review.edits import ListForm, SynsetRef
from wordnet_app.wordnet import editing
from wordnet_app.wordnet.editing.mentions import retire_sense


def withdraw(editor: Editor, change: Change, card: Candidate, undone: Sequence[Change]) -> None:
    """Afterwards the card waits again. Of later changes, `undone` stand in nobody's way."""
    decisions = list(change.decisions.filter(candidate=card))
    by_synset = defaultdict(list)
    for decision in decisions:
        if decision.verdict == ACCEPT and card.synset_id:
            message = _(
                "This answer on “%s” was given together with others. Edit the synset, then leave "
                "it as it is here."
            )
            raise InputError(message % card.lemma)
        if decision.verdict == ACCEPT and decision.synset:
            by_synset[decision.synset].append(decision)
        elif decision.junk == Decision.Junk.FORM:
            ListForm(decision.lemma, card.pos, card.lemma, listed=False).apply(editor)
    effects = effects_of(change)
    for synset, acceptances in by_synset.items():
        senses = _senses_added(synset, acceptances, effects)
        names = [(Synset, synset.pk), *((Sense, sense.pk) for sense in senses)]
        own: Effects = {name: effects[name] for name in names if name in effects}
        check_later_work(own, later_than(change, leaving=undone))
        if effect := own.get((Synset, synset.pk)):
            _check_alone(change, card, synset, is_new=effect.before is None)
        if effect and effect.before is None:
            editing.delete_synset(editor, synset)
            continue
        for sense in senses:
            retire_sense(editor, sense)
        if effect and effect.before:
            editor.update(synset, **effect.before)
    editor.delete_all(decisions)
    card.refresh_from_db()
    editor.update(card, state=Candidate.State.WAITING)


def _senses_added(synset: Synset, acceptances: list[Decision], effects: Effects) -> list[Sense]:
    card = acceptances[0].candidate
    lemmas = {one.lemma or card.lemma for one in acceptances if not card.concept}
    for one in acceptances:
        if one.aim.is_new and one.relation == RelationKind.SYNONYM:
            lemmas.add(one.aim.name)
    senses = filter(None, map(SynsetRef(synset).sense_of, sorted(lemmas)))
    return [one for one in senses if (new := effects.get((Sense, one.pk))) and new.before is None]


def _check_alone(change: Change, card: Candidate, synset: Synset, is_new: bool) -> None:
    """That the change made or altered this synset for no other card."""
    standing_on_it = Q(synset=synset)
    if is_new:
        below = Relation.objects.filter(target=synset, kind__in=UPWARD)
        stated = below.exclude(origin=Relation.Origin.BORROWED)
        standing_on_it |= Q(synset__in=stated.values("source"))
    if other := change.decisions.filter(standing_on_it).exclude(candidate=card).first():
        message = _(
            "“%(other)s” was placed together with “%(word)s”, and depends on it. Move the word in "
            "the wordnet, then leave it as it is here."
        )
        raise InputError(message % {"other": other.candidate.lemma, "word": card.lemma})
