"""Fuzzes a reader with atheris, which is installed by hand. It is not part of the test suite.

python -m tests.fuzz pgn CORPUS_FOLDER -max_total_time=600
"""

import contextlib
import io
import sys

import atheris

with atheris.instrument_imports(include=["schweizer"]):
    from schweizer import InputError
    from schweizer.formats import encoding
    from schweizer.formats.lists.players import read_player_list
    from schweizer.formats.pgn import window
    from schweizer.formats.seeding.contestants import read_contestants
    from schweizer.formats.seeding.list_file import ListFile
    from schweizer.formats.seeding.movement_files import read_first_round, read_movement, read_sizes
    from schweizer.formats.trf.reader import read_trf
    from schweizer.inference.reader import read_pgn


def read_seeding(data):
    for read_numbers in read_sizes, read_movement, read_first_round, lambda source: None:
        with contextlib.suppress(InputError):
            source = ListFile(io.BytesIO(data))
            read_numbers(source)
            list(read_contestants(source).doubts())


READERS = {
    "pgn": lambda data: read_pgn(io.BytesIO(data)),
    "trf": lambda data: read_trf(encoding.read_text(io.BytesIO(data)), None),
    "csv": lambda data: read_player_list(io.BytesIO(data)),
    "seeding": read_seeding,
}


def main():
    read = READERS[sys.argv.pop(1)]
    # Small inputs should cross the edges of chunks and windows too.
    encoding.CHUNK_SIZE, window.LOOKAHEAD = 97, 300

    def read_one(data):
        with contextlib.suppress(InputError):
            read(data)

    atheris.Setup(sys.argv, read_one)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
