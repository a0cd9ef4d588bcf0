import hashlib
import json
import subprocess
import tarfile
import zipfile

import pytest
from outside import DIST, NATIVE, package

each_package = pytest.mark.parametrize("kind", ["x86_64", "aarch64", "npm", "wheel"])


def libraries_needed(file):
    lines = subprocess.check_output(["readelf", "--dynamic", file], text=True).splitlines()
    return {line.split("[")[1].rstrip("]") for line in lines if "(NEEDED)" in line}


@each_package
@pytest.mark.parametrize("question", [
    "run showcase.toml", "run siege.toml --trials 200 --play as_written"])
def test_counts_are_the_native_ones(place, installed, kind, question):
    place.run(*installed[kind], *question.split(), "--out", "theirs")
    place.run(NATIVE, *question.split(), "--out", "ours")
    ours, theirs = place.counts("ours"), place.counts("theirs")
    assert "win_rates.csv" in ours
    assert [name for name in ours | theirs if ours.get(name) != theirs.get(name)] == []
    assert "<html" in (place.folder / "theirs/report.html").read_text()


@each_package
def test_check_and_its_exit_statuses(place, installed, kind):
    program = installed[kind]
    place.run(*program, "check", "showcase.toml")
    place.run(*program, "init", "rules")
    place.run(*program, "check", "rules/study.toml", "--update")
    place.weaken_minotaurs()
    theirs, ours = (place.run(*words, "check", "rules/study.toml", status=1).stdout.split("Took")[0]
                    for words in (program, [NATIVE]))
    assert "FAIL" in ours and theirs == ours
    assert "absent.toml" in place.run(*program, "check", "absent.toml", status=2).stderr
    assert "without MPI" in place.run(*program, "duel", "orc", "elf", "--mpi", status=3).stderr


def test_no_library_of_the_system_is_needed(installed):
    for kind in "x86_64", "aarch64", "wheel":
        assert libraries_needed(installed[kind][-1]) == set()
    [extension] = installed["wheel"][0].parents[1].glob("lib/*/site-packages/sandtable/_core*.so")
    assert libraries_needed(extension) <= {"libc.so.6", "libm.so.6", "ld-linux-x86-64.so.2"}
    with tarfile.open(package("*.tgz")) as archive:
        assert "dependencies" not in json.load(archive.extractfile("package/package.json"))


def test_every_kernel_is_there(place, installed):
    def outcome(program, backend):
        run = place.start(program, "duel", "orc", "elf", "--seed", "1", "--backend", backend)
        return run.communicate(), run.returncode

    for backend in "scalar", "portable", "avx2", "avx512":
        assert outcome(*installed["x86_64"], backend) == outcome(NATIVE, backend)


def test_the_wheel_is_imported(place, installed):
    place.run(installed["wheel"][0].with_name("python"), "-I", "-c", """if True:
        import sandtable
        answer = sandtable.duel("human", "orc", method="exact")
        assert "/venv/" in sandtable.__file__ and "<html" in answer.to_html()
        assert round(answer.tables["win_rates"]["a_win"][0], 5) == 0.27677""")


def test_checksums_cover_every_file():
    listed = dict(line.split()[::-1] for line in (DIST / "SHA256SUMS").read_text().splitlines())
    assert {"sandtable.html", "sandtable-offline.js"} < set(listed)
    assert listed == {file.name: hashlib.sha256(file.read_bytes()).hexdigest()
                      for file in DIST.iterdir() if file.name != "SHA256SUMS"}


def test_each_package_has_the_licences_of_what_is_inside(installed):
    with zipfile.ZipFile(next(DIST.glob("*.whl"))) as wheel:
        texts = [(wheel.read("sandtable/licences.txt").decode(), "==== glibc")]
    for kind, runtime in ("x86_64", "==== glibc"), ("aarch64", "==== glibc"), ("npm", "musl"):
        texts.append((installed[kind][-1].resolve().with_name("LICENCES.txt").read_text(), runtime))
    for text, runtime in texts:
        for words in "Boost Software License", "LESSER GENERAL PUBLIC", "==== preact", runtime:
            assert words in text
