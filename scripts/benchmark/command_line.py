"""`initiative`: how its work grows with the fight, and what a whole run takes."""

import io
import time
from contextlib import redirect_stdout
from statistics import median

from initiative_gui.cli import main
from initiative_gui.model.procedures import PROCEDURES

from .fights import LARGE, SIZES, USUAL, USUAL_PROCEDURE, write_fight, write_roster
from .measuring import median_time, run_python, say, timed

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


def _write_casters(folder, rows):
    """A row each, every other one with a spell, and each with a target."""
    lines = (
        f"Name{n},{'Foes' if n % 2 else 'Party'},9,{'Sleep' if n % 4 < 2 else 'Spear'},Name{n ^ 1}"
        for n in range(rows)
    )
    path = folder / "casters.csv"
    path.write_text("\n".join(["name,side,hp,action,target", *lines]), encoding="utf-8")
    return path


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

    print("The same: 4,000 rows, half of them casting / 400")
    for procedure in (USUAL_PROCEDURE, "bhakashal"):
        order = ("order", "--procedure", procedure, "--rounds", 2)
        times = (timed(_run, *order, _write_casters(folder, rows)) for rows in (4_000, 400))
        say(f"order, {procedure}", *times, _LINEAR)

    print("A whole run, with the usual fight / Python doing nothing")
    usual["odds"] = ("odds", "Long sword +2", "Natural (L)")
    nothing = _whole_run("-c", "")
    for name in (f"order, {USUAL_PROCEDURE}", "roster", "summary", "odds"):
        say(name, _whole_run("-c", "from initiative_gui.cli import main; main()", *usual[name]), nothing)
