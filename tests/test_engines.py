"""The output runs, and text tables return the same rows, on the real engines."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from support.cli import BINARY, convert, ddlport
from support.engines import split_statements

pytestmark = pytest.mark.engines

DELIMITED = "ROW FORMAT DELIMITED FIELDS TERMINATED BY"
OPEN_CSV = "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde'"
LAZY = "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe' WITH SERDEPROPERTIES"
HEADER = "TBLPROPERTIES ('skip.header.line.count'='1')"
TEXT_TABLES = [
    ("hive", f"{DELIMITED} '\\t'", "", b"1\ta b\n2\t\\N\n3\t\n4\n"),
    ("hive", f"{DELIMITED} '9'", "", b"1\ta\n"),
    ("hive", f"{DELIMITED} '\\073' NULL DEFINED AS ''", "", b"1;\n2;\\N\n"),
    ("hive", f"{DELIMITED} '||'", "", b"1|a\n2||b\n"),
    ("hive", f"{DELIMITED} '-2'", "", b"1\xfea\n"),
    ("hive", f"{DELIMITED} '49'", "", b"21a\n"),
    ("hive", f"{DELIMITED} ',' ESCAPED BY '\\\\'", "", b"1,a\\,b\n"),
    ("hive", f"{DELIMITED} ','", "TBLPROPERTIES ('field.delim'='|')", b"1|a,b\n"),
    ("hive", f"{DELIMITED} '\\t'", HEADER, b'id\ts\n1\t"a"\n2\t\\N\n3\t b \n'),
    ("hive", f"{LAZY} ('serialization.encoding'='GBK')", "", "1\x01编号\n".encode("gbk")),
    ("hive", f"{OPEN_CSV} WITH SERDEPROPERTIES ('separatorChar'=';')", "", b'1;"a;b"\n2;\n'),
    ("hive", OPEN_CSV, HEADER, b'id,s\n1,"a,""b"""\n'),
    ("spark", "USING csv OPTIONS (sep '|', quote '', header true)", "", b'id|s\n1|"a"\n2|\n'),
    ("spark", "USING csv OPTIONS (sep '\\\\t', escape '\"')", "", b'1\t"a\t""b"""\n'),
    ("spark", f"{DELIMITED} ',' NULL DEFINED AS 'x'", "", b"1,x\n2,\\N\n"),
    ("spark", "STORED AS TEXTFILE", HEADER, b"1\x01a\n2\x01b\n"),
]


@pytest.mark.parametrize(("source", "clauses", "properties", "content"), TEXT_TABLES)
@pytest.mark.parametrize("target", ["hive", "spark"])
def test_text_gives_the_same_rows(source, target, clauses, properties, content, lake):
    sql = f"CREATE EXTERNAL TABLE t (id INT, s STRING) {clauses} LOCATION '/t' {properties};"
    lake.reset({"t/part": content})
    expected = lake.rows(source, sql + "SELECT * FROM t; DROP TABLE t")
    output = convert(f"-f {source} -t {target} --hive-version 2", sql)
    assert expected
    assert lake.rows(target, output + "SELECT * FROM t") == expected


def test_nested_text_gives_the_same_rows(lake):
    sql = f"""CREATE EXTERNAL TABLE t (a ARRAY<INT>, m MAP<STRING,INT>) {DELIMITED} ','
        COLLECTION ITEMS TERMINATED BY '|' MAP KEYS TERMINATED BY ':' LOCATION '/t';"""
    lake.reset({"t/part": b"1|2,x:3|y:4\n"})
    output = convert("-f hive -t spark", sql)
    assert lake.rows("spark", output + "SELECT a[1], m['y'] FROM t") == [["2", "4"]]


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    subprocess.run([BINARY.parent / "tests/unit_tests", "[.sample]"], cwd=folder, check=True)
    return folder


@pytest.mark.parametrize("source", ["hive", "spark", "dws", "sas"])
@pytest.mark.parametrize("target", ["hive", "spark"])
def test_generated_tables_run_with_their_comments(source, target, samples, lake):
    output = ddlport(f"convert -f {source} -t {target} --hive-version 2 {samples}/{source}.sql").out
    models = [json.loads(line) for line in convert(f"-f {target} -t json", output).splitlines()]
    made = [result["table"] for result in lake.run(target, output)]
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


@pytest.mark.parametrize("version", [3, 4])
def test_newer_hive_passes_a_third_party_grammar(version, samples):
    sql = (samples / "dws.sql").read_text() + (
        "CREATE TABLE k (id INT PRIMARY KEY, a VARCHAR(5) DEFAULT 'x' UNIQUE, n BIGINT DEFAULT -1,"
        " at TIMESTAMP DEFAULT now(), d TIMESTAMP DEFAULT '2024-01-01', ok BOOL NOT NULL);"
    )
    statements = split_statements(convert(f"-f dws -t hive --hive-version {version}", sql))
    statements += split_statements(convert("-f spark -t hive", "CREATE TABLE s (a INT NOT NULL)"))
    script = Path(__file__).with_name("support") / "hive_grammar.mjs"
    modules = Path(os.environ["PEER_NODE_MODULES"]) / "node_modules"
    done = subprocess.run(
        ["node", script, modules], input=json.dumps(statements), capture_output=True, text=True
    )
    assert (done.stdout, done.returncode) == (f"{len(statements)} accepted\n", 0), done.stderr
