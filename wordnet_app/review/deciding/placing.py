"""What accepting a place does to the wordnet."""

from collections.abc import Sequence
from contextlib import suppress

from pipeline.attach.cards import NEW, PIVOT
from pipeline.errors import InputError
from pipeline.text.normalise import normalise, search_key
from wordnet_app.db.hierarchy import links_above
from wordnet_app.history.changes import Editor
from wordnet_app.models import Candidate, Decision, Relation, Synset
from wordnet_app.models.lexicon import HYPERNYM_KINDS
from wordnet_app.models.proposal import RelationKind
from wordnet_app.review.deciding.choices import ACCEPT, TOP, Choice
from wordnet_app.review.deciding.targets import Targets
from wordnet_app.wordnet import editing, pivoting
from wordnet_app.wordnet.editing import checks
from wordnet_app.wordnet.editing.senses import fill_gap, find_entry

SOURCE = "lexreview"


class Placer:
    def __init__(self, editor: Editor) -> None:
        self.editor = editor
        editor.project.refresh_from_db(fields=["wordnet", "pivot"])
        editor.provenance["dc:source"] = SOURCE
        self.targets = Targets(editor.project)
        self.latest: dict[int, Synset] = {}  # by candidate: where this change has put its word

    def foresee(self, choices: Sequence[Choice]) -> None:
        accepted = [choice for choice in choices if choice.verdict == ACCEPT]
        self.targets.foresee(
            (choice.target for choice in accepted), (choice.word for choice in accepted)
        )

    def place(self, choice: Choice, earlier: Sequence[Decision]) -> Synset:
        """Gives the synset that the word is then in."""
        checks.clean_lemma(choice.word)
        loose = choice.candidate.synset or self._loose_synset(choice, earlier)
        if choice.relation == TOP:
            synset = loose or self._new(choice.word, choice.word_pos, choice.gloss)
        elif choice.relation == RelationKind.SYNONYM:
            synset = self._join(choice, loose)
        elif choice.relation == RelationKind.HYPONYM:
            synset = self._put_above(choice, loose, earlier)
        else:
            synset = self._put_below(choice, loose)
        self._annotate(synset, choice)
        if choice.lemma:
            self._retire(choice.word, choice)
        self.latest[choice.candidate.pk] = synset
        return synset

    def add_form(self, choice: Choice) -> None:
        """List the candidate among the forms of the word that it belongs to, if the wordnet has that."""
        entry, form = (
            find_entry(self.editor, checks.clean_lemma(choice.lemma), choice.word_pos),
            choice.candidate.lemma,
        )
        if entry and all(other.get("writtenForm") != form for other in entry.extra.get("Form", ())):
            forms = [*entry.extra.get("Form", ()), {"writtenForm": checks.clean_lemma(form)}]
            self.editor.update(entry, extra=entry.extra | {"Form": forms})

    def _loose_synset(self, choice: Choice, earlier: Sequence[Decision]) -> Synset | None:
        """One that the word got by the way, as another's `new:` target, and that still waits for its own place."""
        settled = {decision.synset_id for decision in earlier if not decision.target}
        if keys := set(self.targets.synsets_of(choice.word, choice.word_pos)) - settled:
            placed = Relation.objects.filter(source__in=keys, kind__in=HYPERNYM_KINDS).values(
                "source"
            )
            loose = Synset.objects.filter(pk__in=keys, ili="", counterpart=None).exclude(
                pk__in=placed
            )
            return next(
                (one for one in loose.order_by("pk") if one.extra.get("dc:source") == SOURCE), None
            )
        return None

    def _put_below(self, choice: Choice, loose: Synset | None) -> Synset:
        parent = self._existing(choice) or self._create_target(choice)
        latest = self.latest.get(choice.candidate.pk)
        if latest and latest.relations.filter(target=parent, kind__in=HYPERNYM_KINDS).exists():
            return latest  # it has just joined a child of this parent, which says the same
        if not loose:
            return self._new(choice.word, choice.word_pos, choice.gloss, parent, choice.relation)
        with suppress(editing.AlreadyThere):
            editing.link(self.editor, loose, choice.relation, parent)
        return loose

    def _put_above(
        self, choice: Choice, loose: Synset | None, earlier: Sequence[Decision]
    ) -> Synset:
        own = [decision.synset_id for decision in earlier if decision.synset_id]
        synset = (
            self.latest.get(choice.candidate.pk)
            or loose
            or Synset.objects.filter(pk__in=own[-1:]).first()
        )
        child = self._existing(choice) or self._create_target(choice)
        if synset is None or (synset == loose and not links_above([synset.pk])):
            # No parent was named, so it takes the child's.
            up = (
                child.relations.filter(kind__in=HYPERNYM_KINDS)
                .exclude(target=None)
                .order_by("pk")
                .first()
            )
            checks.check_pos(choice.word, choice.word_pos, child)
            synset = synset or self._new(choice.word, choice.word_pos, choice.gloss)
            if up and up.target:
                with suppress(InputError):
                    editing.link(self.editor, synset, "hypernym", up.target)
        is_instance = child.relations.filter(kind=RelationKind.INSTANCE_HYPERNYM).exists()
        editing.link(self.editor, child, "instance_hypernym" if is_instance else "hypernym", synset)
        return synset

    def _join(self, choice: Choice, loose: Synset | None) -> Synset:
        together = self.latest.get(choice.candidate.pk) if choice.target.startswith(NEW) else None
        synset = self._existing(choice)
        if synset is None and choice.target.startswith(NEW):
            lemma = checks.clean_lemma(choice.target.removeprefix(NEW))
            synset = together or loose or self._new(choice.word, choice.word_pos, choice.gloss)
            self._add(synset, lemma, choice.word_pos)
            self._retire(lemma, choice)
        elif synset is None:
            lent = self.targets.synset(choice.target)
            synset = loose or self._new(choice.word, lent.pos, choice.gloss)
            pivoting.take_over(self.editor, synset, lent)
        elif loose and loose != synset:
            with self.editor.attempt():
                editing.merge(self.editor, loose, synset)
            self.targets.follow_merge(loose.pk, synset.pk)
        elif not loose:
            self._add(synset, choice.word, choice.word_pos)
        return synset

    def _existing(self, choice: Choice) -> Synset | None:
        """The target's synset in the wordnet, if it has one yet."""
        if choice.target.startswith(NEW):
            keys = self.targets.synsets_of(choice.target.removeprefix(NEW), choice.word_pos)
            return Synset.objects.get(pk=keys[0]) if keys else None
        synset = self.targets.synset(choice.target)
        checks.check_pos(choice.word, choice.word_pos, synset)
        if choice.target.startswith(PIVOT):
            return pivoting.counterparts(self.editor.wordnet.pk, [synset.pk]).get(synset.pk)
        return synset

    def _create_target(self, choice: Choice) -> Synset:
        if choice.target.startswith(NEW):
            return self._new(choice.target.removeprefix(NEW), choice.word_pos)
        lent = self.targets.synset(choice.target)
        if (
            choice.relation != RelationKind.HYPONYM
            and lent.relations.filter(kind="instance_hypernym").exists()
        ):
            raise checks.below_instance(lent)
        return pivoting.new_gap(self.editor, lent)

    def _new(
        self,
        lemma: str,
        pos: str,
        gloss: str = "",
        parent: Synset | None = None,
        kind: str = "hypernym",
    ) -> Synset:
        synset = editing.new_synset(self.editor, [lemma], pos, gloss, parent, kind)
        self.targets.synsets_of(lemma, pos).append(synset.pk)
        return synset

    def _add(self, synset: Synset, lemma: str, pos: str) -> None:
        with suppress(editing.AlreadyThere):
            editing.add_sense(self.editor, synset, lemma, pos)
            self.targets.synsets_of(lemma, pos).append(synset.pk)
        if pivoting.UNLEXICALISED.items() <= synset.extra.items():
            synset.refresh_from_db()
            fill_gap(self.editor, synset)

    def _annotate(self, synset: Synset, choice: Choice) -> None:
        """A gloss that the synset has is never replaced."""
        if choice.example or (choice.gloss and not synset.gloss):
            synset.refresh_from_db()
            if choice.gloss and not synset.gloss:
                editing.set_gloss(self.editor, synset, choice.gloss)
            editing.add_example(self.editor, synset, choice.example)

    def _retire(self, lemma: str, choice: Choice) -> None:
        """Another word has been placed along with this one, and so needs no card of its own."""
        waiting = self.editor.project.candidates.filter(
            key=search_key(lemma), pos=choice.word_pos, synset=None
        )
        for other in waiting.filter(state__in=Candidate.OPEN).exclude(pk=choice.candidate.pk):
            if normalise(other.lemma) == normalise(lemma):
                self.editor.update(other, state=Candidate.State.PLACED)
