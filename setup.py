"""Has CMake build the extension and the command, and gives the licence.

All else is in pyproject.toml. No form of the licence there suits both Debian's setuptools 66 and
the versions from 77 on.
"""
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pybind11
from setuptools import Command, Distribution, Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent
VERSION = re.findall(r"project\(sandtable VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]


class BuildWithCMake(build_ext):
    def build_extension(self, extension: Extension) -> None:
        folder = Path(self.build_temp)
        left_out = [f"-DSANDTABLE_{part}=OFF" for part in ("TESTS", "BENCHMARKS", "MPI")]
        subprocess.run(["cmake", "-S", ROOT, "-B", folder, "-DSANDTABLE_PYTHON_PACKAGE=ON",
                        *left_out, f"-DPython_EXECUTABLE={sys.executable}",
                        f"-Dpybind11_DIR={pybind11.get_cmake_dir()}",
                        *shlex.split(os.environ.get("CMAKE_ARGS", ""))], check=True)
        subprocess.run(["cmake", "--build", folder, "--target", "sandtable_python", "sandtable_cli",
                        "--parallel", str(os.cpu_count())], check=True)
        target = Path(self.get_ext_fullpath(extension.name))
        self.copy_file(str(folder / "python/sandtable" / target.name), str(target))
        if Path("/etc/debian_version").exists():
            static = ["--static"] if "LIBRARY_SOURCES" in os.environ.get("CMAKE_ARGS", "") else []
            notices = [subprocess.check_output([ROOT / "scripts/notices", *static, "src", "python"],
                                               cwd=ROOT),
                       *map(Path.read_bytes, folder.glob("bundler/page-notices.txt"))]
            target.with_name("licences.txt").write_bytes(b"".join(notices))


class CopyProgram(Command):
    """In place of the usual build_scripts, which takes a script to be text."""
    user_options: list[tuple[str, str, str]] = []

    def initialize_options(self) -> None:
        self.build_dir = ""

    def finalize_options(self) -> None:
        self.build_dir = self.get_finalized_command("build").build_scripts

    def get_source_files(self) -> list[str]:
        return []

    def run(self) -> None:
        self.mkpath(self.build_dir)
        shutil.copy(Path(self.get_finalized_command("build_ext").build_temp) / "sandtable",
                    self.build_dir)


class WithNotices(Distribution):
    def run_commands(self) -> None:
        # Not an argument of setup(), which setuptools 66 overwrites as it reads pyproject.toml.
        self.metadata.license_files = ["LICENSE", "NOTICES.md"]
        super().run_commands()


setup(
    version=VERSION,
    license="MIT",
    distclass=WithNotices,
    ext_modules=[Extension("sandtable._core", [])],
    scripts=["sandtable"],
    cmdclass={"build_ext": BuildWithCMake, "build_scripts": CopyProgram},
    # The usual folder, build, is CMake's.
    options={"build": {"build_base": "build-wheel"}})
