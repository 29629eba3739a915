"""Runs tests/cases/*.toml; support/cases.py has their format."""

import re
import shlex

import pytest

from support import cases
from support.cli import ddlport
from support.engines import ENGINES, VERSION_FLAGS, dialect_of

CASES = list(cases.load())


def each(selected):
    return pytest.mark.parametrize("case", selected, ids=[case["name"] for case in selected])


def forms_of(diagnostics):
    """Every entry of a `says` or a `silent` that these match."""
    words = [(d[key], d["line"]) for d in diagnostics for key in ("name", "severity")]
    return {form for word, line in words for form in (word, f"{word}:{line}")}


@each(CASES)
def test_case(case, tmp_path):
    run = cases.run(case, tmp_path)
    text = cases.normalise(run.out)
    assert run.status == case.get("exit", 0), run.err
    said = forms_of(run.diagnostics)
    named = cases.names_in(case.get("says", []))
    for pattern in case.get("has", []):
        assert re.search(pattern, text), run.out
    for pattern in case.get("lacks", []):
        assert not re.search(pattern, text), run.out
    for kept in case.get("keeps", []):
        assert kept in run.out
    for hidden in case.get("hides", []):
        assert hidden not in run.out + run.err
    said_by_named = forms_of([d for d in run.diagnostics if d["name"] in named])
    assert set(case.get("says", [])) <= said_by_named, run.err
    assert {d["name"] for d in run.diagnostics if d["severity"] == "error"} <= named, run.err
    assert not set(case.get("silent", [])) & said, run.err
    assert not re.search(r"(`[^`]+`) becomes \1", run.err)
    if case.get("quiet"):
        assert not said & {"warning", "error"}, run.err


@pytest.mark.parametrize("entry", [{"says": ["warning"]}, {"says": ["error:2"]}, {"exit": 1}])
def test_a_case_that_names_no_cause_is_refused(entry):
    with pytest.raises(ValueError, match="must name the diagnostic"):
        cases.require_named_cause(entry, "a case")


def test_no_case_is_silent_about_a_diagnostic_that_does_not_exist():
    known = set(re.findall(r"(?m)^[A-Z]\d+ +\w+ +(\S+)", ddlport("explain").out))
    for case in CASES:
        assert cases.names_in(case.get("silent", [])) <= known, case["name"]


@each([case for case in CASES if cases.dialect(case, "-t") not in ("", "json")])
def test_the_target_would_accept_the_output(case, tmp_path):
    flags = re.findall(r"--(?:dws|hive|spark)-\w+ \S+", shlex.join(shlex.split(case["args"])))
    command = f"check -f {cases.dialect(case, '-t')} {' '.join(flags)} -q"
    checked = ddlport(command, cases.run(case, tmp_path).out)
    assert checked.status == 0, checked.err


@pytest.mark.engines
@each([case for case in CASES if case.get("runs") and cases.dialect(case, "-t") == "dws"])
def test_postgresql_runs_the_output(case, tmp_path, dws):
    dws.run(cases.run(case, tmp_path).out)
    assert dws.rows("SELECT 1 FROM pg_stat_user_tables")


def on_each_engine(selected):
    pairs = [
        pytest.param(engine, case, id=f"{engine}: {case['name']}")
        for engine in ENGINES
        for case in selected
        if cases.dialect(case, "-t") == dialect_of(engine)
    ]
    return pytest.mark.parametrize(("engine", "case"), pairs)


@pytest.mark.engines
@on_each_engine([case for case in CASES if case.get("command", "convert") == "convert"])
def test_the_target_runs_the_output(engine, case, tmp_path, lake):
    if why := cases.why_it_cannot_run(case, engine):
        pytest.skip(why)
    run = cases.run(cases.for_engine(case, VERSION_FLAGS[engine]), tmp_path)
    if re.search(r"(?im)^USING iceberg", run.out):
        engine += "+iceberg"
    lake.run(engine, case.get("given", ""))
    # A user's tools fill in the variables that ddlport leaves.
    results = lake.run(engine, re.sub(r"\$\{[\w:.-]+\}", "v1", run.out))
    assert results or not case.get("runs")


@pytest.mark.engines
@on_each_engine([case for case in CASES if "query" in case])
def test_the_target_returns_the_rows_of_the_source(engine, case, tmp_path, lake):
    files = {name: text.encode() for name, text in case.get("files", {}).items()}
    source = next(each for each in ENGINES if dialect_of(each) == cases.dialect(case, "-f"))
    lake.reset(files)
    expected = lake.rows(source, f"{case['sql']};\n{case['query']}")
    lake.reset(files)
    output = cases.run(cases.for_engine(case, VERSION_FLAGS[engine]), tmp_path).out
    assert expected
    assert lake.rows(engine, f"{output};\n{case['query']}") == expected
