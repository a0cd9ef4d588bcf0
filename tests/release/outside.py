import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DIST = ROOT / "dist"
NATIVE = ROOT / "build/sandtable"


def package(pattern):
    [found] = DIST.glob(pattern)
    return found


class Place:
    """A user's folder, with nothing on the path but a few tools."""

    def __init__(self, folder, tools):
        self.folder = folder
        self.variables = {"PATH": str(tools), "HOME": str(folder), "TMPDIR": str(folder.parent)}

    def start(self, *words, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(words, cwd=self.folder, env=self.variables, text=True,
                                **pipes | options)

    def run(self, *words, status=0, **options):
        run = subprocess.run(words, cwd=self.folder, env=self.variables, text=True,
                             capture_output=True, timeout=300, **options)
        assert run.returncode == status, run.stdout + run.stderr
        return run

    def counts(self, folder):
        """The last digits of a calibration's fit depend on the C library."""
        return {file.name: file.read_text().splitlines()
                for file in (self.folder / folder).glob("*.csv") if "calibration" not in file.name}

    def weaken_minotaurs(self):
        study = self.folder / "rules/study.toml"
        before = study.read_text()
        study.write_text(before.replace("\nmorale = 6", "\nmorale = 3"))
        assert study.read_text() != before
