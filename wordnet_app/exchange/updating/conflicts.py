"""An update's conflicts as cards. `settling` takes their side of one."""

import hashlib
from typing import Any

import orjson
from django.db.models import Max

from pipeline.text.normalise import search_key
from pipeline.updating.describing import Reader, sides_of
from pipeline.updating.merge import Conflict
from pipeline.updating.version import EntryFacts, SenseFacts, SynsetFacts
from pipeline.wordnet.graph import word_class
from wordnet_app.exchange.updating.planning import Plan
from wordnet_app.history.changes import Editor
from wordnet_app.models import Candidate, Proposal

CONFLICT = "conflict"  # the kind of candidate
THEIRS, BOTH = "theirs", "both"  # its answers, beside keeping ours
TABLES = {SynsetFacts: "synset", EntryFacts: "entry", SenseFacts: "sense"}


def cards_of(plan: Plan) -> list[Candidate]:
    """Unsaved. A card's `sense` is a digest of their side, which is thus asked about once."""
    ours, theirs = Reader(plan.result), Reader(plan.theirs)
    cards = []
    for conflict in plan.conflicts:
        our_lines, their_lines = sides_of(conflict, ours, theirs)
        side = ours if conflict.subject in ours.things else theirs
        subject = side.things[conflict.subject]
        pos = getattr(subject, "pos", None) or side.things[subject.entry].pos
        lemma = side.name(conflict.subject)
        said = orjson.dumps([conflict.clash, subject.id, their_lines])
        detail = {
            "clash": conflict.clash,
            "table": TABLES[type(subject)],
            "subject": conflict.subject,
            "twin": conflict.twin,
            "ours": our_lines,
            "theirs": their_lines,
            "things": _things_of(conflict, plan),
            "links": [[*link, extra is not None] for link, extra in conflict.links.items()],
        }
        card = Candidate(kind=CONFLICT, lemma=lemma, key=search_key(lemma), pos=word_class(pos))
        card.sense = hashlib.sha256(said).hexdigest()[:12]
        card.detail = orjson.loads(orjson.dumps(detail))
        cards.append(card)
    return cards


def _things_of(conflict: Conflict, plan: Plan) -> list[list[Any]]:
    """Each one's table and number, and the fields that their side would give it."""
    things: list[list[Any]] = []
    for key, theirs in conflict.things.items():
        ours = plan.result.things.get(key)
        fields = theirs._asdict() if theirs else None
        if fields and ours and key == conflict.subject:
            fields = {name: at for name, at in fields.items() if at != getattr(ours, name)}
        things.append([TABLES[type(theirs or ours)], key, fields])
    return things


def raise_conflicts(editor: Editor, cards: list[Candidate]) -> int:
    """In the update's own change, so that undoing that takes them away. Gives their number."""
    project = editor.project
    earlier = list(project.candidates.filter(kind=CONFLICT))
    asked = {card.sense for card in earlier}
    cards = [card for card in cards if card.sense not in asked]
    if not cards:
        return 0

    def question(card: Candidate) -> tuple[object, object]:
        return card.detail["clash"], card.detail["subject"]

    renewed = set(map(question, cards))
    outdated = [one for one in earlier if one.state in Candidate.OPEN and question(one) in renewed]
    editor.update_all(outdated, state=Candidate.State.GONE, run=None, position=None)

    run = project.runs.create(published=True)
    last = project.candidates.aggregate(last=Max("position", default=0))["last"]
    for position, card in enumerate(cards, last + 1):
        card.project, card.run, card.position = project, run, position
    editor.create_all(cards)

    proposals = []
    for card in cards:
        answers = [THEIRS, BOTH] if card.detail["twin"] else [THEIRS]
        for position, answer in enumerate(answers, 1):
            proposal = Proposal(run=run, candidate=card, position=position, rank=1, relation=answer)
            proposal.confidence, proposal.calibrated = 0, False
            proposals.append(proposal)
    editor.create_all(proposals)
    return len(cards)
