"""Real rows make the trip: Hive and Spark run their steps, and PostgreSQL stands in for DWS."""

import json
import re
from decimal import Decimal

import pytest
from pyarrow import orc

from support.cli import ddlport

WIDE = "9" * 28 + "." + "1" * 10
COLUMNS = """id INT, t TINYINT, b BIGINT, f FLOAT, d DOUBLE, small DECIMAL(9,8), wide DECIMAL(38,10),
  whole DECIMAL(38,0), ok BOOLEAN, c CHAR(4), v VARCHAR(4), s STRING, `user` STRING, born DATE, seen TIMESTAMP"""
ROWS = [
    f"1, -128, 9223372036854775807L, 1.5, 1e300, 0.00000001BD, {WIDE}BD, {'9' * 38}BD, true, '一二',"
    " '一二三四', 'it\\'s, \"x\"', 'abcd', DATE '2024-02-29', TIMESTAMP '2024-03-10 02:30:00.123456'",
    f"2, 127, 9223372036854775807L, -0.1, 0.3, 0BD, -{WIDE}BD, 1BD, false, '', '😀😀😀😀', '', 'b ',"
    " DATE '1900-01-01', TIMESTAMP '2024-11-03 01:30:00'",
    "3" + ", NULL" * 14,
]
NESTED = (
    "CREATE TABLE shop.nested (id INT, tags ARRAY<STRING>, m MAP<STRING,DECIMAL(38,10)>,"
    " st STRUCT<a:INT,seen:TIMESTAMP>, raw BINARY)"
)
NESTED_ROW = (
    f"INSERT INTO shop.nested SELECT 1, array('a\"b', '名'), map('k', {WIDE}BD), named_struct('a',"
    " CAST(NULL AS INT), 'seen', TIMESTAMP '2024-03-10 02:30:00.123456'), unhex('00FF');"
)


def make_kit(args, sql, folder, config=""):
    (folder / "ddlport.toml").write_text(config)
    run = ddlport(f"migrate {args} --hive-version 2 -o kit -q", sql, folder)
    assert run.status == 0, run.err
    return {path.name[3:-4]: path.read_text() for path in sorted(folder.glob("kit/*.sql"))}


def run_steps(kit, lake, dws, times=1):
    dws.tree = lake.tree
    for name, sql in kit.items():
        engine, step = name.split("-")
        for _ in range(times if step not in ("check", "cleanup") else 0):
            dws.run(sql) if engine == "dws" else lake.run(engine, sql, make_databases=False)


def check_lines(kit, lake, dws):
    engine = "hive" if "hive-check" in kit else "spark"
    in_lake = [row[0] for row in lake.rows(engine, kit[f"{engine}-check"]) if len(row) == 1]
    return in_lake, dws.run(kit["dws-check"]).splitlines()


def assert_damage_shows(kit, lake, dws, damages):
    expected, _ = check_lines(kit, lake, dws)
    for damage in damages:
        damaged = dws.run(f"BEGIN; {damage};\n{kit['dws-check']}\nROLLBACK;").splitlines()
        assert len(damaged) == len(expected) and damaged != expected, damage


def fill(table, partition=""):
    selects = []
    types = re.findall(r"\S+ ([A-Z]+(?:\([\d,]+\))?)", COLUMNS)
    for row in ROWS:
        values = re.split(r", (?!\")", row)
        casts = [
            f"CAST({v} AS {t}) c{i}" for i, (v, t) in enumerate(zip(values, types, strict=True))
        ]
        selects.append("SELECT " + ", ".join(casts))
    return f"INSERT INTO {table} {partition} {' UNION ALL '.join(selects)};"


