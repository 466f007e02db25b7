"""The command line. All is imported inside these functions, where Ctrl-C is handled."""

import sys


def run() -> None:
    """The program's entry point."""
    try:
        from schweizer.cli.startup import lean_process, orderly_process

        with orderly_process(), lean_process():
            status = main(sys.argv[1:])
    except KeyboardInterrupt:
        status = _interrupted()
    sys.exit(status)


def main(arguments: list[str]) -> int:
    try:
        from schweizer.cli.failures import exit_code

        return exit_code(arguments)
    except KeyboardInterrupt:
        return _interrupted()


def _interrupted() -> int:
    if sys.stderr is not None:
        print("schweizer: interrupted", file=sys.stderr)
    return 1
