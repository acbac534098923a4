"""Verdicts from a spreadsheet."""

from collections import defaultdict
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.files.tables import Row, heading_key, read_table
from pipeline.files.totals import ends_in_totals
from pipeline.files.word_list import part_of_speech
from pipeline.progress import Progress, silent
from pipeline.targets import Target
from wordnet_app.candidates.storing import candidates_for
from wordnet_app.models import Candidate, Decision, Project
from wordnet_app.models.proposal import WORD
from wordnet_app.review.deciding import ACCEPT, JUNK, REJECT, UNDECIDED, Choice, decide_many
from wordnet_app.review.kinds import KINDS
from wordnet_app.review.naming import Name, drafts_named
from wordnet_app.wordnet.editing.checks import clean_lemma, spelling

MOST_ACCEPTED = 40_000
REQUIRED = ["lemma", "relation", "synset", "verdict"]
NAMING = ["pos", "sense", "kind", "source", "other"]
TYPED = ["gloss", "example", "corrected_lemma"]
OPTIONAL = [*NAMING, *TYPED, "operation", "exported"]
VERDICTS = {
    **dict.fromkeys(["", UNDECIDED], UNDECIDED),
    **dict.fromkeys(["accept", "accepted", "yes"], ACCEPT),
    **dict.fromkeys(["reject", "rejected", "no"], REJECT),
    "junk": JUNK,
}
# Verdicts that say what kind of junk it is. A form's word is its corrected lemma.
JUNK_REASONS = {reason: reason for reason in Decision.Junk.values} | {"toorare": "rare"}
RELATIONS = {heading_key(name): name for kind in KINDS.values() for name in kind.relations}


class Imported(NamedTuple):
    done: int
    repeated: int
    undecided: int
    left_out: list[tuple[Row, str]]  # each with the reason


def import_sheet(
    project: Project, user: User | None, path: Path, sheet: str = "", progress: Progress = silent
) -> Imported:
    """A row that cannot be read refuses the whole file. One that no longer applies is left out."""
    rows = list(read_table(path, REQUIRED, OPTIONAL, sheet=sheet))
    # A verdict in words is one, even on the word "Total".
    if ends_in_totals(rows, {"lemma": "lemmas"}) and not rows[-1]["verdict"].isalpha():
        rows.pop()
    said = [row for row in rows if any(row[column] for column in ["verdict", *TYPED])]
    names = [_checked(row) for row in said]
    if sum(row["verdict"] == ACCEPT for row in said) > MOST_ACCEPTED:
        message = _("A sheet may accept at most %s rows. Import it in parts.")
        raise InputError(message % f"{MOST_ACCEPTED:,}")

    usable, left_out = [], []
    for row, draft in zip(said, drafts_named(project, names), strict=True):
        if draft:
            usable.append((row, draft))
        elif row["verdict"] != UNDECIDED:
            left_out.append((row, _("The synset “%s” has been merged or deleted.") % row["source"]))
    stored = candidates_for(project, [draft for _row, draft in usable])
    cards = defaultdict(list)
    for (row, _draft), candidate in zip(usable, stored, strict=True):
        cards[candidate].append(row)
    row_of = {}
    for candidate, card in cards.items():
        left_out += _share_notes(card, candidate)
        for row in card:
            if row["verdict"] != UNDECIDED or row["gloss"]:
                row_of[_choice(row, candidate)] = row
    outcome = decide_many(project, user, list(row_of), False, progress, file=path.name)

    left_out += [(row_of[choice], reason) for choice, reason in outcome.refused]
    left_out.sort(key=lambda pair: pair[0].line)
    repeated = sum(choice.verdict != UNDECIDED for choice in outcome.repeated)
    undecided = max(0, len(rows) - len(outcome.done) - repeated - len(left_out))
    return Imported(len(outcome.done), repeated, undecided, left_out)


