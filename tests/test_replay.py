"""Seeded histories of tables: how they are split into files changes nothing, and what ddlport
makes of them is what the engines hold after running them."""

import json
import shutil

import pytest

from support.cli import ddlport
from support.histories import History

SEEDS = range(40)
POSTGRES_COLUMNS = """
SELECT relname, attname, format_type(atttypid, atttypmod), attnotnull,
       col_description(attrelid, attnum)
FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid
WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace AND attnum > 0 AND NOT attisdropped
ORDER BY relname, attnum"""
POSTGRES_KEYS = """
SELECT conrelid::regclass::text, pg_get_constraintdef(oid) FROM pg_constraint
WHERE connamespace = 'public'::regnamespace ORDER BY 1, 2"""


def save(folder, scripts):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for number, script in enumerate(scripts):
        (folder / f"V{number}.sql").write_text(script)
    return folder


def final_columns(history, scripts, folder):
    """Each table's columns in the end, as a LIKE in a last file sees them."""
    form = "(LIKE {} INCLUDING ALL)" if history.dialect == "dws" else "LIKE {}"
    probes = [f"CREATE TABLE last_{name} {form.format(name)};\n" for name in history.tables]
    save(folder, [*scripts, "".join(probes)])
    run = ddlport(f"convert {folder} -f {history.dialect} -t json -q")
    assert run.status == 0, run.err
    tables = [json.loads(line) for line in run.out.splitlines() if line]
    return {t["name"][5:]: t["columns"] for t in tables if t["name"].startswith("last_")}


@pytest.mark.parametrize("dialect", ["hive", "spark", "dws"])
def test_splitting_a_script_changes_no_table(dialect, tmp_path):
    for seed in SEEDS:
        history = History(dialect, seed)
        whole = final_columns(history, ["".join(history.statements)], tmp_path / "ddl")
        assert final_columns(history, history.split(), tmp_path / "ddl") == whole, seed
        names = {name: [column["name"] for column in found] for name, found in whole.items()}
        assert names == {name: [t.key, *t.others] for name, t in history.tables.items()}, seed


@pytest.mark.parametrize(("source", "target"), [("hive", "dws"), ("spark", "dws"), ("dws", "hive")])
def test_splitting_a_script_changes_no_kit(source, target, tmp_path):
    def scripts_of_kit(scripts):
        kit = tmp_path / "kit"
        run = ddlport(f"migrate {save(tmp_path / 'ddl', scripts)} -f {source} -t {target} -o {kit}")
        assert run.status == 0, run.err
        return {file.name: file.read_text() for file in kit.glob("*.sql")}

    for seed in SEEDS:
        history = History(source, seed)
        whole = scripts_of_kit(["".join(history.statements)])
        assert scripts_of_kit(history.split()) == whole, seed
        made = "".join(text for name, text in whole.items() if "tables" in name)
        for table in history.tables.values():
            assert all(f"  {column} " in made for column in [table.key, *table.others]), seed


@pytest.mark.engines
@pytest.mark.parametrize("is_split", [False, True])
def test_postgresql_holds_the_same_tables_after_the_output(is_split, dws, tmp_path):
    def tables_after(script):
        dws.psql("DROP SCHEMA public CASCADE; CREATE SCHEMA public;")
        dws.run(script)
        return dws.rows(POSTGRES_COLUMNS), dws.rows(POSTGRES_KEYS)

    compared = 0
    for seed in SEEDS:
        history = History("dws", seed, 14, only_adds=is_split)
        scripts = history.split() if is_split else ["".join(history.statements)]
        run = ddlport(f"convert {save(tmp_path / 'ddl', scripts)} -f dws -t dws --diagnostics json")
        assert run.status == 0, run.err
        # What is not carried over must say so.
        if {"alter-skipped", "drop-skipped", "clause-dropped"} & set(run.names):
            continue
        assert tables_after(run.out) == tables_after("".join(history.statements)), seed
        compared += 1
    assert compared >= len(SEEDS) // 2


@pytest.mark.engines
@pytest.mark.parametrize(("dialect", "engine"), [("spark", "spark3"), ("hive", "hive3")])
def test_the_catalog_is_what_the_lake_engine_holds(dialect, engine, lake, tmp_path):
    for seed in SEEDS[:4]:
        history = History(dialect, seed)
        lake.reset()
        lake.run(engine, "".join(history.statements))
        ours = final_columns(history, history.split(), tmp_path / "ddl")
        assert {
            row[-1 if dialect == "hive" else 1] for row in lake.rows(engine, "SHOW TABLES")
        } == set(ours)
        for name, columns in ours.items():
            described = [
                (row[0].strip(), (row[2] or "").strip())
                for row in lake.rows(engine, f"DESCRIBE {name}")
            ]
            assert described == [(c["name"], c.get("comment", "")) for c in columns], seed
