"""The suspects as the table that outside scripts read."""

from collections.abc import Iterable
from pathlib import Path

from pipeline.audit.suspects import DUPLICATE, Suspect
from pipeline.files.tables import write_table
from pipeline.questions import LinkSubject, SenseSubject, WordSubject
from pipeline.wordnet.graph import Graph

HEADER = ["kind", "synset", "lemma", "target", "confidence"]


def write_suspects(suspects: Iterable[Suspect], graph: Graph, path: Path) -> None:
    rows = (_row(suspect, graph) for suspect in suspects)
    write_table(path, HEADER, rows, for_scripts=True)


def _row(suspect: Suspect, graph: Graph) -> tuple[str, str, str, str, float]:
    subject, target = suspect.subject, suspect.mends[0].target
    if isinstance(subject, LinkSubject):
        is_kept = suspect.kind == DUPLICATE and target == subject.synset
        synset = subject.other if is_kept else subject.synset
        lemma = next(iter(graph.synsets[synset].lemmas), "")
    elif isinstance(subject, SenseSubject):
        synset, lemma = subject.synset, subject.lemma
    else:
        assert isinstance(subject, WordSubject)
        synset, lemma = "", subject.lemma
    return suspect.kind, synset, lemma, target, round(suspect.probability, 6)
