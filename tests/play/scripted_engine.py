"""A UCI or XBoard engine that knows one game by heart, and misbehaves as its arguments say.

fault=crash|hang|illegal|none|resign|dead|mute   what it does instead of move number `at`
moves=a,b,c   the game; by default Black mates in two
gate=FILE     from move `at` on, it waits until FILE exists
score=N  think=SECONDS  child=1  log=FOLDER
"""

import os
import sys
import time

settings = dict(argument.split("=", 1) for argument in sys.argv[1:])
game = settings.get("moves", "f2f3,e7e5,g2g4,d8h4").split(",")
fault, played, asked = settings.get("fault"), 0, 0


def log(line, pid=None):
    if "log" in settings:
        with open(f"{settings['log']}/{pid or os.getpid()}.log", "a") as stream:  # noqa: PTH123
            print(line, file=stream)


def say(*lines):
    print(*lines, sep="\n", flush=True)


def search():
    global asked
    asked += 1
    is_due = asked >= int(settings.get("at", 1))
    while is_due and "gate" in settings and not os.access(settings["gate"], os.F_OK):
        time.sleep(0.01)
    if "think" in settings:
        time.sleep(float(settings["think"]))
    if is_due and fault == "crash":
        sys.exit("out of [luck] 100%")
    if is_due and fault == "hang":
        import signal

        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        log("hanging")
        time.sleep(200)
    wrong = {"illegal": "a1h8", "none": "0000", "resign": "resign"}.get(fault)
    return wrong if is_due and wrong else game[played % len(game)]


log("started")
if "child" in settings:
    import subprocess

    log("child", subprocess.Popen(["sleep", "200"]).pid)
if fault == "dead":
    sys.exit("no network file")
for line in sys.stdin:
    log(line.strip())
    word, *rest = line.split() or [""]
    if word == "quit":
        break
    if fault == "mute":
        continue
    if word == "uci":
        say(
            "option name Hash type spin default 16 min 1 max 1024",
            "option name Ponder type check default false",
            "option name Own Book type check default true",
            "uciok",
        )
    elif word == "protover":
        say('feature ping=1 setboard=1 usermove=1 option="King Safety -spin 5 0 9" done=1')
    elif word in ("isready", "ping"):
        say(f"pong {rest[0]}" if rest else "readyok")
    elif word == "position":
        played = len(rest) - rest.index("moves") - 1 if "moves" in rest else 0
    elif word == "easy":
        say("Error (unknown command): easy")
    elif word == "usermove":
        played += 1
    elif word == "go" and rest:
        say("info depth 2 score mate 4", "info depth 3 seldepth 9")
        say(f"info score cp {settings.get('score', 31)} pv a1a1", "info string depth 7 score cp 1")
        say(f"bestmove {search()}")
    elif word == "go":
        move = search()
        played += 1
        say(f"3 {settings.get('score', 31)} 0 9", move if move == "resign" else f"move {move}")
