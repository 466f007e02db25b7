"""`schweizer serve`."""

import errno
import os
import socket
import subprocess
import sys
from http.cookiejar import CookieJar
from types import SimpleNamespace
from urllib.parse import urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import psutil
import pytest

from schweizer.web.server import _Hosts
from tests.helpers import ROOT, entrants


def sockets_of(process, port):
    if sys.platform == "win32":
        # Wine does not tell whose a socket is.
        return [s for s in psutil.net_connections("tcp") if s.laddr.port == port]
    return psutil.Process(process.pid).net_connections()


def test_it_prints_its_addresses_listens_only_here_and_stops_cleanly(tmp_path):
    (tmp_path / "cup.pgn").write_text('%EventName "Łódź Cup"\n' + entrants("AB"), "cp1250")
    command = [sys.executable, "-m", "schweizer", "serve", "--port", "0", "--no-browser"]
    command += ["--encoding", "cp1250"]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    with subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE) as serve:
        try:
            lines = [serve.stdout.readline().decode().split() for _ in range(3)]
            assert [who for who, _ in lines] == ["Director:", "Players:", "Helpers:"]
            sockets = sockets_of(serve, urlsplit(lines[0][1]).port)
            assert [s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN] == ["127.0.0.1"]
            for _, address in lines:
                visitor = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
                assert "Łódź Cup" in visitor.open(address).read().decode()
        finally:
            serve.terminate()
    assert serve.returncode == (1 if sys.platform == "win32" else 0)


def test_a_port_in_use(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        run = cli("serve", "--port", port, "--no-browser")
    assert (run.code, run.out) == (1, "")
    assert f"port {port} is in use" in run.err


@pytest.mark.parametrize(
    ("option", "message"),
    [("--encoding", '"Open A"'), ("--event", "--event needs one FILE")],
    ids=["an unknown code page", "one Event of a whole folder"],
)
def test_a_way_of_reading_that_cannot_work(cli, option, message):
    run = cli("serve", option, "Open A", "--port", 0, "--no-browser")
    assert run.code == 1 and message in run.err


@pytest.mark.parametrize(
    ("number", "cause"),
    [
        pytest.param(errno.EACCES, "choose another with --port", id="a port for root"),
        pytest.param(10013, "choose another with --port", id="a port that Windows reserves"),
        pytest.param(errno.EADDRNOTAVAIL, "has no such address", id="another computer's address"),
    ],
)
def test_a_refusal_to_listen_is_explained(cli, monkeypatch, number, cause):
    def refuse(*arguments, **options):
        raise OSError(number, "Unknown error")

    monkeypatch.setattr(socket, "create_server", refuse)
    run = cli("serve", "--no-browser")
    assert (run.code, run.err.endswith(f"{cause}\n")) == (1, True), run.err


def test_a_folder_that_cannot_be_written_or_is_not_there(cli, monkeypatch):
    assert cli("serve", "nowhere") == (1, "", "nowhere: there is no such file or folder\n")
    # Permissions would not stop root.
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert cli("serve").err.startswith(".: this folder cannot be written")


@pytest.mark.parametrize(
    ("host", "first"),
    [("0.0.0.0", "192.168.1.7"), ("10.8.0.2", "10.8.0.2"), ("localhost", "127.0.0.1")],
)
def test_phones_are_given_the_address_of_the_halls_network(monkeypatch, host, first):
    cards = {
        "lo": "127.0.0.1",
        "docker": "172.17.0.1",
        "vpn": "10.8.0.2",
        "cable": "192.168.0.2",
        "wifi": "192.168.1.7",
    }
    addresses = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in cards.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {"cable": SimpleNamespace(isup=False)})
    assert _Hosts(host)()[0] == first
