"""XML as older wordnets were published: bare "&", wrong closing tags, several roots or none.

libxml2 can recover from these too, but drops text without a word. Here each repair keeps the text
and is reported.
"""

import html.entities
import re
from collections.abc import Iterator
from typing import Any, NoReturn

from pipeline import limits
from pipeline.errors import InputError
from pipeline.files.decoding import CHUNK, UNWRITABLE, read_text
from pipeline.files.member import Member
from pipeline.formats.base import Reading
from pipeline.messages import gettext as _

ROOT = "whole-file"
OPAQUE = r"<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:]]>|\Z)"
MARKUP = re.compile(
    rf"""<(?:(?P<close>/)?(?P<name>[^\W\d][\w:.-]*+)(?P<rest>(?:\s(?:[^<>"']|"[^"<]*+"|'[^'<]*+')*+|/)?)>"""
    rf"""|(?P<declaration>\?xml\s[^<>]*+>)|(?P<kept>{OPAQUE.replace("<", "")}|[?]|![A-Z]))?""",
    re.DOTALL,
)
REFERENCE = re.compile(rf"{OPAQUE}|&(?:(#\d{{1,7}}|#x[\da-fA-F]{{1,6}}|[\w.-]++);)?", re.DOTALL)
ENTITY = re.compile(r"""<!ENTITY\s++(%?\s*+[\w.-]++)\s++(?:"([^"]*)"|'([^']*)')?""")


def elements(member: Member, reading: Reading, tag: str | None = None) -> Iterator[Any]:
    """Each element, or each with this tag, as it closes.

    The caller clears those that it has used.
    """
    from lxml import etree

    text = _Mender(member.name, reading).mended(read_text(member))
    options: dict[str, Any] = {
        "resolve_entities": "internal",
        "remove_comments": True,
        "remove_pis": True,
    }
    parser: Any = etree.XMLPullParser(tag=tag, no_network=True, **options)
    try:
        for at in range(0, len(text), CHUNK):
            reading.progress(_("Reading %(file)s", file=member.name), at, len(text))
            parser.feed(text[at : at + CHUNK].encode())
            yield from (element for _, element in parser.read_events())
        parser.close()
    except etree.XMLSyntaxError as error:
        raise InputError(
            _(
                "%(file)s is not well-formed XML: %(cause)s. Correct it and import again.",
                file=member.name,
                cause=error.msg,
            )
        ) from error


class _Mender:
    """Repairs keep every line where it was, so that messages name the right one."""

    def __init__(self, name: str, reading: Reading) -> None:
        self.name, self.report = name, reading.report
        self.entities = {"amp", "lt", "gt", "quot", "apos"}
        self.open: list[str] = []
        self.rooted = False
        self.counted, self.lines = ("", 0), 1

    def mended(self, text: str) -> str:
        for found in ENTITY.finditer(text):
            self._declare(found)
        text = UNWRITABLE.sub(
            lambda found: self._repair(found, _("Control characters made spaces"), " "), text
        )
        text = MARKUP.sub(self._markup, REFERENCE.sub(self._reference, text))
        if self.open:
            raise InputError(
                _(
                    "%(file)s ends inside <%(tag)s>, so it may be cut short. Get it again.",
                    file=self.name,
                    tag=self.open[-1],
                )
            )
        return f"{text}</{ROOT}>"

    def _declare(self, found: re.Match[str]) -> None:
        value = found[2] or found[3] or ""
        if found.lastindex == 1 or found[1].startswith("%"):
            self._refuse(
                found,
                _("an entity refers to another file or to markup, and neither is ever loaded"),
            )
        if len(value) > limits.XML_ENTITY_CHARACTERS:
            self._refuse(
                found,
                _(
                    "an entity is longer than %(most)s characters",
                    most=f"{limits.XML_ENTITY_CHARACTERS:,}",
                ),
            )
        self.entities.add(found[1])

    def _reference(self, found: re.Match[str]) -> str:
        name = found[1] or ""
        if name in self.entities or name.startswith("#") or found[0].startswith("<"):
            return found[0]
        if characters := html.entities.html5.get(f"{name};"):
            return self._repair(
                found, _("HTML entities spelt out"), "".join(f"&#{ord(c)};" for c in characters)
            )
        return self._repair(found, _("Bare “&” escaped"), f"&amp;{found[0][1:]}")

    def _markup(self, found: re.Match[str]) -> str:
        close, name, rest, declaration, kept = found.groups()
        if not name:
            if declaration:  # the text is decoded already
                return "\n" * declaration.count("\n")
            return found[0] if kept else self._repair(found, _("Bare “<” escaped"), "&lt;")
        if close:
            return self._close(found, name)
        if not rest.endswith("/"):
            self.open.append(name)
            if len(self.open) > limits.XML_DEPTH:
                self._refuse(
                    found,
                    _(
                        "elements are nested more than %(most)s deep, or <%(name)s> is not closed",
                        most=limits.XML_DEPTH,
                        name=name,
                    ),
                )
        if self.rooted:
            return found[0]
        self.rooted = True
        return f"<{ROOT}>{found[0]}"

    def _close(self, found: re.Match[str], name: str) -> str:
        if self.open and self.open[-1] == name:
            self.open.pop()
            return found[0]
        if name in self.open:
            tags = ""
            while not tags.endswith(f"</{name}>"):
                tags += f"</{self.open.pop()}>"
            return self._repair(found, _("Missing closing tags added"), tags)
        if len(self.open) > 1:
            return self._repair(
                found, _("Mismatched closing tags corrected"), f"</{self.open.pop()}>"
            )
        return self._repair(found, _("Stray closing tags dropped"), "")

    def _place(self, found: re.Match[str]) -> str:
        text, position = self.counted
        if text is not found.string:
            position, self.lines = 0, 1
        self.lines += found.string.count("\n", position, found.start())
        self.counted = found.string, found.start()
        return _("%(file)s, line %(line)s", file=self.name, line=self.lines)

    def _repair(self, found: re.Match[str], kind: str, replacement: str) -> str:
        self.report.add(kind, self._place(found))
        return replacement

    def _refuse(self, found: re.Match[str], cause: str) -> NoReturn:
        raise InputError(
            _(
                "%(place)s: %(cause)s. Correct it and import again.",
                place=self._place(found),
                cause=cause,
            )
        )
