"""What is compared with a release, in the form that the fixtures have."""

import re


def history(tournament):
    return {
        "players": [f"{p.name} {p.rating} {p.active}" for p in tournament.players],
        "rounds": [
            [f"{game.white} {game.result.value} {game.black}" for game in round_.games]
            + [f"{bye.player} {bye.kind.value}" for bye in round_.byes]
            for round_ in tournament.rounds
        ],
    }


def key_paths(value, above=""):
    """Such as "tiebreaks.BH", once each, in the order of their first appearance."""
    if isinstance(value, list):
        paths = [path for item in value for path in key_paths(item, above)]
    elif isinstance(value, dict):
        paths = [above + key for key in value]
        paths += [path for key, item in value.items() for path in key_paths(item, f"{above}{key}.")]
    else:
        paths = []
    return list(dict.fromkeys(paths))


def flags(help_text):
    """The flags that --help lists, each with its choices, and not those that it only mentions."""
    found = []
    for line in re.findall(r"^  (-\S.*?)(?:  |$)", help_text, re.MULTILINE):
        names = re.findall(r"(?<!\S)--?[\w-]+", line)
        choices = re.findall(r"[\[|]([a-z]\w*)(?=[\]|])", line) if line.endswith("]") else []
        found += names + [f"{names[0]}={choice}" for choice in choices]
    return found
