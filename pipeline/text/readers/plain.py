"""Running text: a paragraph to a line, or paragraphs wrapped at a fixed width."""

from collections.abc import Iterable, Iterator

from pipeline.errors import InputError
from pipeline.messages import gettext as _
from pipeline.messages import gettext_noop
from pipeline.text.readers.source import Source, mostly

NAME = gettext_noop("plain text")
WIDTHS = range(40, 135)  # at which text is wrapped
LONGEST_PARAGRAPH = 2_000  # lines


def recognises(source: Source) -> bool:
    return True


def read(source: Source) -> Iterator[str]:
    if source.start.startswith("{\\rtf"):
        raise InputError(
            _(
                "%(file)s is an RTF document. Save it as .docx or as plain text.",
                file=source.member.name,
            )
        )
    width = wrapped_width(source.top)
    return unwrap(source.lines(), width) if width else source.lines()


def wrapped_width(lines: list[str]) -> int:
    """The width at which the lines were wrapped, or 0 if a line's end is its writer's own."""
    width = sorted(map(len, lines))[len(lines) * 9 // 10] if lines else 0
    full = [line for line in lines if len(line) >= 0.8 * width]
    wrapped = (
        width in WIDTHS
        and len(full) >= max(3, len(lines) / 2)
        and mostly(lambda line: line[-1] not in ".!?", full, 0.6)
        and any(". " in line for line in full)
    )
    return width if wrapped else 0


def unwrap(lines: Iterable[str], width: int) -> Iterator[str]:
    """Join lines into paragraphs, which end at a short line, and mend hyphenated words."""
    parts: list[str] = []
    for line in map(str.strip, lines):
        if (
            parts
            and line[:1].islower()
            and parts[-1].endswith(("-", "\u00ad"))
            and parts[-1][-2:-1].isalpha()
        ):
            parts[-1] = parts[-1][:-1]
        elif parts:
            parts.append(" ")
        parts.append(line)
        if len(line) < 0.6 * width or len(parts) > LONGEST_PARAGRAPH:
            yield "".join(parts)
            parts = []
    yield "".join(parts)
