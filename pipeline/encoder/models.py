"""Fetching and loading a sentence-transformers model, with none of its code and no pickle."""

import json
import threading
from collections.abc import Sequence
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from pipeline.errors import InputError
from pipeline.messages import gettext as _

# Weights, settings and vocabularies. Nothing else is downloaded.
SAFE_FILES = ["*.safetensors", "*.json", "*.txt", "*.model"]
OTHER_RUNTIMES = ["onnx/*", "openvino/*"]
# The steps of a model that are only arithmetic, and whether each has weights.
MODULES = {"Transformer": True, "Pooling": False, "Dense": True, "Normalize": False}
LONGEST_TEXT = 64  # tokens: a gloss says the most at its start
BATCH = 128

_in_use = threading.Lock()  # a tokenizer serves one thread at a time


def is_installed() -> bool:
    return find_spec("sentence_transformers") is not None


def fetch(name: str) -> Path:
    """The folder of a model, given a folder or a name on Hugging Face."""
    if not is_installed():
        raise InputError(
            _("An encoder needs an extra. Install it: pip install 'lexreview[encoder]'")
        )
    folder = Path(name).expanduser()
    if not folder.is_dir():
        folder = _download(name)
    _check(folder, name)
    return folder.resolve()


def _download(name: str) -> Path:
    from huggingface_hub import snapshot_download

    try:
        return Path(
            snapshot_download(name, allow_patterns=SAFE_FILES, ignore_patterns=OTHER_RUNTIMES)
        )
    except Exception as error:  # the client raises its own errors, its transport's and the disk's
        cause = str(error).strip().partition("\n")[0]
        raise InputError(
            _(
                "%(name)s is no folder, and could not be downloaded from Hugging Face: %(cause)s",
                name=name,
                cause=cause,
            )
        ) from error


def _check(folder: Path, name: str) -> None:
    """The library would import any class that modules.json names, and fall back on pickles."""
    if not (folder / "config.json").exists() and not (folder / "modules.json").exists():
        raise InputError(_("%(name)s is no model: it has no config.json.", name=name))
    for kind, path in _modules(folder, name):
        package, _dot, module = kind.rpartition(".")
        if package.partition(".")[0] != "sentence_transformers" or module not in MODULES:
            raise InputError(
                _(
                    "%(name)s needs code of its own (%(kind)s), which is never run.",
                    name=name,
                    kind=kind,
                )
            )
        if MODULES[module] and not any((folder / path).glob("model*.safetensors")):
            raise InputError(
                _(
                    "%(name)s has no weights in the safetensors format. Others are never loaded.",
                    name=name,
                )
            )


def _modules(folder: Path, name: str) -> list[tuple[str, str]]:
    """Each step's class and folder."""
    listing = folder / "modules.json"
    if not listing.exists():
        return [("sentence_transformers.models.Transformer", "")]
    try:
        modules = json.loads(listing.read_bytes())
        return [(str(module["type"]), str(module["path"])) for module in modules]
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(_("The file modules.json of %(name)s is broken.", name=name)) from error


def identity(folder: Path) -> list[tuple[str, int, int]]:
    """Changes when the weights do."""
    weights = sorted(folder.rglob("*.safetensors"))
    return [(str(path), path.stat().st_size, int(path.stat().st_mtime)) for path in weights]


def encode(folder: Path, texts: Sequence[str]) -> np.ndarray:
    with _in_use:
        model, threads = _load(folder)
        # A run otherwise gives each of its own threads one core.
        with threadpool_limits(threads, user_api="openmp"):
            return model.encode(
                list(texts), batch_size=BATCH, normalize_embeddings=True, show_progress_bar=False
            )


def unload() -> None:
    _load.cache_clear()


@lru_cache(maxsize=1)
def _load(folder: Path) -> tuple[Any, int]:
    """The model, on a GPU if there is one, and the number of threads that suits the machine."""
    fetch(str(folder))
    import torch
    import transformers
    from sentence_transformers import SentenceTransformer

    transformers.logging.disable_progress_bar()
    try:
        model = SentenceTransformer(
            str(folder),
            trust_remote_code=False,
            local_files_only=True,
            model_kwargs={"use_safetensors": True},
        )
    except Exception as error:  # each of three libraries has its own errors for a broken file
        cause = str(error).strip().partition("\n")[0]
        raise InputError(_("The encoder could not be loaded: %(cause)s", cause=cause)) from error
    model.max_seq_length = min(model.max_seq_length or LONGEST_TEXT, LONGEST_TEXT)
    # Older releases cannot say.
    capabilities = torch.cpu.get_capabilities() if hasattr(torch.cpu, "get_capabilities") else {}
    if model.device.type == "cpu" and capabilities.get("avx512_bf16"):
        model.to(torch.bfloat16)  # four times as fast, and cosines move by under .005
    return model, torch.get_num_threads()
