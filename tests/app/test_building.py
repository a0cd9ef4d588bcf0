"""scripts/app, with stand-ins for the tools that it calls, and the tests' own start in CI."""

import os
import shutil
import subprocess

import browsers
import pytest
from player import ROOT

TOOLS = {
    "emcmake": "touch build-app/sandtable.html build-app/sandtable-offline.js",
    "cmake": "",
    "sudo": "",
    "apt-get": """[[ $* == *--download-only* ]] || exit 0
        for library in boost1.74 fmtlib libcsv utf8proc; do
          [[ $* == *" $library"* ]] || continue
          mkdir -p "$library-1/libs/program_options/src" && echo Debian > "$library-1/$library.c"
          tar czf "${library}_1.orig.tar.gz" "$library-1"
        done""",
}


@pytest.mark.parametrize("libcsv", ["mine\n", None])
def test_a_libcsv_that_someone_supplies_is_left_alone(tmp_path, libcsv):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    (tmp_path / "bin").mkdir()
    for name, script in TOOLS.items():
        (tmp_path / "bin" / name).write_text(f"#!/usr/bin/env bash\n{script}\n")
        (tmp_path / "bin" / name).chmod(0o755)
    sources = tmp_path / "build-app/tools/sources"
    if libcsv:
        (sources / "libcsv").mkdir(parents=True)
        (sources / "libcsv/libcsv.c").write_text(libcsv)

    subprocess.run(["scripts/app"], cwd=tmp_path, check=True,
                   env={**os.environ, "PATH": f"{tmp_path}/bin:{os.environ['PATH']}"})
    assert (sources / "libcsv/libcsv.c").read_text() == (libcsv or "Debian\n")
    assert (sources / "utf8proc/utf8proc.c").read_text() == "Debian\n"
    assert (sources / "libcsv_1.orig.tar.gz").exists() == (libcsv is None)


@pytest.mark.skipif(os.geteuid() != 0, reason="Firefox minds another's home only as root")
def test_firefox_starts_as_root_in_anothers_home(tmp_path, monkeypatch):
    os.chown(tmp_path, 1001, 1001)
    monkeypatch.setenv("HOME", str(tmp_path))
    with browsers.firefox(tmp_path) as driver:
        assert driver.execute_script("return 1 + 1") == 2
