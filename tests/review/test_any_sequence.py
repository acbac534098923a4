"""Decisions, sheets, edits, runs and undo, in any order."""

from contextlib import suppress

from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    rule,
    run_state_machine_as_test,
)

from pipeline.attach.cards import Place
from pipeline.errors import InputError
from pipeline.questions import Question, SynsetSubject, WordSubject
from pipeline.text.normalise import normalise
from pipeline.wordnet.checks import CHECKS
from pipeline.wordnet.relations import UPWARD
from tests.building import add_synsets
from tests.editing import findings
from tests.snapshot import snapshot
from wordnet_app.candidates.publishing import publish
from wordnet_app.history.reverting import revert
from wordnet_app.models import Candidate, Decision, Proposal, Relation, Sense, Synset
from wordnet_app.review.deciding import Choice, decide
from wordnet_app.review.sheet_in import import_sheet
from wordnet_app.wordnet.editing import actions

# No gloss, one that is used twice, no hypernym, and one that a link higher up has made needless.
OF_AN_UNFINISHED_WORDNET = {"W308", "W307", "W506", "W504"}
LEMMAS = ["kayak", "skiff", "craft", "Rex", "raft"]
WORDS = st.sampled_from(LEMMAS)
# An index among the synsets that there are at the time. The last are the newest, and the loose.
SYNSETS = st.integers(-5, 3)
TARGETS = SYNSETS | WORDS.map("new:{}".format)
RELATIONS = st.sampled_from(
    ["hypernym", "synonym", "hyponym", "instance_hypernym", "sister", "top", "mero_part"]
)
VERDICTS = st.sampled_from(["accept"] * 5 + ["reject", "junk"])
GLOSSES = st.sampled_from(["", "", "one gloss", "another"])
ANSWERS = st.tuples(VERDICTS, RELATIONS, TARGETS)
SUBJECTS = WORDS | SYNSETS


