"""The wordnets that the `wn` package lists, fetched by name."""

import tomllib
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path

from pipeline import limits
from pipeline.errors import InputError
from pipeline.messages import gettext as _
from pipeline.progress import Progress, silent

TIMEOUT_SECONDS = 30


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
    text = (index or Path(str(distribution("wn").locate_file("wn/index.toml")))).read_text("utf-8")
    return [
        Listing(
            f"{id}:{version}",
            project.get("label", id),
            project.get("language", ""),
            tuple(details["url"].split()),
        )
        for id, project in tomllib.loads(text).items()
        for version, details in project.get("versions", {}).items()
        if project.get("type", "wordnet") == "wordnet" and "url" in details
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


def download(listing: Listing, folder: Path, progress: Progress = silent) -> Path:
    import httpx

    for url in listing.urls:
        path = folder / url.rsplit("/", 1)[1]
        try:
            with (
                httpx.stream("GET", url, follow_redirects=True, timeout=TIMEOUT_SECONDS) as reply,
                path.open("wb") as file,
            ):
                size = int(reply.raise_for_status().headers.get("Content-Length", 0))
                for chunk in reply.iter_bytes(1 << 16):
                    file.write(chunk)
                    if file.tell() > limits.UPLOAD_BYTES:
                        raise InputError(
                            _(
                                "%(name)s is larger than %(most)s GB.",
                                name=listing.name,
                                most=limits.UPLOAD_BYTES // limits.GIGABYTE,
                            )
                        )
                    progress(_("Downloading"), reply.num_bytes_downloaded, size)
            return path
        except httpx.HTTPError:
            path.unlink(missing_ok=True)
    raise InputError(
        _(
            "%(name)s could not be downloaded. Check that this computer is online, or fetch "
            "%(url)s yourself and import the file.",
            name=listing.name,
            url=listing.urls[0],
        )
    )
