import errno

from django.db import DatabaseError
from django.utils.translation import gettext as _

from pipeline.errors import InputError


def explain(error: BaseException) -> str:
    """A failure in a linguist's words; empty for one that is the program's own fault."""
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, MemoryError):
        return _("The computer ran out of memory. Try less text, or a higher minimum frequency.")
    if is_disk_full(error):
        return _("The disk is full, so this was not saved. Free some space and try again.")
    if isinstance(error, OSError) and error.filename:
        return _("Cannot use %(file)s: %(cause)s.") % {
            "file": error.filename,
            "cause": error.strerror,
        }
    return ""


def is_disk_full(error: BaseException) -> bool:
    if isinstance(error, DatabaseError):
        return any(
            sign in str(error) for sign in ("disk is full", "No space left", "disk I/O error")
        )
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