@pytest.mark.engines
@pytest.mark.parametrize("engine", ["hive", "spark"])
def test_from_the_lake_to_dws(engine, lake, dws, tmp_path):
    stored = "STORED AS" if engine == "hive" else "USING"
    ddl = f"""CREATE DATABASE shop;
        CREATE TABLE shop.staged ({COLUMNS}) {stored} ORC;
        CREATE TABLE shop.placed ({COLUMNS}) {"" if engine == "hive" else "USING PARQUET"}
          PARTITIONED BY (dt STRING) {"STORED AS ORC" if engine == "hive" else ""};
        {NESTED} {"STORED AS SEQUENCEFILE" if engine == "hive" else "USING PARQUET"};"""
    lake.run(engine, ddl + fill("shop.staged") + NESTED_ROW)
    lake.run(engine, fill("shop.placed", "PARTITION (dt='a b')"))
    kit = make_kit(f"-f {engine} -t dws", ddl, tmp_path, '[tables."shop.staged"]\nstage = true')
    assert "placed_stage" not in "".join(kit.values())
    run_steps(kit, lake, dws, times=2)

    files = (lake.tree / "ddlport/stage/shop/staged").glob("[!._]*")
    staged = sorted(list(r.values()) for f in files for r in orc.read_table(f).to_pylist())
    assert staged[0][1:3] == [-128, 2**63 - 1]
    assert staged[0][6:8] == [Decimal(WIDE), Decimal("9" * 38)]
    assert [row[10:12] for row in staged] == [
        ["一二三四", 'it\'s, "x"'],
        ["😀" * 4, ""],
        [None] * 2,
    ]
    assert str(staged[0][14]) == "2024-03-10 02:30:00.123456"
    for table in ("staged", "placed"):
        query = f"SELECT t, wide::text, v, seen::timestamp::text FROM shop.{table} ORDER BY id"
        assert dws.rows(query) == [
            [-128, WIDE, "一二三四", "2024-03-10 02:30:00.123456"],
            [127, "-" + WIDE, "😀" * 4, "2024-11-03 01:30:00"],
            [None] * 4,
        ]
    [[tags, amount, record, raw]] = dws.rows("SELECT tags, m->>'k', st, raw FROM shop.nested")
    assert (tags, amount, raw) == (['a"b', "名"], WIDE, "\\x00ff")
    assert record["a"] is None and record["seen"].startswith("2024-03-10 02:30:00.123456")

    in_lake, in_dws = check_lines(kit, lake, dws)
    assert in_lake == in_dws == sorted(in_dws)
    assert "shop.staged|0000 rows|3" in in_dws
    damages = [
        "UPDATE shop.staged SET wide = wide - 0.0000000001 WHERE id = 1",
        "UPDATE shop.staged SET seen = seen + interval '1 microsecond' WHERE id = 1",
        "UPDATE shop.placed SET v = '一二三' WHERE id = 1",
        "DELETE FROM shop.placed WHERE id = 3",
        'UPDATE shop.staged SET s = "user", "user" = s',
    ]
    assert_damage_shows(kit, lake, dws, damages)

    for name, sql in kit.items():
        if name.endswith("cleanup"):
            dws.run(sql) if name.startswith("dws") else lake.run(name.split("-")[0], sql)
    assert check_lines(kit, lake, dws) == (in_lake, in_dws)
    assert len(lake.rows(engine, "SHOW TABLES IN shop")) == 3
    assert len(dws.rows("SELECT relname FROM pg_stat_user_tables")) == 4


@pytest.mark.engines
def test_both_instants_of_a_repeated_hour_survive(lake, dws, tmp_path):
    ddl = "CREATE TABLE visit (id INT, seen TIMESTAMP) USING parquet;"
    lake.run(
        "spark",
        ddl + "INSERT INTO visit VALUES (1, TIMESTAMP '2024-11-03 05:30:00Z'),"
        " (2, TIMESTAMP '2024-11-03 06:30:00Z'), (3, NULL)",
    )
    config = '[tables.visit]\nwhere = "id < 3"'
    kit = make_kit("-f spark -t dws --time-zone America/New_York", ddl, tmp_path, config)
    run_steps(kit, lake, dws)
    utc = dws.rows("SELECT (seen AT TIME ZONE 'UTC')::text FROM visit ORDER BY id")
    assert utc == [["2024-11-03 05:30:00"], ["2024-11-03 06:30:00"]]
    in_lake, in_dws = check_lines(kit, lake, dws)
    assert in_lake == in_dws and "visit|0000 rows|2" in in_dws


@pytest.mark.engines
def test_text_in_place_with_an_old_dws(lake, dws, tmp_path):
    ddl = """CREATE EXTERNAL TABLE log.hit (id INT, url STRING) ROW FORMAT DELIMITED
        FIELDS TERMINATED BY '\\t' LOCATION '/raw/hit';
        CREATE TABLE log.blob (b BINARY) STORED AS ORC;"""
    lake.reset({"raw/hit/part": b"1\ta\\b\n2\t\\N\n3\t\n"})
    lake.run("hive", ddl + "INSERT INTO log.blob SELECT unhex('00FF')")
    kit = make_kit("-f hive -t dws --dws-version 8.2.1 --dws-mode td", ddl, tmp_path)
    run_steps(kit, lake, dws, times=2)
    assert dws.rows("SELECT url FROM log.hit ORDER BY id") == [["a\\b"], [None], [""]]
    assert dws.rows("SELECT b FROM log.blob") == [["\\x00ff"]]
    in_lake, in_dws = check_lines(kit, lake, dws)
    assert in_lake == in_dws


