"""Each file in tests/golden holds the arguments, the input and all that the user sees.

`UPDATE_GOLDEN=1 make quick` rewrites the last three parts. Read the diff before you accept it.
"""

import os

import pytest

from support.cli import ROOT, ddlport


@pytest.mark.parametrize(
    "path", sorted((ROOT / "tests/golden").glob("*.sql")), ids=lambda p: p.stem
)
def test_golden(path):
    given = path.read_text().split("-- == stdout\n")[0]
    args, sql = given.removeprefix("-- args: ").split("\n", 1)
    run = ddlport(args, sql)
    seen = f"{given}-- == stdout\n{run.out}-- == stderr\n{run.err}-- == exit {run.status}\n"
    if os.environ.get("UPDATE_GOLDEN"):
        path.write_text(seen)
    assert seen == path.read_text()
