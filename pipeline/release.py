import hashlib
from functools import cache
from pathlib import Path


@cache
def release_digest() -> str:
    """Of the pipeline's code and data. What was computed by other code may not fit this."""
    files = sorted(Path(__file__).parent.rglob("*"))
    sources = [file for file in files if file.suffix in (".py", ".toml", ".npz")]
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
