"""The web server of `lexreview serve`: waitress, set up for a team and for strangers."""

import copy
import sys
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import DatabaseError, connection
from django.http.cookie import parse_cookie
from waitress import create_server
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.utilities import Error, RequestEntityTooLarge

from pipeline import limits
from wordnet_app.accounts.credentials import is_token

# A browser keeps up to six open. Windows' select() takes 512 sockets.
CONNECTIONS = 500 if sys.platform == "win32" else 2000
FILES_A_CONNECTION = 3  # its socket, and a spool for each direction
IDLE_SECONDS = 60
THREADS = 8


class SignInFirst(Error):
    code, reason = 401, "Unauthorized"


class Parser(HTTPRequestParser):
    """waitress spools a whole body before Django sees it, so a stranger's is limited here."""

    is_strangers = False

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        may_be_large = self.chunked or self.content_length >= limits.STRANGERS_BYTES
        if may_be_large and not _is_signed_in(self.headers):
            self.is_strangers = True
            self.adj: Any = copy.copy(self.adj)
            self.adj.max_request_body_size = limits.STRANGERS_BYTES

    def received(self, data: bytes) -> int:
        consumed = super().received(data)
        if self.is_strangers and isinstance(self.error, RequestEntityTooLarge):
            self.error: Any = SignInFirst("Sign in, or send a token, before sending a file.")
        return consumed


def _is_signed_in(headers: dict[str, str]) -> bool:
    session = parse_cookie(headers.get("COOKIE", "")).get(settings.SESSION_COOKIE_NAME)
    token = headers.get("AUTHORIZATION", "").partition(" ")[2]
    try:
        return SESSION_KEY in SessionStore(session) or is_token(token)
    except (DatabaseError, ValueError):
        return False
    finally:
        connection.close()


def listen(host: str, port: int) -> Any:
    from lexreview.wsgi import application

    HTTPChannel.parser_class = Parser
    behind_proxy = {
        "trusted_proxy": "*",
        "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
    }
    return create_server(
        application,
        host=host,
        port=port,
        threads=THREADS,
        ident="lexreview",
        connection_limit=_room_for_connections(),
        channel_timeout=IDLE_SECONDS,
        asyncore_use_poll=True,
        max_request_body_size=limits.UPLOAD_BYTES,
        **(behind_proxy if settings.PUBLIC_URL else {}),
    )


def _room_for_connections() -> int:
    """A process may usually open 1,024 files, or 256 on macOS, until it asks for more."""
    if sys.platform == "win32":
        return CONNECTIONS
    import resource

    wanted = CONNECTIONS * FILES_A_CONNECTION
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < wanted:
        soft = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
        return soft // FILES_A_CONNECTION
    return CONNECTIONS
