#!/bin/sh
# Pairs the next round of in.pgn, and has cutechess-cli play it.
set -e
schweizer in.pgn out.pgn
cat out.pgn >> in.pgn
awk -F'"' '/^\[Round /{r=$2} /^\[White /{w=$2} /^\[Black /{print r "|" w "|" $2}' out.pgn |
while IFS='|' read -r round white black; do
    [ "$black" = BYE ] && continue
    cutechess-cli -engine conf="$white" -engine conf="$black" -each tc=inf depth=5 -recover \
        -openings file=openings.epd format=epd start="$round" -pgnout in.pgn >> cutechess.log
done
# The runner does not fail if an engine cannot start.
[ "$(schweizer status in.pgn)" != playing ] || { echo "not all games were played" >&2; exit 1; }
