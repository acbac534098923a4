import secrets
from pathlib import Path

from django.core.files import locks


def secret_key(path: Path) -> str:
    """Made on first use. Every process that shares the data folder gets the same one."""
    path.touch(mode=0o600)
    with path.open("r+") as file:
        locks.lock(file, locks.LOCK_EX)
        if not (key := file.read().strip()):
            file.write(key := secrets.token_urlsafe(50))
    return key
