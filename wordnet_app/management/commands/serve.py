import signal
import threading
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.urls import reverse
from waitress import create_server

from lexreview import processes
from pipeline import limits
from wordnet_app.accounts.credentials import first_account_token, needs_first_account
from wordnet_app.management import base

EVERY_ADDRESS = ("0.0.0.0", "::")


class Command(base.Command):
    help = "Run the web server and a worker."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--no-worker", action="store_true", help="where workers run as processes of their own"
        )

    def handle(self, host: str, port: int, no_worker: bool, **_: Any) -> None:
        name = f"[{host}]" if ":" in host else host
        if not settings.PUBLIC_URL:
            settings.ALLOWED_HOSTS.append("*" if host in EVERY_ADDRESS else name)
        server = self.listen(host, port)
        stop = threading.Event()
        supervisor = threading.Thread(target=keep_a_worker, args=[stop])
        for stopping in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stopping, signal.default_int_handler)
        try:
            if not no_worker:
                supervisor.start()
            name = "localhost" if host in EVERY_ADDRESS else name
            self.announce(
                settings.PUBLIC_URL or f"http://{name}:{getattr(server, 'effective_port', port)}"
            )
            server.run()
        finally:
            stop.set()

    def listen(self, host: str, port: int) -> Any:
        from lexreview.wsgi import application

        behind_proxy = {
            "trusted_proxy": "*",
            "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
        }
        try:
            return create_server(
                application,
                host=host,
                port=port,
                threads=8,
                ident="lexreview",
                max_request_body_size=limits.UPLOAD_BYTES,
                **(behind_proxy if settings.PUBLIC_URL else {}),
            )
        except (OSError, ValueError, OverflowError) as error:
            raise CommandError(
                f"Cannot listen on {host}, port {port}: {error}. Try another --port."
            ) from error

    def announce(self, url: str) -> None:
        self.stdout.write(
            f"lexreview is at {url}/ and keeps its data in {settings.DATA_DIR}. Ctrl-C stops it."
        )
        if needs_first_account():
            link = url + reverse("first_account", args=[first_account_token()])
            self.stdout.write(
                f"\nOpen this link to create your account. It works once.\n\n    {link}\n"
            )
        self.stdout.flush()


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