@pytest.mark.engines
@pytest.mark.parametrize("engine", ["hive", "spark"])
def test_from_dws_to_the_lake(engine, lake, dws, tmp_path):
    ddl = """CREATE SCHEMA shop;
        CREATE TABLE shop.item (id INTEGER, big BIGINT, f REAL, wide NUMERIC(38,10), any_size NUMERIC,
          price MONEY, ok BOOLEAN, c CHAR(8), v VARCHAR(12), "Unit Note" TEXT, born DATE, opens TIME,
          seen TIMESTAMPTZ, span INTERVAL, key UUID, list INT[], raw BYTEA);
        CREATE TABLE shop.sale (dt VARCHAR(10), n INTEGER);"""
    dws.psql(f"""{ddl}
        INSERT INTO shop.item VALUES (1, -9223372036854775808, 0.1, {WIDE}, 1e-45, 92233720368547758.07,
          true, 'ab', '一二三四', '', '2024-02-29', '23:59:59.5', '2024-03-10 07:30:00.123456Z', '1 day',
          'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '{{1,2}}', '\\x00ff');
        INSERT INTO shop.item (id, v, "Unit Note") VALUES (2, 'x', 'longer');
        INSERT INTO shop.sale VALUES ('2024-01-01', 1), ('2024-01-02', 2);""")
    config = '[tables."shop.sale"]\npartition-by = ["dt"]'
    kit = make_kit(f"-f dws -t {engine} --run-id jan", ddl, tmp_path, config)
    run_steps(kit, lake, dws, times=2)
    query = "SELECT wide, any_size, price, v, seen, hex(raw) FROM shop.item WHERE id = 1"
    tiny = "0." + "0" * 44 + "1"
    assert lake.rows(engine, query) == [
        [WIDE, tiny, "92233720368547758.07", "一二三四", "2024-03-10 07:30:00.123456", "00FF"]
    ]
    in_lake, in_dws = check_lines(kit, lake, dws)
    assert in_lake == in_dws
    assert {"shop.item|0000 rows|2", "shop.sale|0000 rows|2"} <= set(in_lake)
    damages = [
        "UPDATE shop.item SET price = price - '0.01'",
        "DELETE FROM shop.sale WHERE n = 2",
        'UPDATE shop.item SET v = "Unit Note", "Unit Note" = v',
    ]
    assert_damage_shows(kit, lake, dws, damages)

    dws.psql("INSERT INTO shop.item (id) VALUES (3)")
    later = make_kit(f"-f dws -t {engine} --run-id feb --exclude shop.sale", ddl, tmp_path)
    run_steps(later, lake, dws)
    assert lake.rows(engine, "SELECT count(*) FROM shop.item") == [["3"]]


def test_a_table_with_an_error_is_in_no_step(tmp_path):
    sql = """CREATE TABLE good (id INT); CREATE TABLE ${db}.vague (id INT);
        CREATE TABLE sale (id INT); CREATE TABLE sale_ext (id INT);
        CREATE TABLE twice (old INT); CREATE TABLE twice (newer INT);"""
    run = ddlport("migrate -f hive -t dws -o kit --diagnostics json", sql, tmp_path)
    scripts = "".join(path.read_text() for path in tmp_path.glob("kit/*.sql"))
    assert run.status == 1
    assert {"undefined-variable", "name-clash", "defined-twice"} <= set(run.names)
    assert "good" in scripts and "newer" in scripts
    assert "vague" not in scripts and not re.search(r"\bold\b", scripts)
    assert "This kit is incomplete" in (tmp_path / "kit/README.md").read_text()
    assert ddlport("check -f dws -q", scripts.replace("'<", "'")).status == 0


def test_the_readme_names_each_script_and_folder(tmp_path):
    sql = "CREATE EXTERNAL TABLE t (id INT) STORED AS ORC LOCATION 'hdfs://nn/data/t';"
    make_kit("-f hive -t dws --map-location hdfs://nn/data=obs://lake", sql, tmp_path)
    readme = (tmp_path / "kit/README.md").read_text()
    assert "| `hdfs://nn/data/t` | `obs://lake/t` |" in readme
    for script in tmp_path.glob("kit/*.sql"):
        assert f"-f {script.name}" in readme


def test_a_new_kit_leaves_no_script_of_the_old_one(tmp_path):
    assert "hive-stage" in make_kit(
        "-f hive -t dws", "CREATE TABLE t (id INT) STORED AS AVRO", tmp_path
    )
    (tmp_path / "kit/99-dws-mine.sql").write_text("SELECT 1;")
    kit = make_kit("-f hive -t dws", "CREATE TABLE t (id INT) STORED AS ORC", tmp_path)
    assert "hive-stage" not in kit and "dws-mine" in kit
    assert len(list(tmp_path.glob("kit/*.sql"))) == len(kit)


def test_no_stage_lies_in_another_tables_folder(tmp_path):
    sql = """CREATE TABLE a (id INT) STORED AS AVRO;
        CREATE EXTERNAL TABLE b (id INT) STORED AS ORC LOCATION '/ddlport/stage';"""
    run = ddlport("migrate -f hive -t dws -o kit --diagnostics json --report r.json", sql, tmp_path)
    assert "folder-overlap" in run.names
    tables = json.loads((tmp_path / "r.json").read_text())["tables"]
    assert [table["status"] for table in tables] == ["failed", "converted"]


@pytest.mark.parametrize("pair", ["-f sas -t dws", "-f hive -t sas", "-f hive -t spark"])
def test_other_directions_are_usage_errors(pair, tmp_path):
    assert ddlport(f"migrate {pair} -o kit", "", tmp_path).status == 2
    assert not (tmp_path / "kit").exists()
