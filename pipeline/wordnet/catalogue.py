"""The wordnets that the `wn` package lists, fetched by name."""

import re
import tomllib
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from pipeline import limits
from pipeline.errors import InputError
from pipeline.messages import gettext as _
from pipeline.progress import Progress, silent

TIMEOUT_SECONDS = 30  # of silence
WEB_PAGE = re.compile(rb"\s*<(!doctype )?html", re.IGNORECASE)


@dataclass(frozen=True)
class Listing:
    name: str  # "oewn:2024"
    label: str
    language: str
    urls: tuple[str, ...]  # mirrors


def listings(index: Path | None = None) -> list[Listing]:
    """What can be fetched, each wordnet's newest version first.

    `index` is a file like `wn`'s own index.toml.
    """
    path = index or Path(str(distribution("wn").locate_file("wn/index.toml")))
    try:
        return _listed(tomllib.loads(path.read_text("utf-8-sig")))
    except (OSError, ValueError, AttributeError) as error:  # the last, for a value that is no table
        message = _("The catalogue %(path)s cannot be read: %(cause)s", path=path, cause=error)
        raise InputError(message) from error


def _listed(projects: dict[str, Any]) -> list[Listing]:
    return [
        Listing(
            f"{id}:{version}",
            project.get("label", id),
            project.get("language", ""),
            tuple(details["url"].split()),
        )
        for id, project in projects.items()
        for version, details in project.get("versions", {}).items()
        if project.get("type", "wordnet") == "wordnet" and details.get("url", "").strip()
    ]


def look_up(name: str, index: Path | None = None) -> Listing:
    """Only a listed name is fetched, so that nobody can send the server to any address."""
    for listing in listings(index):
        if name.strip().lower() in (listing.name.lower(), listing.name.lower().partition(":")[0]):
            return listing
    raise InputError(
        _(
            "The catalogue has no wordnet called “%(name)s”. "
            "Its names look like oewn:2024 or omw-nb.",
            name=name,
        )
    )


class MirrorFailed(Exception):
    """With a sentence that says how."""


def download(listing: Listing, folder: Path, progress: Progress = silent) -> Path:
    """From the first mirror that has it."""
    causes = []
    for url in listing.urls:
        name = urlsplit(url).path.rpartition("/")[2]
        path = folder / (re.sub(r"[^\w.-]", "_", name).strip(".") or "download")
        try:
            _fetch(url, path, progress)
        except MirrorFailed as failure:
            causes.append(str(failure))
        else:
            return path
    raise InputError(
        _(
            "%(name)s could not be downloaded. %(causes)s Try again later, or fetch %(url)s "
            "yourself and import the file.",
            name=listing.name,
            causes=" ".join(dict.fromkeys(causes)),
            url=listing.urls[0],
        )
    )


def _fetch(url: str, path: Path, progress: Progress) -> None:
    import httpx

    host, stage = urlsplit(url).hostname or url, _("Downloading")
    progress(stage)
    try:
        with (
            httpx.stream("GET", url, follow_redirects=True, timeout=TIMEOUT_SECONDS) as reply,
            path.open("wb") as file,
        ):
            size = int(reply.raise_for_status().headers.get("Content-Length", 0))
            for chunk in reply.iter_bytes(1 << 16):
                if not file.tell() and WEB_PAGE.match(chunk):  # as a hotel's Wi-Fi sends
                    raise MirrorFailed(_("%(host)s sent a web page instead.", host=host))
                file.write(chunk)
                if file.tell() > limits.UPLOAD_BYTES:
                    most = limits.UPLOAD_BYTES // limits.GIGABYTE
                    raise InputError(
                        _("%(name)s is larger than %(most)s GB.", name=path.name, most=most)
                    )
                progress(stage, reply.num_bytes_downloaded, size)
    except httpx.HTTPStatusError as error:
        status = f"{error.response.status_code} {error.response.reason_phrase}"
        raise MirrorFailed(_("%(host)s answered %(status)s.", host=host, status=status)) from error
    except httpx.TimeoutException as error:
        raise MirrorFailed(_("%(host)s stopped answering.", host=host)) from error
    except (httpx.ReadError, httpx.RemoteProtocolError) as error:
        raise MirrorFailed(_("%(host)s broke off.", host=host)) from error
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        cause = _(
            "%(host)s cannot be reached: %(cause)s. Is this computer online?",
            host=host,
            cause=error,
        )
        raise MirrorFailed(cause) from error
