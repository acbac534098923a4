import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse_lazy

from pipeline.encoder import models
from pipeline.errors import InputError
from tests.building import finish_jobs
from tests.pipeline.test_encoder import SMALL_MODEL
from wordnet_app.sources.encoders import encoder_of

URL = reverse_lazy("encoder", args=["demo"])

pytestmark = pytest.mark.skipif(not models.is_installed(), reason="needs lexreview[encoder]")


def test_the_command_sets_keeps_and_removes_an_encoder(project, tmp_path):
    call_command("set_encoder", SMALL_MODEL, "--project", "demo")
    with pytest.raises(CommandError, match="no model"):
        call_command("set_encoder", str(tmp_path), "--project", "demo")
    project.refresh_from_db()
    encoder = encoder_of(project)
    assert encoder.encode(["boat"]).shape == (1, 384)
    call_command("set_encoder", "none", "--project", "demo")
    project.refresh_from_db()
    assert (encoder_of(project), encoder.path.exists()) == (None, False)


def test_an_owner_picks_only_from_the_administrators_list(
    project, client_of, owner, settings, tmp_path
):
    as_owner = client_of(owner)
    settings.ENCODERS = [SMALL_MODEL]
    assert as_owner.post(URL, {"model": str(tmp_path)}).status_code == 422
    as_owner.post(URL, {"model": SMALL_MODEL})
    finish_jobs()
    project.refresh_from_db()
    assert project.encoder == SMALL_MODEL


def test_a_name_from_an_archive_is_fetched_only_if_it_is_on_the_list(project, settings):
    project.encoder, settings.ENCODERS = SMALL_MODEL, []
    with pytest.raises(InputError, match="not set up on this server"):
        encoder_of(project)
    settings.ENCODERS = [SMALL_MODEL]
    assert encoder_of(project).model.is_dir()
