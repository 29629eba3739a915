"""Seeded scripts that create, change, rename, copy and drop tables, and that their engine runs."""

import random
from dataclasses import dataclass, field

TYPES = ["INT", "BIGINT", "DECIMAL(9,2)", "BOOLEAN", "VARCHAR(20)"]
# Few names, so that they are used again.
NAMES = [f"t{number}" for number in range(6)]


@dataclass
class Table:
    key: str  # its first column, which in DWS is the primary key
    others: list[str] = field(default_factory=list)
    parents: list["Table"] = field(default_factory=list, compare=False)
    referring: set[str] = field(default_factory=set)


class History:
    """`statements` leave `tables` behind. With `only_adds`, none drops anything or refers to it."""

    def __init__(self, dialect: str, seed: int, length: int = 25, only_adds: bool = False) -> None:
        self.dialect = dialect
        self.random = random.Random(seed)
        self.tables: dict[str, Table] = {}
        self.statements: list[str] = []
        self.serial = 0
        steps = [self.create, self.like, self.add, self.add, self.rename, self.drop, self.comment]
        steps += [self.create_if_missing]
        if dialect != "spark":
            steps += [self.rename_column]
        if dialect == "dws":
            steps += [self.refer, self.refer, self.drop_column]
        if only_adds:
            steps = [s for s in steps if s not in (self.drop, self.drop_column, self.refer)]
        while len(self.statements) < length:
            step = self.random.choice(steps) if self.tables else self.create
            if statement := step():
                self.statements.append(statement + ";\n")

    def split(self) -> list[str]:
        """The script as several files."""
        cuts = sorted(self.random.sample(range(1, len(self.statements)), 11))
        bounds = zip([0, *cuts], [*cuts, len(self.statements)], strict=True)
        return ["".join(self.statements[first:end]) for first, end in bounds]

    def new_column(self) -> str:
        self.serial += 1
        return f"c{self.serial}"

    def free_name(self) -> str | None:
        free = [name for name in NAMES if name not in self.tables]
        return self.random.choice(free) if free else None

    def any_table(self) -> tuple[str, Table]:
        return self.random.choice(list(self.tables.items()))

    def definition(self, name: str, table: Table) -> str:
        key = " PRIMARY KEY" if self.dialect == "dws" else ""
        using = " USING parquet" if self.dialect == "spark" else ""
        others = "".join(f", {column} INT" for column in table.others)
        return f"{name} ({table.key} INT{key}{others}){using}"

    def create(self) -> str | None:
        if not (name := self.free_name()):
            return None
        self.tables[name] = Table(self.new_column(), [self.new_column()])
        return "CREATE TABLE " + self.definition(name, self.tables[name])

    def create_if_missing(self) -> str:
        name = self.random.choice(NAMES)
        table = Table(self.new_column())
        self.tables.setdefault(name, table)
        return "CREATE TABLE IF NOT EXISTS " + self.definition(name, table)

    def like(self) -> str | None:
        if not (name := self.free_name()):
            return None
        original, table = self.any_table()
        self.tables[name] = Table(table.key, list(table.others))
        if self.dialect == "dws":
            return f"CREATE TABLE {name} (LIKE {original} INCLUDING INDEXES)"
        return f"CREATE TABLE {name} LIKE {original}"

    def add(self) -> str:
        name, table = self.any_table()
        table.others.append(self.new_column())
        column = f"{table.others[-1]} {self.random.choice(TYPES)}"
        if self.dialect == "dws":
            return f"ALTER TABLE {name} ADD COLUMN {column}"
        return f"ALTER TABLE {name} ADD COLUMNS ({column})"

    def rename(self) -> str | None:
        if not (new := self.free_name()):
            return None
        old, _ = self.any_table()
        self.tables[new] = self.tables.pop(old)
        return f"ALTER TABLE {old} RENAME TO {new}"

    def rename_column(self) -> str:
        name, table = self.any_table()
        old, table.key = table.key, self.new_column()
        if self.dialect == "dws":
            return f"ALTER TABLE {name} RENAME COLUMN {old} TO {table.key}"
        return f"ALTER TABLE {name} CHANGE {old} {table.key} INT"

    def drop_column(self) -> str | None:
        name, table = self.any_table()
        if not table.others or table.others[-1] in table.referring:
            return None
        return f"ALTER TABLE {name} DROP COLUMN {table.others.pop()}"

    def comment(self) -> str:
        name, table = self.any_table()
        text = f"'note {len(self.statements)}'"
        if self.dialect == "dws":
            return f"COMMENT ON COLUMN {name}.{table.key} IS {text}"
        if self.dialect == "spark":
            return f"ALTER TABLE {name} ALTER COLUMN {table.key} COMMENT {text}"
        return f"ALTER TABLE {name} CHANGE {table.key} {table.key} INT COMMENT {text}"

    def refer(self) -> str:
        name, table = self.any_table()
        parent_name, parent = self.any_table()
        column = self.new_column()
        table.others.append(column)
        table.referring.add(column)
        table.parents.append(parent)
        return f"ALTER TABLE {name} ADD COLUMN {column} INT REFERENCES {parent_name} ({parent.key})"

    def drop(self) -> str | None:
        name, table = self.any_table()
        if any(parent is table for other in self.tables.values() for parent in other.parents):
            return None
        del self.tables[name]
        return f"DROP TABLE {name}"
