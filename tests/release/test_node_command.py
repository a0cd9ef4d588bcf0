"""What Emscripten does not give the npm package's command by itself."""
import json
import os
import pty
import re
import signal
import time

import pytest
from outside import NATIVE

LONG = "run showcase.toml --system d20 --trials 3e8 --threads 1".split()


@pytest.fixture
def program(installed):
    return installed["npm"][0]


def wait_for(folder, pattern):
    for _ in range(1200):
        if list(folder.glob(pattern)):
            return
        time.sleep(0.05)
    pytest.fail(f"no {pattern} came")


def test_it_uses_the_cores_that_it_may(place, program):
    def threads(**options):
        summary = place.run(program, "run", "troll.toml", **options).stdout
        return re.search(r"on (\d+) thread", summary)[1]

    assert f"on {threads()} thread" in place.run(NATIVE, "run", "troll.toml").stdout
    core = min(os.sched_getaffinity(0))
    assert threads(preexec_fn=lambda: os.sched_setaffinity(0, [core])) == "1"


def test_only_a_terminal_gets_colours(place, program):
    assert "\x1b" not in place.run(program, "duel", "orc", "elf").stdout
    ours, theirs = pty.openpty()
    assert place.start(program, "duel", "orc", "elf", stdout=theirs, stderr=theirs).wait() == 0
    os.close(theirs)
    assert b"\x1b[" in os.read(ours, 10_000)


def test_pipes_are_read_and_a_slow_reader_gets_everything(place, program):
    reading, writing = os.pipe()
    os.write(writing, "".join(f'[units."ünit {i}"]\n' for i in range(20)).encode())
    os.close(writing)
    run = place.start(program, "run", "/dev/stdin", "--json", "--trials", "100", stdin=reading)
    time.sleep(2)
    out, err = run.communicate()
    assert run.returncode == 0, err
    assert len(out) > 65_536 and "ünit 19" in json.dumps(json.loads(out), ensure_ascii=False)


def test_a_reader_that_leaves_is_no_error(place, program):
    run = place.start(program, "rules")
    run.stdout.close()
    assert (run.wait(), run.stderr.read()) == (0, "")


def test_two_runs_share_a_folder_and_an_interruption_keeps_only_the_progress(place, program):
    first = place.start(program, *LONG)
    try:
        wait_for(place.folder, "reports/.sandtable-run.checkpoint-held-by-*")
        assert "in use by another run" in place.run(program, *LONG, "--resume", status=3).stderr
        first.send_signal(signal.SIGINT)
        assert "interrupted" in first.communicate(timeout=30)[1]
    finally:
        first.kill()
    assert first.returncode == 130
    assert os.listdir(place.folder / "reports") == [".sandtable-run.checkpoint"]
