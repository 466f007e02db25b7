#!/bin/sh
# A season: a Swiss, a league of its best six, a cup of the league's best four, and a final.
# Run it again after any interruption, and it goes on where it stopped.
set -e
mkdir -p season
play() {
    schweizer play "$@" --engines season.toml --openings openings.pgn -j 2 \
        --resign 600/3 --draw 10/8 --max-moves 80 --publish site
}
# Takes the file, the event before it, how many go on, the name, the system, and further lines.
stage() {
    [ -e "$1" ] && return
    rm -f next.pgn
    schweizer new next.pgn --from "$2" --top "$3" --name "$4" --system "$5"
    file=$1 && shift 5
    printf '%s\n' "$@" >> next.pgn
    mv next.pgn "$file"
}

[ -e season/swiss.pgn ] || printf '%s\n' '%EventName "Swiss"' '%Rounds "3"' '%GamesPerPair "2"' \
    '%Tiebreaks "BYES" "DE" "SB" "WON"' > season/swiss.pgn
play season/swiss.pgn --openings-by round

stage season/league.pgn season/swiss.pgn 6 League roundrobin '%Cycles "2"'
play season/league.pgn --shuffle 1

stage season/cup.pgn season/league.pgn 4 Cup knockout '%GamesPerPair "4"' '%GamesInRound "2" "6"' \
    '%TiebreakStep "2"' '%TiebreakGames "8"' '%StopWhenDecided "yes"'
play season/cup.pgn --shuffle 2

stage season/final.pgn season/league.pgn 2 Final knockout '%GamesPerPair "8"' '%TiebreakStep "2"'
play season/final.pgn --shuffle 3

schweizer rate season/*.pgn --min-games 10 --format html --title "Season ratings" > site/ratings.html
schweizer publish season site
