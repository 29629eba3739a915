"""`check` refuses what the engine refuses, and nothing else."""

import re

import pytest

from support.cli import ddlport
from support.engines import ENGINES, VERSION_FLAGS, dialect_of
from support.mutants import mutants

pytestmark = pytest.mark.engines

SEED = 1
COUNT = 600
# `check` does not work out an expression's type or value, and knows no collations.
NOT_CHECKED = re.compile(
    r"INVALID_DEFAULT_VALUE\.DATA_TYPE|Invalid CHECK constraint expression|CAST_INVALID_INPUT"
    r"|COLLATION_INVALID_NAME"
)


def refusals(engine: str, statements: list[str]) -> dict[str, str]:
    """The first error of each statement that `check` refuses."""
    command = f"check -f {dialect_of(engine)} {VERSION_FLAGS[engine]} --diagnostics json"
    run = ddlport(command, "".join(f"{statement};\n" for statement in statements))
    errors = [d for d in reversed(run.diagnostics) if d["severity"] == "error"]
    return {statements[d["line"] - 1]: d["message"] for d in errors}


@pytest.mark.parametrize("engine", ENGINES)
def test_check_agrees_with_the_engine_on_mutated_ddl(engine, lake):
    statements = mutants(dialect_of(engine), SEED, COUNT)
    ours = refusals(engine, statements)
    disagreements = []
    accepted = 0
    for statement in statements:
        error = lake.jvm(engine).ask(sql=statement, makeDatabases=False).get("error")
        accepted += error is None
        if error is None and statement in ours:
            disagreements.append(f"{statement}\n  only we refuse it: {ours[statement]}")
        if error is not None and statement not in ours and not NOT_CHECKED.search(error):
            disagreements.append(f"{statement}\n  only {engine} refuses it: {error[:200]}")
    assert not disagreements, "\n".join(disagreements)
    assert 15 < accepted < COUNT / 2


# As tests/unit/expression_test.cpp groups them. The other grouping has another value, or none.
GROUPINGS = {
    "hive": ["2 * {3 ^ 1}", "1 || {2 + 3}", "4 | {6 & 3}", "true = {1 < 2}"],
    "spark": ["{2 * 3} ^ 1", "{1 || 2} + 3", "4 | {6 ^ {3 & 1}}", "{1 = 2} IS NULL"],
}


@pytest.mark.parametrize("engine", ENGINES)
def test_the_engine_ranks_operators_as_the_grammar_does(engine, lake):
    by_version = {
        "hive3": ["'a' || {NULL IS NULL}"],
        "hive4": ["{'a' || NULL} IS NULL"],
    }.get(engine, [])

    def values(opening: str, closing: str) -> list[list[str | None]]:
        items = ", ".join([*GROUPINGS[dialect_of(engine)], *by_version])
        return lake.rows(engine, "SELECT " + items.replace("{", opening).replace("}", closing))

    assert values("", "") == values("(", ")") != []
