"""How the smoke test installs a download, and presses real keys, on each system."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path


def run(*command: str | Path, env: dict[str, str] | None = None) -> None:
    subprocess.run(command, check=True, timeout=90, env=env)


class Linux:
    def install(self, download: Path, home: Path) -> Path:
        """Returns the folder that holds the two programs."""
        run("tar", "-xf", download, "-C", home)
        run(home / "initiative-board" / "install.sh", env={"HOME": str(home), "PATH": os.environ["PATH"]})
        return home / ".local" / "bin"

    def environment(self, home: Path) -> dict[str, str]:
        """A new user's, with no Python to be found."""
        return {"HOME": str(home), "PATH": "", "LANG": "C.UTF-8"} | {
            name: os.environ[name] for name in ("DISPLAY", "XAUTHORITY") if name in os.environ
        }

    def turn_to(self, title: str) -> None:
        """Wait for the window whose title starts so, and give it the keys."""
        run("xdotool", "search", "--sync", "--onlyvisible", "--name", f"^{title}", "windowfocus", "--sync")
        time.sleep(0.5)

    def press(self, *keys: str) -> None:
        run("xdotool", "key", "--delay", "100", *keys)

    def answer_save_dialog(self, path: Path) -> None:
        self.turn_to("Save")
        self.press("ctrl+a")
        run("xdotool", "type", f"{path}\r")


class Windows:
    KEYS = {"Tab": "{TAB}", "space": " ", "Escape": "{ESC}", "F1": "{F1}"}

    def install(self, download: Path, home: Path) -> Path:
        run(download, "/VERYSILENT", "/SUPPRESSMSGBOXES", f"/DIR={home / 'program'}")
        return home / "program"

    def environment(self, home: Path) -> dict[str, str]:
        return os.environ | {"PATH": os.environ["SYSTEMROOT"], "WIN_PD_OVERRIDE_LOCAL_APPDATA": str(home)}

    def turn_to(self, title: str) -> None:
        self._script(f"while (-not $shell.AppActivate('{title}')) {{ Start-Sleep 1 }}; Start-Sleep 1")

    def press(self, *keys: str) -> None:
        self._send(*(self.KEYS.get(key) or key.replace("ctrl+", "^") for key in keys))

    def answer_save_dialog(self, path: Path) -> None:
        self.turn_to("Save")
        self._send("^a", re.sub(r"[+^%~()]", r"{\g<0>}", str(path)), "{ENTER}")

    def _send(self, *texts: str) -> None:
        self._script("".join(f"$shell.SendKeys('{text}'); Start-Sleep -Milliseconds 200;" for text in texts))

    def _script(self, script: str) -> None:
        run("powershell", "-NoProfile", "-Command", f"$shell = New-Object -ComObject WScript.Shell; {script}")


class MacOS:
    KEY_CODES = {"Tab": 48, "space": 49, "Escape": 53, "F1": 122}
    PROGRAM = '(first process whose bundle identifier is "org.initiative-board")'

    def install(self, download: Path, home: Path) -> Path:
        run("hdiutil", "attach", "-nobrowse", "-mountpoint", home / "disk", download)
        run("ditto", home / "disk" / "Initiative Board.app", home / "Initiative Board.app")
        run("hdiutil", "detach", home / "disk")
        return home / "Initiative Board.app" / "Contents" / "MacOS"

    def environment(self, home: Path) -> dict[str, str]:
        return {"HOME": str(home), "PATH": "", "LANG": "en_US.UTF-8"}

    def turn_to(self, title: str) -> None:
        """A dialog is a sheet here, with no title to wait for."""
        waiting = (f"repeat until exists window 1 of {self.PROGRAM}", "delay 1", "end repeat")
        self._script("delay 3", *waiting, f"set frontmost of {self.PROGRAM} to true", "delay 1")

    def press(self, *keys: str) -> None:
        for key in keys:
            code = self.KEY_CODES.get(key)
            self._script(f"key code {code}" if code else f'keystroke "{key[-1]}" using command down')

    def answer_save_dialog(self, path: Path) -> None:
        self.turn_to("Save")
        self.press("ctrl+a")
        # A slash opens "Go to Folder", which takes the first Return.
        self._script('keystroke "/"', "delay 2", f'keystroke "{str(path)[1:]}"', "delay 1")
        self._script("key code 36", "delay 2", "key code 36")

    def _script(self, *lines: str) -> None:
        run("osascript", "-e", "\n".join(('tell application "System Events"', *lines, "end tell")))


SYSTEM = {"linux": Linux, "win32": Windows, "darwin": MacOS}[sys.platform]()
