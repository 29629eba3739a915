"""Runs tests/cases/*.toml; support/cases.py has their format."""

import re
import shlex

import pytest

from support import cases
from support.cli import ddlport

CASES = list(cases.load())


def each(selected):
    return pytest.mark.parametrize("case", selected, ids=[case["name"] for case in selected])


@each(CASES)
def test_case(case, tmp_path):
    run = cases.run(case, tmp_path)
    text = cases.normalise(run.out)
    said = {
        key
        for d in run.diagnostics
        for key in (d["severity"], f"{d['severity']}:{d['line']}", d["name"])
    }
    assert run.status == case.get("exit", 0), run.err
    for pattern in case.get("has", []):
        assert re.search(pattern, text), run.out
    for pattern in case.get("lacks", []):
        assert not re.search(pattern, text), run.out
    for kept in case.get("keeps", []):
        assert kept in run.out
    for hidden in case.get("hides", []):
        assert hidden not in run.out + run.err
    assert set(case.get("says", [])) <= said, run.err
    if case.get("quiet"):
        assert not said & {"warning", "error"}, run.err


@each([case for case in CASES if cases.dialect(case, "-t") not in ("", "json")])
def test_the_target_would_accept_the_output(case, tmp_path):
    flags = re.findall(r"--(?:dws|hive|spark)-\w+ \S+", shlex.join(shlex.split(case["args"])))
    command = f"check -f {cases.dialect(case, '-t')} {' '.join(flags)} -q"
    checked = ddlport(command, cases.run(case, tmp_path).out)
    assert checked.status == 0, checked.err


@pytest.mark.engines
@each([case for case in CASES if case.get("runs") or case.get("query")])
def test_on_the_engines(case, tmp_path, lake, dws):
    output = cases.run(case, tmp_path).out
    target = cases.dialect(case, "-t")
    files = {name: text.encode() for name, text in case.get("files", {}).items()}
    if target == "dws":
        dws.run(output)
        assert dws.rows("SELECT 1 FROM pg_stat_user_tables")
    elif "query" in case:
        lake.reset(files)
        expected = lake.rows(cases.dialect(case, "-f"), f"{case['sql']};\n{case['query']}")
        lake.reset(files)
        assert expected
        assert lake.rows(target, f"{output};\n{case['query']}") == expected
    else:
        assert lake.run(target, output)
