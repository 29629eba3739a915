"""The case files of tests/cases.

A [[case]] feeds `sql` to `ddlport convert ARGS` on stdin. Its keys:
  name, args, sql     required
  command             in place of convert
  config              the ddlport.toml to use
  exit                expected status (default 0)
  has, lacks          regular expressions, matched against the output once it is in lower case,
                      without `--` lines and identifier quotes, and without blanks around (),=<>
  keeps               text that the output holds exactly as written
  hides               text that neither the output nor the diagnostics hold
  says                "NAME" or "NAME:LINE" of diagnostics that the run gives. It names every error.
                      "SEVERITY" and "SEVERITY:LINE" may be added, and go by the named ones only
  silent              the same forms, for what no diagnostic matches
  quiet               true: no warning and no error
  encoding, newline   how the input is saved (default UTF-8 and LF)
  runs                true: PostgreSQL executes the output, if it is for DWS. Every version of
                      Hive or Spark executes every output for it, converted for that version
  given               what such an output needs to have run before it
  cannot_run          why it cannot run here; or a table of engines, such as hive4, and reasons
  files, query        the source and the output, each on its own engine over these files,
                      return the same rows for the query
A [[types]] block is one case per row: `sql` with the key for {}, and the value as column c's type.
"""

import re
import shlex
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from support.cli import ROOT, Run, ddlport

Case = dict[str, Any]
KEYS = """name args sql command config exit has lacks keeps hides says silent quiet encoding newline
    runs given cannot_run files query rows"""
SEVERITIES = {"note", "warning", "error"}


def require_known_keys(entry: Case, known: str, where: str) -> None:
    """A misspelt key would assert nothing."""
    if unknown := set(entry) - set(known.split()):
        raise ValueError(f"{where}: unknown keys {sorted(unknown)}")


def names_in(expectations: list[str]) -> set[str]:
    """The diagnostics that a `says` or a `silent` names."""
    return {each.partition(":")[0] for each in expectations} - SEVERITIES


def require_named_cause(entry: Case, where: str) -> None:
    """A severity or an exit status alone would be met by a diagnostic with any other cause."""
    says = entry.get("says", [])
    expects_diagnostic = bool(says) or entry.get("exit") == 1
    if expects_diagnostic and not names_in(says):
        raise ValueError(f"{where}: `says` must name the diagnostic that is expected")


def load() -> Iterator[Case]:
    for path in sorted((ROOT / "tests" / "cases").glob("*.toml")):
        content = tomllib.loads(path.read_text(encoding="utf-8"))
        require_known_keys(content, "case types", path.name)
        for entry in [*content.get("case", []), *content.get("types", [])]:
            where = f"{path.name}, {entry.get('name')}"
            require_known_keys(entry, KEYS, where)
            require_named_cause(entry, where)
        yield from content.get("case", [])
        for block in content.get("types", []):
            for source, target in block["rows"].items():
                yield {
                    **block,
                    "name": f"{block['name']}: {source}",
                    "sql": block["sql"].replace("{}", source),
                    "has": [rf"\(c (?:{target})[,)]"],
                }


def normalise(sql: str) -> str:
    text = re.sub(r"(?m)^\s*--.*$", "", sql).lower()
    text = re.sub(r"\s+", " ", re.sub(r'[`"]', "", text))
    return re.sub(r" ?([(),=<>]) ?", r"\1", text)


def dialect(case: Case, flag: str) -> str:
    words = shlex.split(case["args"])
    return words[words.index(flag) + 1] if flag in words else ""


def for_engine(case: Case, version_flag: str) -> Case:
    """The case with this flag, such as `--hive-version 3`, in place of its own."""
    others = re.sub(rf"{version_flag.split()[0]} \S+", "", case["args"])
    return {**case, "args": f"{others} {version_flag}"}


def why_it_cannot_run(case: Case, engine: str) -> str:
    reasons = case.get("cannot_run", "")
    return str(reasons.get(engine, "") if isinstance(reasons, dict) else reasons)


def run(case: Case, folder: Path, diagnostics: str = "json") -> Run:
    (folder / "ddlport.toml").write_text(case.get("config", ""))
    source = case["sql"].replace("\n", case.get("newline", "\n"))
    command = f"{case.get('command', 'convert')} {case['args']} --diagnostics {diagnostics}"
    return ddlport(command, source.encode(case.get("encoding", "utf-8")), folder)
