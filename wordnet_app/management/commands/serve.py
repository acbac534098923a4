import os
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.urls import reverse

from lexreview import processes
from lexreview.server import listen
from wordnet_app.accounts.credentials import first_account_token, needs_first_account
from wordnet_app.management import base

EVERY_ADDRESS = ("0.0.0.0", "::")
THIS_MACHINE = ("127.0.0.1", "localhost", "::1")
USUAL_PORTS = range(8000, 8020)


class Command(base.Command):
    help = "Run the web server and a worker."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, help="8000, or on a laptop the next that is free")
        parser.add_argument(
            "--no-worker", action="store_true", help="where workers run as processes of their own"
        )
        parser.add_argument("--no-browser", action="store_true", help="only print the address")

    def handle(
        self, host: str, port: int | None, no_worker: bool, no_browser: bool, **_: Any
    ) -> None:
        name = f"[{host}]" if ":" in host else host
        if not settings.PUBLIC_URL:
            settings.ALLOWED_HOSTS.append("*" if host in EVERY_ADDRESS else name)
        # Others, and a proxy, count on the address staying what it was.
        on_laptop = host in THIS_MACHINE and not settings.PUBLIC_URL
        server, port = open_port(host, port, may_move=on_laptop)
        stop = threading.Event()
        for stopping in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stopping, signal.default_int_handler)
        try:
            if not no_worker:
                threading.Thread(target=keep_a_worker, args=[stop]).start()
            name = "localhost" if host in EVERY_ADDRESS else name
            first_page = self.announce(settings.PUBLIC_URL or f"http://{name}:{port}")
            if on_laptop and not no_browser and someone_is_at_the_screen():
                threading.Thread(target=webbrowser.open, args=[first_page], daemon=True).start()
            server.run()
        finally:
            stop.set()

    def announce(self, url: str) -> str:
        """Gives the page to begin at."""
        self.stdout.write(
            f"lexreview is at {url}/ and keeps its data in {settings.DATA_DIR}. Ctrl-C stops it."
        )
        if needs_first_account():
            url += reverse("first_account", args=[first_account_token()])
            self.stdout.write(
                f"\nOpen this link to create your account. It works once.\n\n    {url}\n"
            )
        self.stdout.flush()
        return url


def open_port(host: str, asked: int | None, may_move: bool) -> tuple[Any, int]:
    port = USUAL_PORTS[0] if asked is None else asked
    if asked is None and may_move:
        port = next((one for one in USUAL_PORTS if is_free(host, one)), port)
    try:
        if sys.platform == "win32" and not is_free(host, port):
            raise OSError("it is in use")
        server = listen(host, port)
    except (OSError, ValueError, OverflowError) as error:
        message = f"Cannot listen on {host}, port {port}: {error}. Try another --port."
        raise CommandError(message) from error
    return server, getattr(server, "effective_port", port)


def is_free(host: str, port: int) -> bool:
    """Not left to waitress, whose way of binding succeeds on Windows even if the port is taken."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with suppress(OSError), socket.create_server((host, port), family=family):
        return True
    return False


def someone_is_at_the_screen() -> bool:
    has_desktop = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
    return bool(has_desktop) and sys.stdout.isatty() and "SSH_CONNECTION" not in os.environ


def keep_a_worker(stop: threading.Event) -> None:
    from lexreview.celery import declare_queue

    if settings.CELERY_BROKER_URL.startswith("sqla"):
        declare_queue()
    while not stop.is_set():
        worker = processes.spawn("lexreview.celery.work")
        while worker.is_alive() and not stop.wait(0.5):
            pass
        processes.end(worker)
        stop.wait(1)
