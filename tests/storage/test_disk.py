"""macOS's full sync, on a stand-in for its `fcntl`."""

import errno
import os
import sys
from types import SimpleNamespace

import pytest

from schweizer import storage
from schweizer.storage import disk

F_FULLFSYNC = 51


def replace(path, data):
    with storage.replacing(path) as stream:
        stream.write(data)


@pytest.fixture
def on_macos(monkeypatch):
    def install(call):
        monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="darwin"))
        fcntl = SimpleNamespace(fcntl=call, F_FULLFSYNC=F_FULLFSYNC)
        monkeypatch.setitem(sys.modules, "fcntl", fcntl)

    return install


@pytest.mark.parametrize("write", [storage.create, storage.append, replace])
def test_every_write_is_flushed_from_the_drives_cache(on_macos, tmp_path, write):
    calls = []
    on_macos(lambda descriptor, command: calls.append((command, os.fstat(descriptor).st_size)))
    write(tmp_path / "e.pgn", b"12345")
    assert calls[0] == (F_FULLFSYNC, 5)


def test_a_network_share_that_lacks_the_call_is_still_written(on_macos, tmp_path):
    def unsupported(descriptor, command):
        raise OSError(errno.ENOTSUP, "Operation not supported")

    on_macos(unsupported)
    replace(tmp_path / "e.pgn", b"12345")
    assert (tmp_path / "e.pgn").read_bytes() == b"12345"
