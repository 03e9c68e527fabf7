"""`initiative`: how its work grows with the fight, and what a whole run takes."""

import io
import time
from contextlib import redirect_stdout
from statistics import median

from initiative_gui.cli import main
from initiative_gui.model.procedures import PROCEDURES

from .fights import LARGE, SIZES, USUAL, USUAL_PROCEDURE, write_fight, write_roster
from .measuring import median_time, run_python, say

_LINEAR = 12  # for ten times the creatures, with room for sorting


def _run(*arguments):
    with redirect_stdout(io.StringIO()):
        assert main(list(map(str, arguments))) == 0


def _commands(folder, size):
    roster, session = write_roster(folder, size.creatures), write_fight(folder, size)
    order = ("order", roster, "--rounds", 3, "--seed", 1, "--procedure")
    return {f"order, {procedure}": (*order, procedure) for procedure in PROCEDURES} | {
        "roster": ("roster", roster),
        "summary": ("summary", session),
        "summary --json": ("summary", session, "--json"),
        "summary --players": ("summary", session, "--players"),
        "summary --evening": ("summary", session, "--evening"),
    }


def _whole_run(*arguments):
    def once():
        began = time.perf_counter()
        run_python(*arguments)
        return (time.perf_counter() - began) * 1000

    return median(once() for _ in range(5))


def measure(folder):
    usual, large = (_commands(folder, size._replace(rounds=USUAL.rounds)) for size in SIZES)
    print(f"The command line, once loaded: {LARGE.creatures} creatures / {USUAL.creatures}")
    for name in usual:
        say(name, *(median_time(_run, *each[name], times=3) for each in (large, usual)), _LINEAR)

    print("A whole run, with the usual fight / Python doing nothing")
    usual["odds"] = ("odds", "Long sword +2", "Natural (L)")
    nothing = _whole_run("-c", "")
    for name in (f"order, {USUAL_PROCEDURE}", "roster", "summary", "odds"):
        say(name, _whole_run("-c", "from initiative_gui.cli import main; main()", *usual[name]), nothing)
