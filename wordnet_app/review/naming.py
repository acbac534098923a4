"""How sheets and the API name a candidate."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, fields

from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.questions import ConceptSubject, Subject, WordSubject
from pipeline.targets import Target
from pipeline.text.normalise import normalise, search_key
from pipeline.wordnet.graph import word_class
from wordnet_app.candidates.storing import drafts_of
from wordnet_app.candidates.targets import synsets_named
from wordnet_app.db.pieces import pieces
from wordnet_app.models import Candidate, Project, Proposal, Synset
from wordnet_app.models.proposal import UNPLACED_SYNSET, WORD
from wordnet_app.review.kinds import KINDS
from wordnet_app.wordnet import pivoting


@dataclass(slots=True)
class Name:
    lemma: str
    pos: str = ""
    kind: str = ""  # else a new word or, with a source, an unplaced synset
    sense: str = ""
    source: str = ""  # the synset that the card is about, as a target
    other: str = ""  # the second, for a link
    # The answer, which tells the part of speech or the sense where those are left out.
    relation: str = ""
    target: str = ""

    def check(self) -> None:
        """Whether it is complete. Its synsets may still be gone."""
        self.kind = self.kind or (UNPLACED_SYNSET if self.source else WORD)
        if self.kind not in KINDS:
            raise InputError(_("The kind must be one of: %s.") % ", ".join(KINDS))
        needed = {field.name for field in fields(KINDS[self.kind].subject)}
        if needed & {"synset", "concept"} and not self.source:
            raise InputError(_("This kind of card needs a source: the id of its synset."))
        if "other" in needed and not self.other:
            raise InputError(_("This kind of card needs the id of its second synset, as “other”."))


def source_of(candidate: Candidate) -> str:
    if candidate.concept:
        return str(Target.pivot(candidate.concept))
    return candidate.synset.uid if candidate.synset else ""


def drafts_named(project: Project, names: Sequence[Name]) -> list[Candidate | None]:
    """A candidate, perhaps unsaved, for each checked name. None where its synset is gone."""
    targets = [target for name in names for target in (name.source, name.other, name.target)]
    synsets = synsets_named(project, targets)
    cards = _word_cards(project, names)
    subjects = []
    for name in names:
        if KINDS[name.kind].subject is WordSubject:
            subject: Subject = _word(name, cards[name.kind, normalise(name.lemma)], synsets)
        else:
            subject = _subject(project, name, synsets)
        subjects.append((name.kind, subject))
    return drafts_of(subjects, {target: synset.pk for target, synset in synsets.items()})


def _subject(project: Project, name: Name, synsets: dict[str, Synset]) -> Subject:
    subject = KINDS[name.kind].subject
    if subject is ConceptSubject:
        return ConceptSubject(Target.parse(name.source).name)
    values = {
        "lemma": name.lemma,
        "sense": name.sense,
        "synset": _own_id(project, name.source, synsets),
        "other": _own_id(project, name.other, synsets),
    }
    return subject(**{field.name: values[field.name] for field in fields(subject)})


def _own_id(project: Project, target: str, synsets: dict[str, Synset]) -> str:
    """For a concept of the pivot, the id of the wordnet's synset, which joins `synsets`."""
    if not Target.parse(target).in_pivot:
        return target
    concepts = [synsets[target].pk] if target in synsets else []
    for own in pivoting.counterparts(project.wordnet_id, concepts).values():
        synsets[own.uid] = own
        return own.uid
    return ""


def _word_cards(project: Project, names: Sequence[Name]) -> dict[tuple[str, str], list[Candidate]]:
    """The stored candidates that these names may mean, by kind and normal form, oldest first."""
    cards = defaultdict(list)
    for keys in pieces({search_key(name.lemma) for name in names if not name.source}):
        found = project.candidates.filter(key__in=keys, synset=None).order_by("pk")
        for card in found.only("project", "kind", "lemma", "pos", "sense"):
            cards[card.kind, normalise(card.lemma)].append(card)
    return cards


def _word(name: Name, cards: list[Candidate], synsets: dict[str, Synset]) -> WordSubject:
    """A missing part of speech is the target's, or else that of the word's card.

    A missing sense, for a word that has only cards for senses, is the one with that proposal.
    """
    target = synsets.get(name.target)
    pos = name.pos or word_class(target.pos if target else "") or (cards[0].pos if cards else "n")
    alike = [card for card in cards if card.pos == pos]
    sense = name.sense
    if not sense and alike and all(card.sense for card in alike):
        proposals = Proposal.objects.current().filter(
            candidate__in=alike, relation=name.relation, target=name.target
        )
        surest = proposals.order_by("-confidence").values_list("candidate__sense", flat=True)
        sense = surest.first() or alike[0].sense
    return WordSubject(name.lemma, pos, sense)
