"""The command line: runs a command, and turns every failure into a message and exit code 1."""

import os
import sys
from typing import NoReturn

from schweizer.cli.startup import lean_process
from schweizer.cli.terminal import Reporter, complain
from schweizer.errors import InternalError, SchweizerError, StrictError


def run() -> NoReturn:
    """The program's entry point."""
    with lean_process():
        status = main(sys.argv[1:])
    sys.exit(status)


def main(arguments: list[str]) -> int:
    try:
        status = _execute(arguments)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        complain("schweizer: interrupted")
    except BrokenPipeError:
        # The reader has seen enough. Python would try the pipe again on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except InternalError as error:
        complain(f"schweizer: internal error, please report it: {error}")
    except SchweizerError as error:
        if isinstance(error, StrictError):
            Reporter().notices(error.source, error.notices)
        complain(str(error))
    except OSError as error:
        complain(f"{error.filename or 'schweizer'}: {error.strerror or error}")
    except MemoryError:
        complain("schweizer: out of memory")
    except Exception as error:
        if os.environ.get("SCHWEIZER_TRACEBACK"):
            raise
        complain(f"schweizer: internal error, please report it: {error!r}")
    return 1


def _execute(arguments: list[str]) -> int:
    # The main job on two file names has nothing to parse, and so need not wait for click.
    if len(arguments) == 2 and all("." in word and word[0] != "-" for word in arguments):
        from schweizer.cli.next_round import Request, write_next_round

        write_next_round(arguments[0], arguments[1], Request(), Reporter())
        return 0
    from schweizer.cli.group import dispatch

    return dispatch(arguments)
