import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from schweizer.errors import InputError
from schweizer.web import memo
from schweizer.web.memo import Memo


def test_many_who_ask_at_once_share_one_answer_and_hold_up_no_other_key():
    answers, begun, may_end, calls = Memo("v"), threading.Event(), threading.Event(), []

    def slow():
        calls.append(1)
        begun.set()
        assert may_end.wait(60)
        return object()

    with ThreadPoolExecutor(4) as pool:
        asked = [pool.submit(answers.once, "slow", slow) for _ in range(4)]
        assert begun.wait(60)
        assert answers.once("quick", lambda: 7) == 7
        may_end.set()
    assert (len({id(each.result()) for each in asked}), calls) == (1, [1])


def test_a_refusal_is_an_answer_too_but_a_failing_disk_is_tried_again():
    answers, calls = Memo("v"), []

    def fail(error):
        calls.append(type(error))
        raise error

    for error in (InputError("no", code="no"), OSError()) * 2:
        with pytest.raises(type(error)):
            answers.once(type(error), lambda error=error: fail(error))
    assert calls == [InputError, OSError, OSError]


def test_beyond_the_limit_an_answer_is_given_and_not_kept(monkeypatch):
    monkeypatch.setattr(memo, "_MOST_KEPT", 1)
    answers, numbers = Memo("v"), iter(range(9))
    assert [answers.once(key, numbers.__next__) for key in "abba"] == [0, 1, 2, 0]
