"""Carry out choices as one change, which is applied whole and undone whole."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from pipeline import limits
from pipeline.attach.cards import NEW
from pipeline.errors import InputError
from pipeline.text.normalise import normalise
from wordnet_app.candidates.storing import candidates_for
from wordnet_app.history.changes import Editor, changing
from wordnet_app.models import Candidate, Decision, Project
from wordnet_app.models.proposal import RelationKind
from wordnet_app.review.deciding import summaries
from wordnet_app.review.deciding.choices import ACCEPT, JUNK, REJECT, SISTER, TOP, Choice, Outcome
from wordnet_app.review.deciding.ledger import Ledger
from wordnet_app.review.deciding.placing import Placer

WORDS_READ_AT_ONCE = 500
# A word joins a synset before that gets its parent, and has its parent before its children move.
RELATIONS = ["synonym", "hypernym", "instance_hypernym", SISTER, TOP, "hyponym"]


def decide(project: Project, user: User | None, choices: Sequence[Choice]) -> Outcome:
    """One person's verdict on one word. If any part is refused, nothing is done."""
    with changing(project, user, f"word:{choices[0].verdict}") as editor:
        return _carry_out(editor, choices, in_bulk=False, strict=True)


def decide_many(
    project: Project,
    user: User | None,
    choices: Sequence[Choice],
    in_bulk: bool = True,
    **evidence: Any,
) -> Outcome:
    """Verdicts on many words. Those that no longer apply are left out and listed."""
    with changing(project, user, "words:decide", **evidence) as editor:
        return _carry_out(editor, choices, in_bulk=in_bulk, strict=False)


def _carry_out(editor: Editor, choices: Sequence[Choice], in_bulk: bool, strict: bool) -> Outcome:
    _store_candidates(editor.project, choices)
    outcome, words, placer = Outcome(), _by_word(choices), Placer(editor)
    for start in range(0, len(words), WORDS_READ_AT_ONCE):
        batch = [choice for word in words[start : start + WORDS_READ_AT_ONCE] for choice in word]
        _read_again(editor.project, batch)
        ledger = Ledger(editor, [choice.candidate for choice in batch], in_bulk)
        placer.foresee(batch)
        for choice in batch:
            try:
                (outcome.done if _apply(choice, ledger, placer) else outcome.repeated).append(
                    choice
                )
            except InputError as error:
                if strict:
                    raise
                outcome.refused.append((choice, str(error)))
        ledger.close()
    if outcome.done:
        summaries.describe(editor, outcome.done, placer.targets)
        outcome.change = editor.change
    return outcome


def _apply(choice: Choice, ledger: Ledger, placer: Placer) -> bool:
    """Whatever can refuse a choice comes before its first write."""
    _validate(choice)
    if choice.relation == SISTER:
        choice.relation, choice.target = placer.targets.parent_of(choice.target)
    if ledger.repeats(choice):
        return False
    ledger.check(choice)
    synset = placer.place(choice, ledger.of(choice.candidate)) if choice.verdict == ACCEPT else None
    if choice.junk == Decision.Junk.FORM:
        placer.add_form(choice)
    ledger.record(choice, synset)
    return True


def _validate(choice: Choice) -> None:
    if choice.verdict not in (ACCEPT, REJECT, JUNK) or choice.junk not in (
        "",
        *Decision.Junk.values,
    ):
        raise InputError(_("The verdict must be accept, reject or junk."))
    if choice.verdict == JUNK:
        choice.relation = ""
    if choice.verdict == JUNK or choice.relation == TOP:
        choice.target = ""
    if choice.target and choice.relation not in (*RelationKind.values, SISTER):
        raise InputError(_("The relation must be hypernym, instance_hypernym, synonym or hyponym."))
    if choice.verdict == ACCEPT and not choice.target and choice.relation != TOP:
        raise InputError(_("Say where “%s” belongs: the synset is missing.") % choice.word)
    if choice.pos not in ("", "n", "v", "a", "r"):
        raise InputError(_("The part of speech must be n, v, a or r."))
    if max(len(choice.word), len(choice.target)) > limits.LEMMA_CHARACTERS:
        raise InputError(_("A lemma may have at most %s characters.") % limits.LEMMA_CHARACTERS)
    if max(len(choice.gloss), len(choice.example)) > limits.GLOSS_CHARACTERS:
        raise InputError(
            _("A gloss or an example may have at most %s characters.") % limits.GLOSS_CHARACTERS
        )
    choice.lemma = " ".join(choice.lemma.split())
    if choice.lemma == choice.candidate.lemma or choice.verdict == REJECT:
        choice.lemma = ""
    if choice.target.startswith(NEW) and normalise(choice.target.removeprefix(NEW)) in (
        "",
        normalise(choice.word),
    ):
        raise InputError(_("After “new:” write another word than “%s”.") % choice.word)


def _by_word(choices: Iterable[Choice]) -> list[list[Choice]]:
    words = defaultdict(list)
    for choice in choices:
        words[choice.candidate.pk].append(choice)
    return [sorted(word, key=_turn) for word in words.values()]


def _turn(choice: Choice) -> tuple[bool, int, bool]:
    relation = RELATIONS.index(choice.relation) if choice.relation in RELATIONS else len(RELATIONS)
    return choice.verdict != ACCEPT, relation, choice.target.startswith(NEW)


def _store_candidates(project: Project, choices: Sequence[Choice]) -> None:
    unsaved = [choice for choice in choices if not choice.candidate.pk]
    for choice, stored in zip(
        unsaved, candidates_for(project, [one.candidate for one in unsaved]), strict=True
    ):
        choice.candidate = stored


def _read_again(project: Project, choices: Sequence[Choice]) -> None:
    """The candidates were read before the lock was taken."""
    found = Candidate.objects.select_related("synset").in_bulk(
        {choice.candidate.pk for choice in choices}
    )
    for choice in choices:
        candidate = found.get(choice.candidate.pk)
        if candidate is None or candidate.project_id != project.pk:
            raise InputError(
                _("“%s” is no longer a candidate. Reload the page.") % choice.candidate.lemma
            )
        choice.candidate = candidate
