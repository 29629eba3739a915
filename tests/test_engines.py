"""Generated tables, and what is new in each version, run on the real engines."""

import json
import re
import subprocess

import pytest

from support.cli import BINARY, ROOT, convert, ddlport
from support.engines import ENGINES, VERSION_FLAGS, dialect_of

pytestmark = pytest.mark.engines


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    subprocess.run([BINARY.parent / "tests/unit_tests", "[.sample]"], cwd=folder, check=True)
    return folder


@pytest.mark.parametrize("source", ["hive", "spark", "dws", "sas"])
@pytest.mark.parametrize("engine", ENGINES)
def test_generated_tables_run_with_their_comments(source, engine, samples, lake):
    target = dialect_of(engine)
    flags = f"-f {source} -t {target} {VERSION_FLAGS[engine]}"
    output = ddlport(f"convert {flags} {samples}/{source}.sql").out
    models = [json.loads(line) for line in convert(f"-f {target} -t json", output).splitlines()]
    made = [result["table"] for result in lake.run(engine, output)]
    assert len(made) == len(models) >= 20
    for model, table in zip(models, made, strict=True):
        seen = [(c["name"], c["comment"]) for c in table["columns"] + table["partition_columns"]]
        assert seen == [(c["name"], c.get("comment")) for c in model["columns"]]


@pytest.mark.parametrize("source", ["hive", "spark", "sas"])
def test_generated_tables_run_on_postgresql(source, samples, dws):
    output = convert(f"-f {source} -t dws --as table {samples}/{source}.sql", "")
    dws.run("CREATE SCHEMA db; CREATE SCHEMA sales;\n" + output)
    models = [json.loads(line) for line in convert("-f dws -t json", output).splitlines()]
    seen = dws.rows(
        "SELECT attname, col_description(attrelid, attnum) FROM pg_attribute"
        " JOIN pg_stat_user_tables ON relid = attrelid WHERE attnum > 0 ORDER BY relid, attnum"
    )
    assert seen == [[c["name"], c.get("comment")] for model in models for c in model["columns"]]


DEFAULTS = {
    "BOOL DEFAULT 't'": "true",
    "SMALLINT DEFAULT -1": "-1",
    "BIGINT DEFAULT -9000000000": "-9000000000",
    "NUMERIC(5,2) DEFAULT 1.25": "1.25",
    "REAL DEFAULT 1.5": "1.5",
    "FLOAT8 DEFAULT -2.5": "-2.5",
    "VARCHAR(5) DEFAULT 'new'": "new",
    "TEXT DEFAULT 'it''s; \\'": "it's; \\",
    "DATE DEFAULT '2024-02-29'": "2024-02-29",
    "TIMESTAMP DEFAULT '2024-02-29 01:02:03.5'": "2024-02-29 01:02:03.5",
}
NEWLY_RESERVED = {"anti", "variant", "qualify", "prepare", "sync", "application"}
CLOCKS = ["DATE DEFAULT now()", "TIMESTAMP DEFAULT now()", "TIMESTAMP DEFAULT current_date"]


@pytest.mark.parametrize("engine", [engine for engine in ENGINES if engine != "hive2"])
def test_a_row_gets_its_defaults(engine, lake):
    columns = "".join(f", c{i} {column}" for i, column in enumerate([*DEFAULTS, *CLOCKS]))
    flags = f"-f dws -t {dialect_of(engine)} {VERSION_FLAGS[engine]} --dws-mode td"
    lake.run(engine, convert(flags, f"CREATE TABLE t (id INT{columns});"))
    [row] = lake.rows(engine, "INSERT INTO t (id) VALUES (1); SELECT * FROM t")
    assert row[1 : -len(CLOCKS)] == list(DEFAULTS.values())
    [[year]] = lake.rows(engine, "SELECT year(current_date)")
    assert all(cell.startswith(year) for cell in row[-len(CLOCKS) :])


@pytest.mark.parametrize("engine", ENGINES)
def test_every_word_of_the_grammars_is_a_usable_name(engine, lake):
    text = "".join(path.read_text() for path in (ROOT / "grammar").glob("*.g4"))
    words = sorted({word.lower() for word in re.findall(r"\b[A-Z]{2,}\b", text)} | NEWLY_RESERVED)
    sql = f"CREATE TABLE t ({', '.join(f'`{word}` ARRAY<INT>' for word in words)}) STORED AS ORC"
    [made] = lake.run(engine, convert(f"-f hive -t {dialect_of(engine)}", sql))
    assert [column["name"] for column in made["table"]["columns"]] == words
