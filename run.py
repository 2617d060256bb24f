"""Run a command in the project's environment, setting it up first: python3 run.py evensides serve --demo"""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent
TOOLS = CHECKOUT / ".uv" / ("Scripts" if os.name == "nt" else "bin")


def find_uv() -> str:
    if not (shutil.which("uv") or shutil.which("uv", path=TOOLS)):
        subprocess.run([sys.executable, "-m", "venv", TOOLS.parent], check=True)
        subprocess.run([TOOLS / "python", "-m", "pip", "install", "--quiet", "uv"], check=True)
    return shutil.which("uv") or str(TOOLS / "uv")


command = [find_uv(), "run", "--project", str(CHECKOUT), *sys.argv[1:]]
if os.name == "nt":
    # Windows has no exec. Ctrl-C reaches the command too, so wait for it to stop rather than kill uv above it.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))
os.execv(command[0], command)
