"""Every kind of job, with the feature in whose `jobs` package its module lies.

A module has `run(job, progress) -> Result`. It may have `Params`, a dataclass of the keywords that
the job is started with, and `discard(job)`, which removes what an attempt left unpublished.
"""

from importlib import import_module
from types import ModuleType
from typing import Any

# JSON. The job's page and its command show these keys: "message"; "notes", a list of sentences;
# "next", a [label, URL] pair; "download", the name of a file in the job's folder.
# With a "preview" it keeps its uploads: see questions.py.
Result = dict[str, Any]

KINDS = {
    "audit_wordnet": "audit",
    "export_wordnet": "exchange",
    "import_wordnet": "exchange",
    "restore_project": "exchange",
    "save_project": "exchange",
    "update_wordnet": "exchange",
    "set_pivot": "exchange",
    "dictionary_sample": "home",
    "sample": "home",
    "erase_project": "projects",
    "propose_concepts": "concepts",
    "correlate": "proposals",
    "discover_patterns": "proposals",
    "evaluate": "proposals",
    "export_vectors": "proposals",
    "extract_pairs": "proposals",
    "propose": "proposals",
    "score_pairs": "proposals",
    "train_similar": "proposals",
    "release_wordnet": "releases",
    "export_queue": "review",
    "import_decisions": "review",
    "add_corpus": "sources",
    "add_translations": "sources",
    "add_vectors": "sources",
    "lemmatise": "sources",
    "set_encoder": "sources",
    "check_wordnet": "wordnet",
    "clean_up": "wordnet",
}


def module_of(kind: str) -> ModuleType:
    """Imported only when it is wanted, since the pipeline is slow to load."""
    return import_module(f"wordnet_app.{KINDS[kind]}.jobs.{kind}")
