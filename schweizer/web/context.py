"""What a page may ask about the server and the request that it answers."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum

from flask import current_app, g

from schweizer.formats.lists.rows import MAX_LIST_BYTES
from schweizer.web.broadcast import Broadcast
from schweizer.web.folder import Folder, Section

UPLOAD_LIMIT = MAX_LIST_BYTES


class Role(IntEnum):
    """Each may do all that those before it may."""

    PLAYER = 0
    HELPER = 1
    DIRECTOR = 2


def _new_keys() -> dict[Role, str]:
    return {role: secrets.token_urlsafe(16) for role in (Role.HELPER, Role.DIRECTOR)}


@dataclass(frozen=True)
class Hall:
    """One running server. `hosts` gives the names that it goes by now, the one for phones first."""

    folder: Folder
    port: int
    hosts: Callable[[], list[str]]
    keys: dict[Role, str] = field(default_factory=_new_keys, repr=False)
    # Under `play --serve`, the games in progress.
    broadcast: Broadcast | None = None

    @property
    def players_address(self) -> str:
        return f"{self.origin(self.hosts()[0])}/"

    @property
    def helpers_address(self) -> str:
        return f"{self.players_address}results/?key={self.keys[Role.HELPER]}"

    @property
    def directors_address(self) -> str:
        """The loopback address where there is one: it outlasts a change of network."""
        hosts = self.hosts()
        host = "127.0.0.1" if "127.0.0.1" in hosts else hosts[0]
        return f"{self.origin(host)}/desk/?key={self.keys[Role.DIRECTOR]}"

    @property
    def reaches_phones(self) -> bool:
        host = self.hosts()[0]
        return host not in ("localhost", "::1") and not host.startswith("127.")

    def origin(self, host: str) -> str:
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"


def hall() -> Hall:
    served: Hall = current_app.extensions["schweizer"]
    return served


def section() -> Section:
    """The event that `<event>` in the route names. The view gets no argument for it."""
    named: Section = g.section
    return named


def role() -> Role:
    granted: Role = g.get("role", Role.PLAYER)
    return granted
