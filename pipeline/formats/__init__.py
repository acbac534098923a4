"""Wordnet file formats.

Each module here that has a list named FORMATS adds those formats to the product.
"""

import bz2
import gzip
import importlib
import lzma
import pkgutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from pipeline.errors import InputError
from pipeline.files.member import Member
from pipeline.files.unpack import members
from pipeline.formats.base import Format, Reading, Report
from pipeline.formats.features import reporting_losses
from pipeline.messages import gettext as _
from pipeline.progress import Progress, silent
from pipeline.wordnet.integrity import repaired, verified
from pipeline.wordnet.records import Record

COMPRESSORS: dict[str, Callable[..., Any]] = {
    ".gz": partial(gzip.open, compresslevel=3),  # twice as quick as the default, and a fifth larger
    ".bz2": bz2.open,
    ".xz": partial(lzma.open, preset=1),
}


@cache
def formats() -> dict[str, Format]:
    modules = [
        importlib.import_module(f"{__name__}.{module.name}")
        for module in pkgutil.iter_modules(__path__)
    ]
    return {format.name: format for module in modules for format in getattr(module, "FORMATS", [])}


def writable() -> dict[str, Format]:
    return {name: format for name, format in formats().items() if format.write}


def recognise(paths: Sequence[Path], report: Report | None = None) -> tuple[Format, list[Member]]:
    """The one format that these files are in, and those of them that are in it.

    A licence or a README is left out.
    """
    readers = sorted(formats().values(), key=lambda format: format.last_resort)
    found = [
        (member, next((f for f in readers if f.recognises(member)), None))
        for member in members(paths)
    ]
    candidates = list({format.name: format for _, format in found if format}.values())
    candidates = [format for format in candidates if not format.last_resort] or candidates
    if not candidates:
        known = ", ".join(_(format.label) for format in readers if format.read)
        raise InputError(
            _(
                "No wordnet was found in %(names)s. These are read: %(known)s.",
                names=", ".join(path.name for path in paths),
                known=known,
            )
        )
    if len(candidates) > 1:
        labels = _(" and ").join(_(format.label) for format in candidates)
        raise InputError(
            _(
                "These files are in different formats (%(labels)s). Import those of one format.",
                labels=labels,
            )
        )
    for member, format in found:
        if report is not None and format is not candidates[0]:
            report.add(
                _("Files left out, because they are not %(format)s", format=_(candidates[0].label)),
                member.name,
            )
    return candidates[0], [member for member, format in found if format is candidates[0]]


def read(
    paths: Sequence[Path],
    language: str = "",
    *,
    name: str = "wordnet",
    columns: Mapping[str, str] | None = None,
    sheets: Sequence[str] = (),
    report: Report | None = None,
    progress: Progress = silent,
) -> Iterator[Record]:
    """The wordnet in these files, whatever their format. `Reading` describes the options."""
    reading = Reading(language, name, columns, report or Report(), progress, sheets)
    format, files = recognise(paths, reading.report)
    assert format.read
    return format.read(files, reading)


def read_sound(paths: Sequence[Path], reading: Reading, repair: bool = False) -> Iterator[Record]:
    """As `read`, but fit to be stored: every id names one thing, and every sense has its synset."""
    format, files = recognise(paths, reading.report)
    assert format.read
    records = format.read(files, reading)
    return verified(records if format.exact and not repair else repaired(records, reading.report))


def format_for(path: Path, name: str = "") -> Format:
    """The format with this name or, given none, the one that the file's name suggests."""
    choices = writable()
    if name:
        if name.lower() not in choices:
            raise InputError(
                _(
                    "There is no format “%(name)s”. Choose from %(names)s.",
                    name=name,
                    names=", ".join(choices),
                )
            )
        return choices[name.lower()]
    suffix = (path.with_suffix("") if path.suffix.lower() in COMPRESSORS else path).suffix.lower()
    for format in choices.values():
        if suffix in format.suffixes:
            return format
    suffixes = ", ".join(
        dict.fromkeys(suffix for format in choices.values() for suffix in format.suffixes)
    )
    raise InputError(
        _(
            "The name %(file)s suggests no format. "
            "End it in one of %(suffixes)s, or name the format.",
            file=path.name,
            suffixes=suffixes,
        )
    )


def write(records: Iterable[Record], path: Path, format: str = "") -> Report:
    """Write it, compressed if the name says so, and report what the format cannot hold."""
    chosen, report = format_for(path, format), Report()
    assert chosen.write
    with COMPRESSORS.get(path.suffix.lower(), open)(path, "wb") as file:
        chosen.write(reporting_losses(records, chosen, report), file, report)
    return report
