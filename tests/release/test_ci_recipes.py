"""The GitHub action and GitLab's job, run as each service's docs say that its runner runs them."""
import json
import re

import pytest
import yaml
from outside import DIST, NATIVE, ROOT, package


@pytest.fixture
def rules(place):
    place.run(NATIVE, "init", "rules")
    place.run(NATIVE, "check", "rules/study.toml", "--update")
    return place


@pytest.fixture
def action(rules, forge, tmp_path):
    described = yaml.safe_load((ROOT / "action.yml").read_text())
    (tmp_path / "event").write_text(json.dumps({"pull_request": {"number": 7}}))

    def run(status=0, **inputs):
        assert set(inputs) <= set(described["inputs"])
        inputs = {"study": "rules/study.toml", "token": "writer"} | inputs
        (tmp_path / "summary").write_text("")
        rules.variables |= {f"INPUT_{name.upper()}": str(inputs.get(name, ""))
                            for name in described["inputs"]}
        rules.variables |= dict(
            RUNNER_TEMP=tmp_path, GITHUB_STEP_SUMMARY=tmp_path / "summary",
            GITHUB_EVENT_NAME="pull_request", GITHUB_EVENT_PATH=tmp_path / "event",
            GITHUB_SERVER_URL=forge.address, GITHUB_API_URL=forge.address,
            GITHUB_REPOSITORY="us/rules", GITHUB_ACTION_REPOSITORY="them/sandtable")
        log = rules.run("node", ROOT / described["runs"]["main"], status=status).stdout
        return log, (tmp_path / "summary").read_text()

    return run


@pytest.fixture
def job(rules):
    header, jobs = yaml.safe_load_all((DIST / "sandtable.gitlab-ci.yml").read_text())
    [described] = jobs.values()

    def run(status=0, **given):
        inputs = {name: about["default"] for name, about in header["spec"]["inputs"].items()}
        inputs |= {"study": "rules/study.toml"} | given
        for name, variable in described["variables"].items():
            rules.variables[name] = re.sub(r"\$\[\[ inputs\.(\w+) \]\]",
                                           lambda found: str(inputs[found[1]]), variable["value"])
        rules.run("sh", "-ec", "\n".join(described["script"]), status=status)
        return rules.folder / described["artifacts"]["reports"]["junit"]

    return run


def test_the_action_fetches_its_release_and_keeps_one_comment(action, rules, forge):
    forge.comments += [{"id": i, "body": "someone's"} for i in range(150)]
    _, passed = action()
    assert forge.asked[0].endswith(package("*-x86_64.tar.gz").name)
    assert forge.comments[150]["body"].endswith(passed)
    rules.weaken_minotaurs()
    log, failed = action(status=1)
    assert "::error::The check fails" in log and "minotaur" in failed
    assert len(forge.comments) == 151 and forge.comments[150]["body"].endswith(failed)


@pytest.mark.parametrize("pattern", ["*-x86_64.tar.gz", "*.tgz"])
def test_the_action_takes_a_package_and_needs_no_right_to_comment(action, forge, pattern):
    log, summary = action(package=package(pattern), token="reader")
    assert "pass" in summary and "pull-requests: write" in log
    assert not forge.comments and not any("releases" in path for path in forge.asked)


def test_the_action_says_why_it_cannot_check(action, forge):
    assert "/sandtable-9.9.9-linux-x86_64.tar.gz answers 404" in action(3, version="v9.9.9")[0]
    log, summary = action(2, study="--$(absent).toml")
    assert re.search(r"^::error::.*--\$\(absent\)\.toml", log, re.M) and "could not" in summary
    assert "absent" in action(2, baseline="absent.toml")[0]
    forge.damage = b"\0"
    assert "checksum" in action(3)[0]


def test_gitlab_fetches_a_release_or_takes_a_package(job, rules, forge):
    releases = f"{forge.address}/them/sandtable/releases/download"
    assert 'failures="0"' in job(releases=releases).read_text()
    rules.weaken_minotaurs()
    assert "<failure" in job(1, package=package("*-x86_64.tar.gz")).read_text()
    forge.damage = b"\0"
    job(3, releases=releases)
