"""The server, which runs in a thread of its own beside whatever started it."""

import errno
import ipaddress
import socket
import threading
import time
from collections.abc import Iterable
from concurrent.futures import Future
from contextlib import nullcontext
from pathlib import Path
from typing import Self
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from cheroot import wsgi

from schweizer.errors import InputError
from schweizer.formats.options import AS_FOUND, ReadOptions
from schweizer.web.app import create_app
from schweizer.web.broadcast import Broadcast
from schweizer.web.context import UPLOAD_LIMIT, Hall
from schweizer.web.folder import Folder

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 8064
_EVERYWHERE = ("0.0.0.0", "::")
_SECONDS_BETWEEN_LOOKS = 5
# A request takes a thread while it waits, so there are more than a hall has phones.
_THREADS = 400
_PHONES_AT_ONCE = 4

# By the system's error number. Windows has numbers of its own, and keeps some ports for itself.
_WINDOWS_EACCES = 10013
_FORBIDDEN = "the system does not allow this port; choose another with --port"
_REFUSALS: dict[int | None, str] = {
    errno.EACCES: _FORBIDDEN,
    _WINDOWS_EACCES: _FORBIDDEN,
    errno.EADDRNOTAVAIL: "this computer has no such address",
    socket.EAI_NONAME: "no such address",
    socket.EAI_AGAIN: "no such address",
}


class Server:
    """Serves a folder or a file while it is entered. Port 0 takes any that is free.

    with Server(path) as server:
        print(server.hall.players_address)
    """

    def __init__(
        self,
        path: Path,
        host: str = LOOPBACK,
        port: int = DEFAULT_PORT,
        options: ReadOptions = AS_FOUND,
        broadcast: Broadcast | None = None,
    ) -> None:
        self._socket = _listen(host, port)
        port = self._socket.getsockname()[1]
        self.hall = Hall(Folder(path, options), port, _Hosts(host), broadcast=broadcast)
        self.app = create_app(self.hall)
        self._prepared: Future[None] = Future()

    def __enter__(self) -> Self:
        self._server = _HttpServer(self._socket, _DeskFirst(self.app))
        self._thread = threading.Thread(target=self._serve, name="server", daemon=True)
        self._thread.start()
        if failure := self._prepared.exception():
            self._socket.close()
            raise InputError(
                "the server cannot start: {reason}", code="cannot-serve", reason=str(failure)
            )
        return self

    def __exit__(self, *failure: object) -> None:
        """An edit that has begun is finished first."""
        self._server.stop()
        self._thread.join()

    def _serve(self) -> None:
        # Workers that start here are daemons too, and so cannot hold up a second Ctrl+C.
        try:
            self._server.prepare()
        except Exception as failure:
            self._prepared.set_exception(failure)
        else:
            self._prepared.set_result(None)
            self._server.serve()


class _HttpServer(wsgi.Server):
    """On a socket that is bound already, since the application must know its port."""

    # A phone's connection would only lie idle until its next poll.
    keep_alive_conn_limit = 0
    # The longest that `stop` waits for the loop.
    expiration_interval = 0.1
    max_request_header_size = 2**18
    # The application refuses a smaller excess with a page that names the limit.
    max_request_body_size = 3 * UPLOAD_LIMIT

    def __init__(self, listener: socket.socket, app: WSGIApplication) -> None:
        super().__init__(
            listener.getsockname()[:2],
            app,
            numthreads=_THREADS,
            server_name="Schweizer",
            request_queue_size=socket.SOMAXCONN,
            # After this it hangs up on those who have sent nothing, and still waits for answers.
            shutdown_timeout=1,
        )
        self._listener = listener

    def bind(self, family: int, type: int, proto: int = 0) -> socket.socket:
        self.socket = self._listener
        return self._listener


class _DeskFirst:
    """Lets a few phones in at a time, and the desk and the helpers at once."""

    def __init__(self, app: WSGIApplication) -> None:
        self._app, self._phones = app, threading.Semaphore(_PHONES_AT_ONCE)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # Werkzeug goes by the key alone, and would take a form that is cut short for a whole one.
        if not environ.get("wsgi.input_terminated"):
            environ.pop("wsgi.input_terminated", None)
        is_desk = environ["PATH_INFO"].startswith(("/desk/", "/results/"))
        with nullcontext() if is_desk else self._phones:
            answer = self._app(environ, start_response)
        # A browser that is cut off in mid-upload shows that, and not why it was refused.
        while environ["wsgi.input"].read(2**16):
            pass
        return answer


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(
                "port {port} is in use, perhaps by a desk that is open already; close that, or"
                " choose another port with --port",
                code="port-in-use",
                port=port,
            ) from None
        reason = _REFUSALS.get(error.errno) or error.strerror
        raise InputError(
            "cannot listen on {host}, port {port}: {reason}",
            code="cannot-listen",
            host=host,
            port=port,
            reason=reason,
        ) from None
    # Headers and body are sent apart, and the body must not wait for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class _Hosts:
    """The names under which the server is reached. A laptop may join the network later."""

    def __init__(self, host: str) -> None:
        self._host = host.lower()
        self._names: list[str] = []
        self._good_until = 0.0

    def __call__(self) -> list[str]:
        if time.monotonic() >= self._good_until:
            self._names = self._look()
            self._good_until = time.monotonic() + _SECONDS_BETWEEN_LOOKS
        return self._names

    def _look(self) -> list[str]:
        local = [LOOPBACK, "localhost", "::1"]
        if self._host in _EVERYWHERE:
            name = socket.gethostname().lower()
            return [*network_addresses(), *local, name, f"{name}.local"]
        if self._host == "localhost":
            return local
        return [self._host, "localhost"] if self._host in local else [self._host]


def network_addresses() -> list[str]:
    """This machine's own, the likeliest to be the hall's network first."""
    import psutil

    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    found = [
        ipaddress.IPv4Address(address.address)
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if address.family == socket.AF_INET and name not in down
    ]
    return [str(a) for a in sorted(found, key=_unlikeliness) if not a.is_loopback]


def _unlikeliness(address: ipaddress.IPv4Address) -> tuple[bool, bool, bool]:
    """Routers and hotspots mostly give out 192.168, while containers and VPNs take 172 and 10."""
    text = str(address)
    return address.is_link_local, not text.startswith("192.168."), text.startswith("172.17.")
