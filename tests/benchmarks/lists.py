"""Filling 500 players from a rating list, beside Python's own readers going through the same file.

python -m tests.benchmarks.lists [RECORDS]
"""

import sys
import tempfile
import zipfile
from pathlib import Path

from tests.benchmarks.common import SCHWEIZER, heading, measure, row

FIRST_ID = 100_001
PLAYERS = 500

TEXT_HEADING = (
    f"{'ID Number':15}{'Name':61}Fed Sex Tit  WTit {'OTit':15}FOA SRtng SGm SK B-day Flag\n"
)
XML_TAGS = "title w_title o_title foa_title games k rapid_rating rapid_games blitz_rating flag"
EMPTY_TAGS = "".join(f"<{tag}></{tag}>\n" for tag in XML_TAGS.split())
# Head, record, tail, and what the peer does with the `stream`.
FORMS = {
    "text": (
        TEXT_HEADING,
        "{0:<15}Player, Number {0:<46}NOR M" + " " * 32 + "1850  0   20 1990\n",
        "",
        "for line in io.TextIOWrapper(stream): line.split()",
    ),
    "XML": (
        "<playerslist>\n",
        "<player>\n<fideid>{0}</fideid>\n<name>Player, Number {0}</name>\n<country>NOR</country>\n"
        f"<sex>M</sex>\n<rating>1850</rating>\n<birthday>1990</birthday>\n{EMPTY_TAGS}</player>\n",
        "</playerslist>\n",
        "for _, element in xml.etree.ElementTree.iterparse(stream): element.clear()",
    ),
    "CSV": (
        "FIDE ID;Name;Fed;Sex;Rating;Born\n",
        "{0};Player, Number {0};NOR;M;1850;1990\n",
        "",
        "for cells in csv.reader(io.TextIOWrapper(stream), delimiter=';'): pass",
    ),
}
PEER = """
import csv, io, sys, xml.etree.ElementTree, zipfile
stream = zipfile.ZipFile(sys.argv[1]).open("list")
"""


def write_list(path, head, record, tail, count):
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("list", "w") as out,
    ):
        out.write(head.encode())
        for start in range(FIRST_ID, FIRST_ID + count, 1_000):
            out.write("".join(map(record.format, range(start, start + 1_000))).encode())
        out.write(tail.encode())


def main(count):
    heading("Zipped list", "new", "Peak memory", "Python's reader", "Ratio")
    with tempfile.TemporaryDirectory() as name:
        players, ratings = Path(name, "players.csv"), Path(name, "ratings.zip")
        ids = range(FIRST_ID, FIRST_ID + count, count // PLAYERS)
        players.write_text("\n".join(["FIDE ID", *map(str, ids)]))
        for form, (*parts, peer) in FORMS.items():
            write_list(ratings, *parts, count)
            event = Path(name, f"{form}.pgn")
            ours = measure(
                [*SCHWEIZER, "new", event, "--players", players, "--rating-list", ratings]
            )
            assert event.read_text().count('"1850"') == len(ids)
            theirs = measure([sys.executable, "-c", PEER + peer, ratings])
            figures = f"{ours.seconds:.1f} s", f"{ours.megabytes:.0f} MB", f"{theirs.seconds:.1f} s"
            row(form, *figures, f"{ours.seconds / theirs.seconds:.2f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1_000_000)
