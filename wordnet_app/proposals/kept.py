"""What the last run left in the project's folder, for typed words to go by."""

import json
from collections.abc import Iterable

from pipeline.attach.cards import Word
from pipeline.files.drafts import renamed_into
from pipeline.release import release_digest
from wordnet_app.models import Project

MODELS, LISTED = "models.json", "listed.json"


def note_models(project: Project, listed: Iterable[Word]) -> None:
    """At the end of a run. The words that it was given shaped the lemmas of its text."""
    names = [path.name for path in project.cache_folder.glob("*.npz")]
    files = [name for name in names if not name.startswith("similar-")]  # those come and go
    _write(project, LISTED, [word.lemma for word in listed])
    _write(project, MODELS, {"release": release_digest(), "files": [*files, LISTED]})


def _write(project: Project, name: str, content: object) -> None:
    project.cache_folder.mkdir(parents=True, exist_ok=True)
    with renamed_into(project.cache_folder / name) as draft:
        draft.write_text(json.dumps(content), encoding="utf-8")


def has_models(project: Project) -> bool:
    folder = project.cache_folder
    if not (folder / MODELS).exists():
        return False
    made = json.loads((folder / MODELS).read_bytes())
    is_whole = all((folder / name).exists() for name in made["files"])
    return is_whole and made["release"] == release_digest()


def listed_words(project: Project) -> list[Word]:
    return [Word(lemma) for lemma in json.loads((project.cache_folder / LISTED).read_bytes())]
