"""Verdicts from a spreadsheet."""

from collections import defaultdict
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.translation import gettext as _

from pipeline.attach.cards import NEW, PIVOT
from pipeline.errors import InputError
from pipeline.files.tables import Row, heading_key, read_table
from pipeline.files.word_list import part_of_speech
from pipeline.text.normalise import normalise, search_key
from pipeline.wordnet.graph import word_class
from wordnet_app.candidates.storing import candidates_for
from wordnet_app.candidates.targets import synsets_named
from wordnet_app.db.batches import batches
from wordnet_app.models import Candidate, Project, Synset
from wordnet_app.models.proposal import RelationKind
from wordnet_app.review.deciding import ACCEPT, JUNK, REJECT, SISTER, TOP, Choice, decide_many
from wordnet_app.wordnet.editing.checks import clean_lemma, spelling

MOST_ACCEPTED = 40_000  # they are one transaction, for which other reviewers wait
REQUIRED = ["lemma", "relation", "synset", "verdict"]
OPTIONAL = ["pos", "gloss", "corrected_lemma", "source", "exported"]
VERDICTS = {
    **dict.fromkeys(["accept", "accepted", "yes"], ACCEPT),
    **dict.fromkeys(["reject", "rejected", "no"], REJECT),
    "junk": JUNK,
}
RELATIONS = {heading_key(name): name for name in [*RelationKind.values, SISTER, TOP, ""]}


class Imported(NamedTuple):
    done: int
    repeated: int
    undecided: int
    left_out: list[tuple[Row, str]]  # each with the reason


def import_sheet(project: Project, user: User | None, path: Path) -> Imported:
    """A row that cannot be read refuses the whole file. One that no longer applies is only left out."""
    rows = list(read_table(path, REQUIRED, OPTIONAL))
    _share_notes(rows)
    decided = [_checked(row) for row in rows if row["verdict"]]
    if sum(row["verdict"] == ACCEPT for row in decided) > MOST_ACCEPTED:
        raise InputError(
            _("A sheet may accept at most %s rows. Import it in parts.") % f"{MOST_ACCEPTED:,}"
        )
    synsets = synsets_named(
        project, [row[column] for row in decided for column in ("synset", "source")]
    )
    gone = [row for row in decided if row["source"] and row["source"] not in synsets]
    usable = [row for row in decided if not row["source"] or row["source"] in synsets]
    words = candidates_for(project, _drafts(project, usable, synsets))
    row_of = {_choice(row, word): row for row, word in zip(usable, words, strict=True)}
    outcome = decide_many(project, user, list(row_of), in_bulk=False, file=path.name)
    left_out = [
        (row, _("The synset “%s” has been merged or deleted.") % row["source"]) for row in gone
    ]
    left_out += [(row_of[choice], reason) for choice, reason in outcome.refused]
    left_out.sort(key=lambda pair: pair[0].line)
    return Imported(len(outcome.done), len(outcome.repeated), len(rows) - len(decided), left_out)


def _share_notes(rows: list[Row]) -> None:
    """People write a word's gloss or correction on its first row, whichever row they accept."""
    words = defaultdict(list)
    for row in rows:
        words[row["lemma"], row["pos"], row["source"]].append(row)
    for word in words.values():
        accepted = [row for row in word if VERDICTS.get(heading_key(row["verdict"])) == ACCEPT]
        for column, heirs in ("corrected_lemma", accepted), ("gloss", accepted[:1]):
            written = {row[column] for row in word} - {""}
            if len(written) == 1 and (
                column != "gloss" or not any(row[column] for row in accepted)
            ):
                for row in heirs:
                    row[column] = min(written)


def _checked(row: Row) -> Row:
    verdict, relation = (
        VERDICTS.get(heading_key(row["verdict"])),
        RELATIONS.get(heading_key(row["relation"])),
    )
    try:
        if verdict is None:
            raise InputError(
                _("“%s” is no verdict. Write accept, reject or junk, or nothing.")
                % row["verdict"][:40]
            )
        if verdict != JUNK and (relation is None or (row["synset"] and not relation)):
            raise InputError(
                _("The relation must be hypernym, instance_hypernym, synonym or hyponym.")
            )
        if verdict == ACCEPT and not row["synset"] and relation != TOP:
            raise InputError(_("An accepted row needs a synset: its id, pivot:ID or new:LEMMA."))
        if not spelling(row["lemma"]):
            raise InputError(_("The lemma is missing."))
        row.update(verdict=verdict, relation=relation or "", lemma=clean_lemma(row["lemma"]))
    except InputError as error:
        raise InputError(
            _("%(place)s: %(error)s Nothing was imported.") % {"place": row.place, "error": error}
        ) from error
    row["pos"] = part_of_speech(row["pos"], row.place)
    prefix, colon, rest = row["synset"].partition(":")
    if (prefix := prefix.strip().lower() + colon) in (NEW, PIVOT):
        row["synset"] = prefix + rest.strip()
    if row["source"].startswith(PIVOT):
        raise InputError(_("%s: the source must be a synset of the project itself.") % row.place)
    return row


def _drafts(project: Project, rows: list[Row], synsets: dict[str, Synset]) -> list[Candidate]:
    """A missing part of speech is the target's, or else that of the word's card."""
    carded: dict[str, str] = {}
    for keys in batches({search_key(row["lemma"]) for row in rows if not row["pos"]}):
        found = project.candidates.filter(key__in=keys).order_by("-pk").values_list("lemma", "pos")
        carded |= {normalise(lemma): pos for lemma, pos in found}
    drafts = []
    for row in rows:
        source, target = synsets.get(row["source"]), synsets.get(row["synset"])
        pos = (
            row["pos"]
            or word_class(target.pos if target else "")
            or carded.get(normalise(row["lemma"]), "n")
        )
        drafts.append(
            Candidate(
                kind="unplaced" if source else "word", lemma=row["lemma"], pos=pos, synset=source
            )
        )
    return drafts


def _choice(row: Row, word: Candidate) -> Choice:
    as_typed = row["lemma"] if spelling(row["lemma"]) != spelling(word.lemma) else ""
    lemma = (
        (row["corrected_lemma"] or as_typed)
        if row["verdict"] == ACCEPT and not word.synset_id
        else ""
    )
    return Choice(
        word,
        row["verdict"],
        row["relation"],
        row["synset"],
        lemma,
        gloss=row["gloss"],
        since=_since(row),
    )


def _since(row: Row) -> datetime | None:
    try:
        exported = datetime.fromisoformat(row["exported"])
    except ValueError:
        return None
    return exported if timezone.is_aware(exported) else exported.replace(tzinfo=UTC)
