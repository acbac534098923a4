"""A project's pretrained encoder. Its name is the project's; where it lies is this server's."""

from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.files.drafts import renamed_into
from pipeline.progress import Progress
from wordnet_app.models import Project

if TYPE_CHECKING:
    from pipeline.encoder.vectors import Encoder

NONE = "none"  # in place of a model's name, to do without


def offered_encoders() -> list[str]:
    """The administrator's list, from which an owner chooses in the browser."""
    from pipeline.encoder import models

    return settings.ENCODERS if models.is_installed() else []


def set_encoder(project: Project, name: str, progress: Progress) -> None:
    """The model is fetched and tried first, so that a bad one changes nothing."""
    from pipeline.encoder import models
    from pipeline.encoder.vectors import Encoder

    kept = None
    if name == NONE:
        _location(project).unlink(missing_ok=True)
    else:
        progress(_("Fetching the encoder"))
        folder = models.fetch(name)
        progress(_("Trying the encoder"))
        models.encode(folder, [project.name])
        name = str(folder) if Path(name).expanduser().is_dir() else name
        kept = Encoder(folder, project.cache_folder).path
        _remember(project, folder)
    project.encoder = "" if name == NONE else name
    project.save(update_fields=["encoder"])
    for old in set(project.cache_folder.glob("encoder-*.sqlite3")) - {kept}:
        old.unlink(missing_ok=True)


def encoder_of(project: Project) -> "Encoder | None":
    """A restored archive may name any model. It is fetched only if it is on the server's list."""
    if not project.encoder:
        return None
    from pipeline.encoder import models
    from pipeline.encoder.vectors import Encoder

    location = _location(project)
    was_set_here = location.exists()
    if not models.is_installed() or not (was_set_here or project.encoder in settings.ENCODERS):
        message = _(
            "The project's encoder, %s, is not set up on this server. Under Proposals, an owner "
            "can choose another, or none."
        )
        raise InputError(message % project.encoder)
    folder = Path(location.read_text(encoding="utf-8")) if was_set_here else None
    if not folder or not folder.is_dir():
        _remember(project, folder := models.fetch(project.encoder))
    return Encoder(folder, project.cache_folder)


def _remember(project: Project, folder: Path) -> None:
    project.folder.mkdir(parents=True, exist_ok=True)
    with renamed_into(_location(project)) as draft:
        draft.write_text(str(folder), encoding="utf-8")


def _location(project: Project) -> Path:
    """Holds the model's folder, so that runs need no network and keep to one revision."""
    return project.folder / "encoder-folder"
