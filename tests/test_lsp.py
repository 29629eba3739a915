"""The language server, driven by Neovim's own client."""

import json
import re
import subprocess

import pytest

from support.cli import BINARY, ROOT


@pytest.mark.engines
def test_with_neovim(tmp_path):
    (tmp_path / "ddlport.toml").write_text('from = "hive"\nto = "dws"\n')
    (tmp_path / "t.sql").write_text(
        "CREATE TABLE t (a INT COMMENT '😀', n TINYINT) STORD AS ORC;\nCREATE TABLE half (x"
    )
    # The set-up is the one that the manual shows.
    setup = re.search(r"```lua\n(.*?)```", (ROOT / "docs/editors.md").read_text(), re.DOTALL)[1]
    (tmp_path / "init.lua").write_text(setup)
    script = ROOT / "tests/support/neovim.lua"
    command = f"PATH={BINARY.parent}:$PATH HOME=$PWD nvim --headless -u init.lua -l {script}"
    done = subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True, timeout=60)
    assert done.returncode == 0, done.stderr.decode()
    seen = json.loads((tmp_path / "seen.json").read_text())
    assert seen["broken"] == [["R001", "STORD"], ["R001", "x"]]
    assert seen["fixed"] == [["T001", "TINYINT"]]
    assert "SMALLINT" in seen["hover"] and "0 to 255" in seen["hover"]
    assert seen["symbols"] == ["t", "a", "n"]
    assert seen["table"].startswith("CREATE TABLE t (\n  a INTEGER,\n  n SMALLINT\n)")
    assert seen["table"].endswith("COMMENT ON COLUMN t.a IS '😀';")
    assert seen["file"].strip() == seen["table"]
