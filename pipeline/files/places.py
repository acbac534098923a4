"""Where in a file something stands, as messages name it."""

from collections.abc import Callable

from pipeline.messages import gettext as _

LineNamer = Callable[[int], str]


def line_namer(file: str) -> LineNamer:
    """Names any line of the file. The wording is translated once, since every row gets a name."""
    wording = _("%(file)s, line %(line)s")
    return lambda line: wording % {"file": file, "line": line}
