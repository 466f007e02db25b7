"""Fuzzes a reader with atheris, which is installed by hand. It is not part of the test suite.

python -m tests.fuzz pgn CORPUS_FOLDER -max_total_time=600

For `xlsx` and `ods`, the corpus holds the XML of a sheet, since a changed zip is only refused.
"""

import contextlib
import io
import sys
import zipfile

import atheris

with atheris.instrument_imports(include=["schweizer"]):
    from schweizer import InputError
    from schweizer.formats import migration
    from schweizer.formats.lists.players import read_player_list
    from schweizer.formats.lists.rating_lists import RatingList
    from schweizer.formats.pgn.scan import window
    from schweizer.formats.seeding.contestants import read_contestants
    from schweizer.formats.seeding.list_file import ListFile
    from schweizer.formats.seeding.movement_files import read_first_round, read_movement, read_sizes
    from schweizer.formats.trf.reader import read_trf
    from schweizer.formats.utf8 import read_text
    from schweizer.inference.source import read_pgn


def read_seeding(data):
    for read_numbers in read_sizes, read_movement, read_first_round, lambda source: None:
        with contextlib.suppress(InputError):
            source = ListFile(io.BytesIO(data))
            read_numbers(source)
            list(read_contestants(source).doubts())


XLSX_PARTS = {
    "xl/workbook.xml": '<workbook xmlns:r="r"><sheets><sheet name="A" r:id="a"/></sheets>'
    "</workbook>",
    "xl/_rels/workbook.xml.rels": '<Relationships><Relationship Id="a" Target="worksheets/a.xml"'
    ' Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"/>'
    "</Relationships>",
}
ODS_PARTS = {
    "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
    "META-INF/manifest.xml": "<manifest:manifest/>",
}


def read_zipped(parts):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return read_player_list(io.BytesIO(stream.getvalue()))


READERS = {
    "pgn": lambda data: read_pgn(io.BytesIO(data)),
    "trf": lambda data: read_trf(read_text(io.BytesIO(data)), None),
    "csv": lambda data: read_player_list(io.BytesIO(data)),
    "xlsx": lambda data: read_zipped(XLSX_PARTS | {"xl/worksheets/a.xml": data}),
    "ods": lambda data: read_zipped(ODS_PARTS | {"content.xml": data}),
    "ratings": lambda data: RatingList(io.BytesIO(data)).look_up({"1500001", "1500002"}),
    "seeding": read_seeding,
}


def main():
    read = READERS[sys.argv.pop(1)]
    # Small inputs should cross the edges of chunks and windows too.
    migration.CHUNK_SIZE, window.LOOKAHEAD = 97, 300

    def read_one(data):
        with contextlib.suppress(InputError):
            read(data)

    atheris.Setup(sys.argv, read_one)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
