"""From one candidate's choices to all that they would write. Nothing is written here."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from pipeline.errors import InputError
from wordnet_app.models import Change, Decision
from wordnet_app.review import finishing
from wordnet_app.review.choices import ACCEPT, REJECT, UNDECIDED, Choice
from wordnet_app.review.deciding.recording import Record
from wordnet_app.review.deciding.validating import validate
from wordnet_app.review.edits import Annotate, Edit, ListForm, SynsetRef
from wordnet_app.review.kinds import kind_of
from wordnet_app.review.lookup import Lookup


class Plan(NamedTuple):
    record: Record
    edit: Edit
    done: list[Choice]
    repeated: list[Choice]

    @property
    def accepted(self) -> list[Choice]:
        return [choice for choice in self.record.made if choice.verdict == ACCEPT]


def plan_of(
    choices: Sequence[Choice], record: Record, lookup: Lookup, change: Change, in_bulk: bool
) -> Plan:
    """Raises InputError if any of the choices cannot be made."""
    done, repeated = [], []
    for choice in _in_turn(choices, lookup):
        validate(choice, lookup)
        _use_known_id(choice, record, lookup)
        if _note(choice, record, change, in_bulk):
            done.append(choice)
        else:
            repeated.append(choice)
    return Plan(record, _edit_of(record, lookup), done, repeated)


def _in_turn(choices: Sequence[Choice], lookup: Lookup) -> list[Choice]:
    """Acceptances first. "Nothing fits" rejects the places in sight, less any that have gone."""
    if any(choice.verdict == REJECT and not choice.target for choice in choices):
        gone = [one for one in choices if one.aim.is_synset and not lookup.find(one.target)]
        choices = [one for one in choices if not (one.verdict == REJECT and one in gone)]
    return sorted(
        choices, key=lambda choice: (choice.verdict != ACCEPT, choice.verdict == UNDECIDED)
    )


def _use_known_id(choice: Choice, record: Record, lookup: Lookup) -> None:
    """A pivot's concept may have been proposed, or decided on, as the wordnet's own synset."""
    if choice.aim.in_pivot and not record.knows(*choice.place):
        own = lookup.own(choice.target, choice.word_pos)
        if own and record.knows(choice.relation, own.uid):
            choice.target = own.uid


def _note(choice: Choice, record: Record, change: Change, in_bulk: bool) -> bool:
    """Enter a choice in the record. False if it says nothing new."""
    earlier = record.repeated_by(choice)
    is_new = earlier is None and choice.verdict != UNDECIDED
    if is_new:
        record.add(choice, change, in_bulk)
    elif earlier and earlier.pk is None:
        return False
    if choice.verdict == ACCEPT:
        return is_new or _amend(choice, earlier, record, change)
    if choice.gloss in ("", record.candidate.gloss):
        return is_new
    if len(record.acceptances) == 1 and not record.made and not record.amended:
        return _amend(choice, record.acceptances[0], record, change)
    record.draft = choice.gloss
    return True


def _amend(choice: Choice, decision: Decision | None, record: Record, change: Change) -> bool:
    if decision is None or decision.synset_id is None:
        return False
    is_same = choice.gloss in ("", decision.gloss) and choice.example in ("", decision.example)
    if is_same and not choice.details.extras:
        return False
    record.amend(choice, decision, change.user_id)
    return True


def _edit_of(record: Record, lookup: Lookup) -> Edit:
    candidate = record.candidate
    accepted = [choice for choice in record.made if choice.verdict == ACCEPT]
    edit = Edit()
    if accepted:
        edit = kind_of(candidate).plan(lookup, accepted, record.acceptances)
        _check_as_drawn(accepted, edit, record, lookup)
        edit.steps += finishing.steps_for(edit, accepted[0], lookup)
    for choice, decision in record.amended.items():
        word = decision.lemma or candidate.lemma
        synset = SynsetRef(decision.synset)
        # First, since a later step may merge the synset.
        edit.steps.insert(0, Annotate(synset, word, choice.gloss, choice.example, decision.gloss))
        edit.steps[1:1] = finishing.steps_for(Edit(synset=synset), choice, lookup)
    for decision in record.overruled:
        if decision.junk == Decision.Junk.FORM and decision.change.edits_wordnet:
            edit.steps.append(
                ListForm(decision.lemma, candidate.pos, candidate.lemma, listed=False)
            )
    for choice in record.made:
        if choice.junk == Decision.Junk.FORM:
            edit.steps.append(ListForm(choice.lemma, choice.word_pos, candidate.lemma))
    return edit


def _check_as_drawn(accepted: list[Choice], edit: Edit, record: Record, lookup: Lookup) -> None:
    """The card draws its first choice. Any others are ticks on that drawing."""
    first = accepted[0]
    if not first.drawn:
        return
    if len(accepted) > 1:
        edit = kind_of(record.candidate).plan(lookup, [first], record.acceptances)
    if edit.digest != first.drawn:
        raise InputError(_("The wordnet has changed since this was drawn. Look at it again."))
