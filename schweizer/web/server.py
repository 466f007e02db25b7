"""The server, which runs in a thread of its own beside whatever started it."""

import errno
import ipaddress
import logging
import socket
import threading
import time
from pathlib import Path
from typing import Any, Self

from waitress import create_server, wasyncore
from waitress.task import ThreadedTaskDispatcher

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
_THREADS = 4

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
        self._channels: dict[int, Any] = {}

    def __enter__(self) -> Self:
        # It would report each moment at which a request waits for a thread.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._server = create_server(
            self.app,
            map=self._channels,
            sockets=[self._socket],
            threads=_THREADS,
            # Windows can watch 512 sockets. Idle ones are closed, so this serves far more phones.
            connection_limit=480,
            channel_timeout=3,
            cleanup_interval=1,
            asyncore_use_poll=True,
            # The application refuses a smaller excess with a page that names the limit.
            max_request_body_size=3 * UPLOAD_LIMIT,
            ident="Schweizer",
        )
        self._server.task_dispatcher = _Lanes(self._server.task_dispatcher)
        self._thread = threading.Thread(target=self._server.run, name="server", daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *failure: object) -> None:
        """An edit that has begun is finished first."""
        self._server.task_dispatcher.shutdown()
        self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._channels))
        self._thread.join()


class _Lanes:
    """Gives the desk and the helpers threads of their own, so they never queue behind phones."""

    def __init__(self, players: Any) -> None:
        self._players, self._desk = players, ThreadedTaskDispatcher()
        self._desk.set_thread_count(_THREADS)

    def add_task(self, channel: Any) -> None:
        request = channel.requests[0]
        # A request that did not parse has no path.
        if getattr(request, "path", "").startswith(("/desk/", "/results/")):
            self._desk.add_task(channel)
            return
        # Waitress looks at every open connection several times for each request, and a phone's
        # would lie idle until it timed out. WSGI gives the application no way to close one.
        request.headers["CONNECTION"] = "close"
        self._players.add_task(channel)

    def shutdown(self) -> None:
        self._desk.shutdown()
        self._players.shutdown()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(
                f"port {port} is in use, perhaps by a desk that is open already;"
                " close that, or choose another port with --port"
            ) from None
        reason = _REFUSALS.get(error.errno) or error.strerror
        raise InputError(f"cannot listen on {host}, port {port}: {reason}") from None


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
