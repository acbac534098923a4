import re
import socket
import sqlite3
import subprocess
from contextlib import closing
from urllib.parse import urlsplit

import httpx
import pytest
from django.core.management import CommandError
from django.test import Client

from pipeline import limits
from tests.processes import LEXREVIEW, environment, press_ctrl_c
from wordnet_app.management.commands import serve


def lexreview(*arguments, **variables):
    return subprocess.run(
        [*LEXREVIEW, *map(str, arguments)],
        env=environment(**variables),
        capture_output=True,
        text=True,
    )


def test_the_first_start_needs_no_set_up_and_ctrl_c_stops_everything(machine, tmp_path):
    server = machine.serve(LEXREVIEW_DATA_DIR=str(tmp_path / "new"), DATABASE_URL="", REDIS_URL="")
    link = next(
        found[0] for line in server.stdout if (found := re.search(r"http\S+/welcome/\S+", line))
    )
    assert server.url.startswith("http://127.0.0.1:")
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
        assert client.get("/healthz").status_code == 200
        assert client.get("/static/css/app.css").status_code == 200
        assert client.get("/").headers["Location"].startswith("/sign-in/")
        assert "default-src 'self'" in client.get(link).headers["Content-Security-Policy"]
        form = {"username": "first", "password1": "a long phrase", "password2": "a long phrase"}
        assert (
            client.post(
                link, data=form | {"csrfmiddlewaretoken": client.cookies["csrftoken"]}
            ).status_code
            == 302
        )
        assert client.get(link).status_code == 404
        assert "URLconf" not in client.get("/nowhere/").text, "debug is on"
        assert client.get("/healthz", headers={"Host": "elsewhere.example"}).status_code == 400
    press_ctrl_c(server)
    server.communicate(timeout=60)  # the worker shares the pipe, so all must have gone
    assert server.returncode == 0


def test_a_port_in_use_is_one_message(machine):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = lexreview("serve", "--port", taken.getsockname()[1])
    assert result.returncode == 1
    assert re.fullmatch(r"CommandError: Cannot listen .*Try another --port.\n", result.stderr)


def test_behind_a_tls_proxy_the_deployment_check_is_clean(machine):
    result = lexreview(
        "check", "--deploy", "--fail-level", "WARNING", LEXREVIEW_URL="https://wordnet.example.org"
    )
    assert (result.returncode, result.stderr) == (0, "")


def test_an_sqlite_database_is_copied_before_it_is_migrated(machine, tmp_path):
    fresh = {"LEXREVIEW_DATA_DIR": str(tmp_path), "DATABASE_URL": ""}
    lexreview("create_project", "kept", "--language", "om", **fresh).check_returncode()
    assert not (tmp_path / "backups").exists()
    lexreview("migrate", "sessions", "zero", **fresh).check_returncode()
    lexreview("create_project", "later", "--language", "om", **fresh).check_returncode()
    (backup,) = (tmp_path / "backups").glob("*.sqlite3")
    with closing(sqlite3.connect(backup)) as copy:
        assert copy.execute("SELECT slug FROM wordnet_app_project").fetchall() == [("kept",)]


def test_pages_load_without_numpy_which_every_job_and_start_would_wait_for():
    script = "import sys, wordnet_app.urls; print('numpy' in sys.modules)"
    assert lexreview("shell", "--no-imports", "-c", script, DATABASE_URL="").stdout == "False\n"


def schema_in(folder):
    """Columns come in any order, since a migration adds one at the end."""
    with closing(sqlite3.connect(folder / "lexreview.sqlite3")) as database:
        things = {}
        for kind, name, sql in database.execute("SELECT type, name, sql FROM sqlite_master"):
            if kind == "table":
                things[name] = sorted(sql.partition("(")[2][:-1].split(", "))
            elif sql:
                things[name] = sql
        applied = sorted(database.execute("SELECT app, name FROM django_migrations"))
    return things, applied


def test_a_new_database_is_what_the_migrations_would_have_made(tmp_path):
    new, migrated = tmp_path / "new", tmp_path / "migrated"
    arguments = ["create_project", "first", "--language", "om"]
    lexreview(*arguments, LEXREVIEW_DATA_DIR=str(new), DATABASE_URL="").check_returncode()
    lexreview("migrate", LEXREVIEW_DATA_DIR=str(migrated), DATABASE_URL="").check_returncode()
    assert schema_in(new) == schema_in(migrated)


def test_idle_connections_and_strangers_uploads_hold_up_nobody(machine, project, owner, api):
    server = machine.serve("--no-worker")
    address = ("127.0.0.1", urlsplit(server.url).port)
    for _ in range(150):
        machine.enter_context(socket.create_connection(address))
    with socket.create_connection(address, timeout=60) as stranger:
        stranger.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 5000000\r\n\r\n")
        assert b" 401 " in stranger.recv(100)
    large = {"files": b"A boat. " * limits.STRANGERS_BYTES}
    with api(server, owner) as client:
        assert client.post("demo/corpora", files=large).status_code == 202
    (browser := Client()).force_login(owner)
    cookies = {"sessionid": browser.cookies["sessionid"].value}
    answer = httpx.post(server.url, files=large, cookies=cookies, trust_env=False, timeout=60)
    assert answer.status_code == 403, "it got as far as the check of its CSRF token"


def test_on_a_laptop_a_port_that_is_taken_is_passed_over(monkeypatch):
    # Not waitress itself, whose threads would stay in this process.
    monkeypatch.setattr(serve, "listen", lambda host, port: socket.create_server((host, port)))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        usual = taken.getsockname()[1]
        monkeypatch.setattr(serve, "USUAL_PORTS", [usual, 0])
        server, port = serve.open_port("127.0.0.1", None, may_move=True)
        assert port != usual
        server.close()
        with pytest.raises(CommandError, match=f"port {usual}"):
            serve.open_port("127.0.0.1", None, may_move=False)
