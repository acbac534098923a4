"""Published wordnets, from a mirror on this machine that answers, refuses and hangs."""

import gzip
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.core.management import CommandError, call_command

from pipeline.wordnet import catalogue
from tests.building import finish_jobs
from tests.exchange.test_import import TEXT, lemmas
from wordnet_app.models import Job, Project

PACKED = gzip.compress(TEXT.encode())


class Mirror(BaseHTTPRequestHandler):
    def do_GET(self):
        match self.path.split("/")[1]:
            case "whole":
                self.answer(PACKED)
            case "moved":
                self.send_response(302)
                self.send_header("Location", "/whole/all.xml.gz")
                self.end_headers()
            case "forbidden":
                self.send_error(403)
            case "cut":
                self.answer(PACKED[:100], len(PACKED))
            case "portal":
                self.answer(b"<!DOCTYPE html><title>Sign in to the Wi-Fi</title>")
            case "stalled":
                self.answer(PACKED[:100], len(PACKED))
                self.rfile.read()  # until the client gives up
            case "silent":
                self.rfile.read()

    def answer(self, body, promised=0):
        self.send_response(200)
        self.send_header("Content-Length", str(promised or len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *details):
        pass


@pytest.fixture
def list_mirrors(tmp_path, settings, monkeypatch):
    """Lists the wordnet all:1 at these paths. Nothing listens at "closed"."""
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    settings.CATALOGUE = tmp_path / "index.toml"
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server, socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        threading.Thread(target=server.serve_forever, args=[0.01]).start()

        def address_of(path):
            port = closed.getsockname()[1] if path == "closed" else server.server_port
            return f"http://127.0.0.1:{port}/{path}"

        def write(*paths):
            urls = " ".join(map(address_of, paths))
            settings.CATALOGUE.write_text(f'[all.versions.1]\nurl = "{urls}"\n')
            return urls

        yield write
        server.shutdown()


@pytest.mark.parametrize("last", ["moved", "whole/", "whole/all.xml.gz?download=1"])
def test_a_wordnet_comes_from_the_first_mirror_that_has_it(
    project, owner, client_of, list_mirrors, last
):
    list_mirrors("forbidden", "cut", "portal", last)
    client_of(owner).post("/p/demo/import/", {"catalogue": "all:1"})
    job = finish_jobs()
    assert (job.state, job.error) == (Job.State.DONE, "")
    assert "canoe" in lemmas(project)


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("closed", "cannot be reached|stopped answering"),  # Windows and macOS take a while
        ("forbidden", "answered 403 Forbidden"),
        ("cut", "broke off"),
        ("portal", "sent a web page"),
        ("stalled", "stopped answering"),
        ("silent", "stopped answering"),
    ],
)
def test_a_failure_names_its_cause_and_leaves_nothing(db, list_mirrors, monkeypatch, path, cause):
    if "stopped" in cause:
        monkeypatch.setattr(catalogue, "TIMEOUT_SECONDS", 0.2)
    list_mirrors(path)
    with pytest.raises(CommandError, match=rf"127.0.0.1 ({cause}).*fetch http://\S+ yourself"):
        call_command("import_wordnet", catalogue="all:1", project="new")
    assert not Project.objects.exists()


def test_only_a_listed_name_is_fetched(db, list_mirrors):
    with pytest.raises(CommandError, match="no wordnet called"):
        call_command("import_wordnet", catalogue=list_mirrors("whole/all.xml.gz"), project="new")


@pytest.mark.parametrize("content", [None, "[all", 'all = "text"'])
def test_a_broken_catalogue_is_named_and_files_can_still_be_imported(
    project, owner, client_of, settings, tmp_path, content
):
    settings.CATALOGUE = tmp_path / "index.toml"
    if content:
        settings.CATALOGUE.write_text(content)
    assert client_of(owner).get("/p/demo/import/").status_code == 200
    with pytest.raises(CommandError, match=r"catalogue .*index\.toml cannot be read"):
        call_command("import_wordnet", catalogue="all:1", project="demo")
