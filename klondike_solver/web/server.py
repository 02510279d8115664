"""The server of ``klondike web``: the app's files, and its questions at ``api``.

Any page that the user visits can send requests to their own machine, and can even give its own
name to that address. So the server goes by the Host and the Origin of each request. On a network
it cannot know its names, and every path starts with a secret instead.
"""

import contextlib
import errno
import ipaddress
import json
import secrets
import select
import socket
import socketserver
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import PurePosixPath
from typing import Any

from ..answers.requests import LONGEST_LINE
from ..engine.calls import library
from ..engine.checker import checker_library
from ..game.errors import KlondikeError, quoted
from .files import app_files, index_page
from .workers import UnansweredError, WorkerPool

USUAL_PORT = 8752  # a browser keeps its games for each port

_LOOPBACK = "127.0.0.1"
_SECRET_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that look alike, as it may be typed
_SECRET_LENGTH = 16
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Server(socketserver.ThreadingTCPServer):
    """The server. It is listening as soon as it has been made."""

    daemon_threads = True
    request_queue_size = 64
    allow_reuse_address = sys.platform != "win32"  # where that would let two share a port

    def __init__(self, host: str | None, port: int | None) -> None:
        secret = "".join(secrets.choice(_SECRET_LETTERS) for _ in range(_SECRET_LENGTH))
        self.root = "/" if host is None else f"/{secret}/"
        self.files = {"index.html": index_page()} | app_files()
        self.workers = WorkerPool()
        host = _LOOPBACK if host is None else host.strip("[]")
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        library()  # so that no request waits for these to be compiled
        checker_library()
        try:
            self._listen(host, port)
        except (OSError, UnicodeError, TypeError) as error:
            cause = getattr(error, "strerror", "") or "it is no address"
            where = f"{quoted(host)}, port {port}" if port else quoted(host)
            raise KlondikeError(f"cannot listen at {where}: {cause}") from None

    def _listen(self, host: str, port: int | None) -> None:
        try:
            super().__init__((host, USUAL_PORT if port is None else port), _Handler)
        except OSError as error:
            if port is not None or error.errno != errno.EADDRINUSE:
                raise
            super().__init__((host, 0), _Handler)

    @property
    def urls(self) -> list[str]:
        """The app's addresses.

        If it listens everywhere, there is one for each of this machine's networks.
        """
        host, port = self.socket.getsockname()[:2]
        hosts = [f"[{host}]" if ":" in host else host]
        if ipaddress.ip_address(host).is_unspecified:
            import ifaddr

            own = [str(it.ip) for each in ifaddr.get_adapters() for it in each.ips if it.is_IPv4]
            hosts = [it for it in own if not it.startswith(("127.", "169.254."))] or [_LOOPBACK]
            hosts.sort(key=lambda it: not it.startswith("192.168."))  # as at home
        return [f"http://{each}:{port}{self.root}" for each in hosts]

    def server_close(self) -> None:
        super().server_close()
        self.workers.close()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), OSError):  # as when a page has been closed
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 20
    disable_nagle_algorithm = True

    def log_message(self, format: str, *args: Any) -> None:
        """Log nothing, as a path may hold the secret."""

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        error = {"error": message or HTTPStatus(code).phrase}
        self._send(json.dumps(error).encode(), "application/json", code)

    def _send(self, content: bytes, kind: str, status: int = HTTPStatus.OK, **more: str) -> None:
        self.send_response(status)
        own = {"Content-Type": f"{kind}; charset=utf-8", "Content-Length": str(len(content))}
        for name, value in (own | _HEADERS | more).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def _name(self) -> str | None:
        """What the request asks for, unless it is refused."""
        host = self.headers.get("Host", "")
        root = self.server.root
        path = self.path.split("?")[0]
        is_foreign = self.headers.get("Origin", f"http://{host}") != f"http://{host}"
        if root == "/":
            is_foreign |= host.rsplit(":", 1)[0].lower() not in (_LOOPBACK, "localhost")
        if is_foreign:
            self.send_error(HTTPStatus.FORBIDDEN, "requests from other sites are refused")
        elif not secrets.compare_digest(f"{path}/"[: len(root)].encode(), root.encode()):
            self.send_error(HTTPStatus.FORBIDDEN, "use the whole address that klondike web printed")
        elif not path.startswith(root):
            self._send(b"", "text/plain", HTTPStatus.FOUND, Location=root)
        else:
            return path.removeprefix(root) or "index.html"
        return None

    def do_GET(self) -> None:
        if (name := self._name()) in self.server.files:
            self._send(self.server.files[name], _TYPES[PurePosixPath(name).suffix])
        elif name:
            self.send_error(
                HTTPStatus.NOT_FOUND, "there is no such page; questions are POSTed to api"
            )

    def do_POST(self) -> None:
        if not (name := self._name()):
            return None
        length = self.headers.get("Content-Length", "")
        if name != "api":
            return self.send_error(HTTPStatus.NOT_FOUND, "questions are POSTed to api")
        if not (length.isascii() and length.isdigit() and len(length) < 20):
            return self.send_error(HTTPStatus.LENGTH_REQUIRED, "a Content-Length is needed")
        if int(length) >= LONGEST_LINE:
            self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "a request may be at most 2 MB")
            return self._ignore(min(int(length), 10 * LONGEST_LINE))
        try:
            answer = self.server.workers.ask(self.rfile.read(int(length)), self._is_abandoned)
        except UnansweredError as error:
            return self.send_error(HTTPStatus.SERVICE_UNAVAILABLE, str(error))
        status = HTTPStatus.BAD_REQUEST if "error" in json.loads(answer) else HTTPStatus.OK
        return self._send(answer, "application/json", status)

    def _ignore(self, length: int) -> None:
        """Read and drop the rest of a request.

        A client cut off while sending never sees the answer.
        """
        self.connection.shutdown(socket.SHUT_WR)
        while length > 0 and (part := self.rfile.read1()):
            length -= len(part)

    def _is_abandoned(self) -> bool:
        """Whether the client has hung up, as the page does to cancel."""
        with contextlib.suppress(OSError):
            is_readable = select.select([self.connection], [], [], 0)[0]
            return bool(is_readable) and not self.connection.recv(1, socket.MSG_PEEK)
        return True
