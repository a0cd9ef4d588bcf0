"""Runs sandtable in a temporary folder, and reads its reports."""
import shutil
import subprocess
import tempfile
from pathlib import Path

import pandas as pd

PROGRAM = shutil.which("sandtable") or str(Path(__file__).resolve().parents[1] / "build/sandtable")


class Workbench:
    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory()
        self.path = Path(self._folder.name)

    def write(self, name: str, text: str) -> None:
        (self.path / name).write_text(text, encoding="utf-8")

    def run(self, *arguments: str, show: bool = True) -> bool:
        """Returns False if `check` fails, and raises on any other error."""
        done = subprocess.run([PROGRAM, *arguments], cwd=self.path, capture_output=True, text=True)
        if done.returncode not in (0, 1):
            raise RuntimeError(done.stderr)
        if show:
            print(done.stdout)
        return done.returncode == 0

    def report(self, name: str) -> pd.DataFrame:
        return pd.read_csv(self.path / "reports" / name)