def _share_notes(card: list[Row], candidate: Candidate) -> list[tuple[Row, str]]:
    """People write a gloss or a correction on a word's first row, whichever row they accept.

    Gives the rows whose gloss no accepted row could take.
    """
    accepted = [row for row in card if row["verdict"] == ACCEPT]
    others = [row for row in card if row["verdict"] != ACCEPT]
    corrections = {row["corrected_lemma"] for row in card} - {""}
    for row in accepted if len(corrections) == 1 else []:
        row["corrected_lemma"] = min(corrections)
    if accepted and not any(row["example"] for row in accepted):
        accepted[0]["example"] = next((row["example"] for row in others if row["example"]), "")

    # A sheet goes out with the card's draft, which gives way to anything that was typed.
    untyped = ("", candidate.gloss)
    if accepted and not any(row["gloss"] for row in accepted):
        accepted[0]["gloss"] = next(
            (row["gloss"] for row in others if row["gloss"] in untyped[1:]), ""
        )
    taken = {*untyped, *(row["gloss"] for row in accepted)}
    heirs = [row for row in accepted if row["gloss"] in untyped] if accepted else others[:1]
    typed = {row["gloss"]: row for row in others if row["gloss"] not in taken}
    for row in others:
        row["gloss"] = ""
    for heir, gloss in zip(heirs, list(typed), strict=False):
        heir["gloss"] = gloss
        del typed[gloss]
    message = _("Its gloss “%s” was not used, as another row of the word has one.")
    return [(row, message % gloss) for gloss, row in typed.items()]


def _checked(row: Row) -> Name:
    """Puts the row in its plain form, and gives what it names."""
    try:
        _read_verdict(row)
        if not spelling(row["lemma"]):
            raise InputError(_("The lemma is missing."))
        row["lemma"] = clean_lemma(row["lemma"])
        # A column of numbers with gaps comes back from many tools as decimals.
        row["sense"] = row["sense"].removesuffix(".0")
        row["operation"] = row["operation"].lower()
        for column in "synset", "source", "other":
            row[column] = str(Target.typed(row[column]))
        name = Name(
            row["lemma"], "", row["kind"].lower(), row["sense"], row["source"], row["other"]
        )
        name.check()
        if row["verdict"] in (ACCEPT, REJECT):
            _read_place(row, name)
    except InputError as error:
        message = _("%(place)s: %(error)s Nothing was imported.")
        raise InputError(message % {"place": row.place, "error": error}) from error
    name.pos = part_of_speech(row["pos"], row.place)
    return name


def _read_verdict(row: Row) -> None:
    key = heading_key(row["verdict"])
    row["junk"] = JUNK_REASONS.get(key, "")
    if not row["junk"] and (key not in VERDICTS or (row["verdict"] and not key)):
        message = _("“%s” is no verdict. Write accept, reject or junk, or nothing.")
        raise InputError(message % row["verdict"][:40])
    row["verdict"] = JUNK if row["junk"] else VERDICTS[key]


def _read_place(row: Row, name: Name) -> None:
    kind = KINDS[name.kind]
    relation = RELATIONS.get(heading_key(row["relation"]), row["relation"])
    if relation or row["synset"]:
        kind.check_relation(relation)
    if row["verdict"] == ACCEPT and not row["synset"] and relation not in kind.without_target:
        raise InputError(_("An accepted row needs a synset: its id, pivot:ID or new:LEMMA."))
    name.relation = row["relation"] = relation
    name.target = row["synset"]


def _choice(row: Row, candidate: Candidate) -> Choice:
    lemma = row["corrected_lemma"]
    is_respelled = candidate.kind == WORD and spelling(row["lemma"]) != spelling(candidate.lemma)
    if is_respelled and row["verdict"] == ACCEPT:
        lemma = lemma or row["lemma"]
    return Choice(
        candidate,
        row["verdict"],
        row["relation"],
        row["synset"],
        lemma,
        gloss=row["gloss"],
        example=row["example"],
        junk=row["junk"],
        operation=row["operation"],
        since=_since(row),
    )


def _since(row: Row) -> datetime | None:
    try:
        exported = datetime.fromisoformat(row["exported"])
    except ValueError:
        return None
    return exported if timezone.is_aware(exported) else exported.replace(tzinfo=UTC)
