"""Proposals from Python. They are those that reviewers see."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pipeline.attach.cards import Word
from pipeline.attach.resources import Resources
from pipeline.attach.settings import Settings
from pipeline.languages import Language
from pipeline.progress import Progress, silent
from pipeline.proposing.inputs import Inputs
from pipeline.proposing.models import Models
from pipeline.proposing.run import Proposals, run
from pipeline.text.corpus import Text
from pipeline.vectors.files import write_vectors
from pipeline.wordnet.graph import Graph


def propose(
    graph: Graph,
    text: Text | None,
    language: Language,
    words: Sequence[Word] | None,
    settings: Settings,
    folder: Path,
    *,
    progress: Progress = silent,
    **sources: Any,
) -> Proposals:
    """Cards for `words` or, given None, for words worth adding and synsets with no hypernym.

    `sources` are the optional fields of `Inputs`, such as `translating`, `encoder` and `verdicts`.
    """
    return run(Models(Inputs(graph, text, language, settings, folder, **sources), progress), words)


def export_vectors(
    text: Text,
    language: Language,
    settings: Settings,
    folder: Path,
    path: Path,
    progress: Progress = silent,
) -> None:
    """Write the word2vec vectors of these settings, trained first if need be; binary if `path`
    ends in .bin.
    """
    resources = Resources.of(text, language, settings, folder, progress)
    write_vectors(
        path,
        resources.vocabulary.keys,
        resources.embeddings.trained(),
        binary=path.suffix == ".bin",
    )
