"""Installs a download and uses it from outside, as a GM would: `python packaging/smoke_test.py DOWNLOAD`.

It takes over the keyboard. On Linux, run it under `xvfb-run -a`.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from pypdf import PdfReader
from systems import SYSTEM

ROSTER = Path(__file__).resolve().parents[1] / "tests" / "cases" / "orc-raid.csv"
WINDOW = "Initiative Board"


def wait_until(what: str, has_happened: Callable[[], object]) -> None:
    deadline = time.monotonic() + 90
    while not has_happened():
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(0.2)
    print("ok:", what, flush=True)


def check_pdf(path: Path) -> None:
    text = " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())
    assert "Orc raid" in text and "Round" in text, text


def smoke_test(download: Path, home: Path) -> None:
    programs, environment = SYSTEM.install(download, home), SYSTEM.environment(home)

    def command(*arguments: str | Path) -> str:
        return subprocess.check_output(
            [programs / "initiative", *arguments], env=environment, cwd=home, encoding="utf-8", timeout=60
        )

    def sessions() -> list[Path]:
        return list(home.rglob("sessions/*.initiative"))

    def play_on() -> bool:
        SYSTEM.press(*["space"] * 5)
        return len(json.loads(command("summary", *sessions(), "--json"))["rounds"]) > 1

    with (home / "complaints.txt").open("w") as complaints:
        window = subprocess.Popen([programs / "initiative-gui"], env=environment, cwd=home, stderr=complaints)
    try:
        SYSTEM.turn_to(WINDOW)
        SYSTEM.press("Tab", "Tab", "Tab", "space")
        wait_until("the first example is open", sessions)
        wait_until("a round is played", play_on)

        SYSTEM.press("ctrl+p")
        SYSTEM.turn_to("Print")
        SYSTEM.press("Tab", "Tab", "Tab", "Tab", "space")
        SYSTEM.answer_save_dialog(home / "window.pdf")
        wait_until("the window has made a PDF", (home / "window.pdf").exists)
        check_pdf(home / "window.pdf")

        SYSTEM.turn_to("Print")
        SYSTEM.press("Escape")
        SYSTEM.turn_to(WINDOW)
        SYSTEM.press("F1")
        SYSTEM.turn_to("Manual")
        SYSTEM.press("Escape")
        SYSTEM.turn_to(WINDOW)
        SYSTEM.press("ctrl+q")
        wait_until("the manual was shown and the window has closed", lambda: window.poll() is not None)
    finally:
        window.kill()
        window.wait()
        said = (home / "complaints.txt").read_text(errors="replace")
        print(said, end="", file=sys.stderr)
    assert window.returncode == 0
    assert not list(home.rglob("faults.log")), next(home.rglob("faults.log")).read_text(encoding="utf-8")
    assert ".svg" not in said, "the style sheet's icons were not found"

    assert "Brand" in command("order", ROSTER, "--procedure", "2e-individual")
    command("summary", *sessions(), "--output", "command.pdf")
    check_pdf(home / "command.pdf")
    print("ok: the command line orders a round and makes a PDF")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        smoke_test(Path(sys.argv[1]).resolve(), Path(scratch).resolve())
