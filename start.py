"""Sets peerbrief up in .venv if need be, then runs it.

python start.py demo     any peerbrief command
python start.py test     the tests; further arguments go to pytest
"""

import hashlib
import os
import runpy
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
SOURCE = ("__init__.py", "app", "deployments", "flows", "reports", "schemas", "sql", "tasks")


def install(extras: str) -> None:
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + (ROOT / "requirements.lock").read_bytes())
    marker = ENVIRONMENT / f"installed{extras}-{wanted.hexdigest()[:12]}"
    if marker.exists():
        return
    pango = runpy.run_path(str(ROOT / "tasks" / "render" / "pango.py"))
    if not pango["find_pango"]():
        sys.exit(pango["INSTALL_PANGO"])
    print("Installing into .venv. This takes a few minutes, once.", flush=True)
    if not (ENVIRONMENT / "pyvenv.cfg").exists() or not list(PYTHON.parent.glob("pip*")):
        venv.create(ENVIRONMENT, with_pip=True)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--constraint", "requirements.lock", "--editable", f".{extras}"]
    if subprocess.run(pip, cwd=ROOT).returncode:
        sys.exit("The install failed; pip's message is above. Mend that and run this again.")
    subprocess.run([PYTHON, "-m", "compileall", "-q", *SOURCE], cwd=ROOT, check=True)
    # Spares the first run Prefect's migrations. If it fails, that run does them and says what is wrong.
    subprocess.run([PYTHON, "-P", "-m", "peerbrief.deployments.prefect_database"], capture_output=True)
    marker.touch()


def wait_for(command: list, folder: "Path | None" = None) -> int:
    """Ctrl-C reaches the command too, and it ends in its own time. Left alone, `call` would kill it."""
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command, cwd=folder)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("peerbrief needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install("[dev]")
        return wait_for([PYTHON, "-P", "-m", "pytest", *(arguments[1:] or ["-n", "2", "--dist", "worksteal"])], ROOT)
    install("")
    command = [str(PYTHON), "-P", "-m", "peerbrief", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)  # So that signals reach peerbrief itself.
    return wait_for(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
