"""Runs a command, and turns every failure into a message and exit code 1."""

import errno
import os
import stat
import sys

from schweizer.cli.startup import was_interrupted
from schweizer.cli.terminal import Reporter, inform, inform_of
from schweizer.errors import InternalError, SchweizerError


def exit_code(arguments: list[str]) -> int:
    try:
        status = _execute(arguments)
        sys.stdout.flush()
        return status
    except InternalError as error:
        inform(f"schweizer: internal error, please report it: {error}")
    except SchweizerError as error:
        inform_of(error)
    except OSError as error:
        if _has_reader_left(error):
            return 1
        is_closed = error.errno == errno.EBADF and error.filename is None
        cause = "standard output is closed" if is_closed else error.strerror or error
        inform(f"{error.filename or 'schweizer'}: {cause}")
    except MemoryError:
        inform("schweizer: out of memory")
    except Exception as error:
        if os.environ.get("SCHWEIZER_TRACEBACK") or was_interrupted():
            raise
        inform(f"schweizer: internal error, please report it: {error!r}")
    return 1


def _has_reader_left(error: OSError) -> bool:
    """As `head` or `more` does when it has seen enough. Windows calls that an invalid argument."""
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return error.filename is None and stat.S_ISFIFO(os.fstat(1).st_mode)
    return isinstance(error, BrokenPipeError)


def _execute(arguments: list[str]) -> int:
    # The main job on two file names has nothing to parse, and so need not wait for click.
    if len(arguments) == 2 and all("." in word and word[0] != "-" for word in arguments):
        from schweizer.cli.next_round import Request, write_next_round

        write_next_round(arguments[0], arguments[1], Request(), Reporter())
        return 0
    from schweizer.cli.group import dispatch

    return dispatch(arguments)