class Reviewing(RuleBasedStateMachine):
    def __init__(self, project, user, folder):
        super().__init__()
        self.project, self.user, self.sheet = project, user, folder / "sheet.tsv"
        self.savepoint = transaction.savepoint()
        self.imported = snapshot(project)

    def teardown(self):
        try:
            for change in self.project.changes.standing().order_by("-pk"):
                revert(change, self.user)
                self.states_agree_with_the_wordnet()
            assert snapshot(self.project) == self.imported
            assert not Decision.objects.exists()
        finally:
            transaction.savepoint_rollback(self.savepoint)

    def synset(self, index):
        synsets = list(Synset.objects.order_by("pk"))
        return synsets[index % len(synsets)]

    def target(self, target):
        return target if isinstance(target, str) else self.synset(target).uid

    def everything(self):
        decided = Candidate.objects.exclude(state="waiting").order_by("pk")
        decisions = Decision.objects.order_by("pk")
        return snapshot(self.project), list(decided.values()), list(decisions.values())

    def attempt(self, action, *arguments):
        """A refusal writes nothing."""
        before = self.everything()
        try:
            return action(*arguments)
        except InputError:
            assert self.everything() == before

    @rule(subject=SUBJECTS, answers=st.lists(ANSWERS, min_size=1, max_size=3), gloss=GLOSSES)
    def decide_on_a_card(self, subject, answers, gloss):
        candidate = Candidate(lemma=subject, pos="n")
        if isinstance(subject, int):
            synset = self.synset(subject)
            lemma = synset.senses.first().entry.lemma
            candidate = Candidate(kind="unplaced", lemma=lemma, pos="n", synset=synset)
        choices = [
            Choice(candidate, verdict, relation, self.target(target), gloss=gloss)
            for verdict, relation, target in answers
        ]
        outcome = self.attempt(decide, self.project, self.user, choices)
        if outcome and gloss and any(choice.verdict == "accept" for choice in outcome.done):
            assert gloss in self.glosses()

    @rule(rows=st.lists(st.tuples(SUBJECTS, ANSWERS, GLOSSES), min_size=1, max_size=5))
    def import_a_sheet(self, rows):
        lines = ["lemma\tsource\tverdict\trelation\tsynset\tgloss"]
        for subject, (verdict, relation, target), gloss in rows:
            named = [subject, ""] if isinstance(subject, str) else ["it", self.target(subject)]
            lines.append("\t".join([*named, verdict, relation, self.target(target), gloss]))
        self.sheet.write_text("\n".join(lines))
        before, glosses = self.everything(), self.glosses()
        imported = import_sheet(self.project, self.user, self.sheet)
        assert imported.done or self.everything() == before
        assert glosses - {"one gloss", "another"} <= self.glosses()

    @rule(action=st.sampled_from([actions.move, actions.merge]), one=SYNSETS, other=SYNSETS)
    def edit(self, action, one, other):
        self.attempt(action, self.project, self.user, self.synset(one).pk, self.synset(other).pk)

    @rule(one=SYNSETS)
    def delete(self, one):
        if Synset.objects.count() > 3:
            self.attempt(actions.delete, self.project, self.user, self.synset(one).pk)

    @rule(lemma=WORDS, parent=SYNSETS)
    def add_by_hand(self, lemma, parent):
        self.attempt(actions.add, self.project, self.user, [lemma], "n", "", self.synset(parent).pk)

    @rule(parent=SYNSETS)
    def run(self, parent):
        places = [Place("hypernym", self.target(parent), 0.5)]
        known = set(Sense.objects.values_list("entry__lemma", flat=True))
        loose = Synset.objects.exclude(relations__kind__in=UPWARD)
        questions = [
            *(
                Question("word", WordSubject(one, "n"), places)
                for one in LEMMAS
                if one not in known
            ),
            *(Question("unplaced", SynsetSubject(synset.uid), places) for synset in loose),
        ]
        publish(self.project.runs.create(), questions, kinds=["word", "unplaced"])

    @rule(back=st.integers(0, 2))
    def undo(self, back):
        with suppress(IndexError):
            self.attempt(revert, self.project.changes.standing().order_by("-pk")[back], self.user)

    def glosses(self):
        return {one["text"] for synset in Synset.objects.all() for one in synset.definitions}

    @invariant()
    def the_export_is_valid(self):
        assert findings(self.project, *CHECKS.keys() - OF_AN_UNFINISHED_WORDNET) == {}

    @invariant()
    def states_agree_with_the_wordnet(self):
        senses = set(Sense.objects.values_list("entry__lemma", "synset"))
        words = {normalise(lemma) for lemma, _synset in senses}
        placed = set(Relation.objects.filter(kind__in=UPWARD).values_list("source", flat=True))
        synsets = set(Synset.objects.values_list("pk", flat=True))
        for card in Candidate.objects.prefetch_related("decisions"):
            verdicts = {decision.verdict for decision in card.decisions.all()}
            assert card.synset_id in {None, *synsets}
            assert card.state != "junk" or "junk" in verdicts
            assert card.state != "unplaced" or "reject" in verdicts
            if card.kind == "word":
                assert card.state != "placed" or normalise(card.lemma) in words
                for decision in card.decisions.all():
                    assert (
                        decision.verdict != "accept" or (card.lemma, decision.synset_id) in senses
                    )
            elif card.state == "waiting" and card.position is not None:
                assert card.synset_id in synsets - placed
        assert set(Proposal.objects.values_list("synset", flat=True)) <= synsets


def test_any_sequence_keeps_the_wordnet_valid_and_can_be_undone(project, owner, synsets, tmp_path):
    add_synsets(project, [("raft", None, "logs tied together"), ("float", None, "it floats")])
    run_state_machine_as_test(
        lambda: Reviewing(project, owner, tmp_path),
        settings=settings(
            max_examples=12,
            phases=[Phase.generate],
            stateful_step_count=12,
            suppress_health_check=list(HealthCheck),
        ),
    )
