"""The server in its thread."""

import os
import socket
import threading
import time
from http.client import HTTPConnection

import pytest

from schweizer.errors import InputError
from schweizer.web.context import UPLOAD_LIMIT, Role
from schweizer.web.server import Server
from tests.helpers import entrants


def test_the_director_does_not_queue_behind_the_phones(tmp_path):
    (tmp_path / "cup.pgn").write_text(entrants("AB"))
    server, is_free = Server(tmp_path, port=0), threading.Event()
    server.app.view_functions["public.home"] = lambda: str(is_free.wait(60))
    port, key = server.hall.port, server.hall.keys[Role.DIRECTOR]
    with server:
        *phones, desk = [HTTPConnection("127.0.0.1", port, timeout=30) for _ in range(301)]
        try:
            for phone in phones:
                phone.request("GET", "/")
            cookie = {"Cookie": f"schweizer-{port}-director={key}"}
            desk.request("GET", "/desk/cup/round", headers=cookie)
            assert b"Pair round 1" in desk.getresponse().read()
        finally:
            is_free.set()
        assert {phone.getresponse().read() for phone in phones} == {b"True"}


def test_what_is_no_request_is_refused_and_the_server_goes_on(tmp_path):
    with Server(tmp_path, port=0) as server:
        with socket.create_connection(("127.0.0.1", server.hall.port), 30) as stray:
            stray.sendall(b"hello\r\n\r\n")
            assert b" 400 " in stray.recv(100)
        phone = HTTPConnection("127.0.0.1", server.hall.port, timeout=30)
        phone.request("GET", "/")
        assert phone.getresponse().status == 200


def test_a_phone_holds_no_connection_between_its_polls(tmp_path):
    with Server(tmp_path, port=0) as server:
        phone = HTTPConnection("127.0.0.1", server.hall.port, timeout=30)
        phone.request("GET", "/version")
        assert phone.getresponse().will_close


def test_an_upload_that_is_refused_unread_gets_its_answer(tmp_path):
    with Server(tmp_path, port=0) as server:
        browser = HTTPConnection("127.0.0.1", server.hall.port, timeout=30)
        browser.request("POST", "/", bytes(UPLOAD_LIMIT + 1))
        assert browser.getresponse().status in (403, 405)


def test_stopping_waits_for_an_answer_but_not_for_a_silent_connection(tmp_path):
    server, has_begun = Server(tmp_path, port=0), threading.Event()
    threads = set(threading.enumerate())

    def slow():
        has_begun.set()
        time.sleep(1.5)
        return "done"

    server.app.view_functions["public.home"] = slow
    address = "127.0.0.1", server.hall.port
    with socket.create_connection(address, 30):
        with server:
            (phone := HTTPConnection(*address, timeout=30)).request("GET", "/")
            assert has_begun.wait(30)
            start = time.monotonic()
        # Windows does not wake a read, which so runs into Cheroot's limit of 10 s.
        assert time.monotonic() - start < (18 if os.name == "nt" else 8)
    assert phone.getresponse().read() == b"done"
    assert set(threading.enumerate()) <= threads


def test_a_system_that_gives_too_few_threads_is_an_error_and_no_hang(tmp_path, monkeypatch):
    def refuse(worker):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr("cheroot.workers.threadpool.WorkerThread.start", refuse)
    with pytest.raises(InputError, match="can't start new thread"), Server(tmp_path, port=0):
        pass
