"""A UCI or XBoard engine that knows one game by heart, and misbehaves as its arguments say.

It passes the trial search, unless `at` is 0.

fault=crash|hang|illegal|none|resign|claim|flood|dead|mute   what it does instead of move `at`
moves=a,b,c   the game; by default Black mates in two
gate=FILE     from move `at` on, it waits until FILE exists
features=TEXT  declares=LINE|LINE  info=LINE|LINE   more to say in the handshake and in a search
refuses=WORD,WORD  complaint=TEXT   the commands that it does not take, and how it says so
exits_on=TEXT  it exits on a line that holds this
games=N       it exits when told of a further game
deaf=N        it loses so many `protover` lines
resigns=LINE  after=LINE   how it resigns, and what it says after each move
shows=NAME,NAME  the variables that it logs
remembers=1   its node counts depend on earlier searches
score=N  think=SECONDS  wakes=SECONDS  says=FORMAT  child=1  log=FOLDER
"""

import os
import sys
import time

settings = dict(argument.split("=", 1) for argument in sys.argv[1:])
game = settings.get("moves", "f2f3,e7e5,g2g4,d8h4").split(",")
fault, played, asked, searches, games, is_trial = settings.get("fault"), 0, 0, 0, 0, False
deaf, score = int(settings.get("deaf", 0)), settings.get("score", 31)


def log(line, pid=None):
    if "log" in settings:
        with open(f"{settings['log']}/{pid or os.getpid()}.log", "a") as stream:  # noqa: PTH123
            print(line, file=stream)


def say(*lines):
    print(*lines, sep="\n", flush=True)


def told(name):
    return settings[name].split("|") if name in settings else []


def search():
    global asked, searches
    searches += 1
    if is_trial and settings.get("at") != "0":
        return "b2b3"
    log("searching")
    asked += 1
    is_due = asked >= int(settings.get("at", 1))
    while is_due and "gate" in settings and not os.access(settings["gate"], os.F_OK):
        time.sleep(0.01)
    time.sleep(float(settings.get("think", 0)))
    if is_due and fault == "crash":
        sys.exit("out of [luck] 100%")
    if is_due and fault == "hang":
        import signal

        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        log("hanging")
        time.sleep(200)
    while is_due and fault == "flood":
        say("info depth 1")
    wrong = {"illegal": "a1h8", "none": "0000", "resign": "resign", "claim": "claim"}.get(fault)
    return wrong if is_due and wrong else game[played % len(game)]


def nodes():
    return 9 + searches if "remembers" in settings else 9


log("started")
for name in settings["shows"].split(",") if "shows" in settings else ():
    log(f"{name}={os.environ.get(name)}")
if "child" in settings:
    import subprocess

    log("child", subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(200)"]).pid)
if fault == "dead":
    sys.exit("no network file")
time.sleep(float(settings.get("wakes", 0)))
for line in sys.stdin:
    log(line.strip())
    word, *rest = line.split() or [""]
    if word == "quit":
        break
    if fault == "mute":
        continue
    if settings.get("exits_on", "\0") in line:
        sys.exit("cannot parse that")
    if word in settings.get("refuses", "easy").split(","):
        say(f"{settings.get('complaint', 'Error (unknown command)')}: {line.strip()}")
    elif word == "uci":
        say(
            "id name Script 1.0",
            "option name Hash type spin default 16 min 1 max 1024",
            "option name Ponder type check default false",
            "option name Own Book type check default true",
            *told("declares"),
            "uciok",
        )
    elif word == "protover" and (deaf := deaf - 1) < 0:
        say('feature ping=1 setboard=1 usermove=1 option="King Safety -spin 5 0 9"')
        say(f'feature myname="Script 1.0" {settings.get("features", "")} done=1')
    elif word in ("isready", "ping"):
        say(f"pong {rest[0]}" if rest else "readyok")
    elif word in ("new", "ucinewgame"):
        played, asked, games, is_trial = 0, 0, games + 1, False
        if games > int(settings.get("games", games)):
            sys.exit("one game too many")
    elif word == "position":
        played = len(rest) - rest.index("moves") - 1 if "moves" in rest else 0
        is_trial = "h8h6" in rest
    elif word == "usermove":
        played += 1
        is_trial |= rest == ["h8h6"]
    elif word == "go" and rest:
        say("info depth 2 score mate 4", f"info depth 3 seldepth 9 nodes {nodes()}")
        say(f"info score cp {score} pv a1a1", "info string depth 7 score cp 1", *told("info"))
        say(f"bestmove {search()}")
    elif word == "go":
        say(f"3 {score} 0 {nodes()}", *told("info"))
        move = search()
        played += 1
        other = {"resign": settings.get("resigns", "resign"), "claim": "1/2-1/2 {I say so}"}
        say(other.get(move) or settings.get("says", "move {}").format(move), *told("after"))
