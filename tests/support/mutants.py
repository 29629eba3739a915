"""Seeded, slightly damaged DDL. Some of it is still valid; only an engine can say which."""

import random
import re

TOKEN = re.compile(r"'[^']*'|`[^`]*`|\w+(?:\.\d+)?|<=|>=|<>|::|\S")

# What follows CREATE TABLE name, and the engine takes as it is.
BOTH = [
    "(a INT, b STRING COMMENT 'x', c DECIMAL(10, 2)) COMMENT 'y' STORED AS ORC",
    "(a INT, b VARCHAR(10)) PARTITIONED BY (p STRING, q INT) STORED AS PARQUET",
    "(a INT, b STRING) CLUSTERED BY (a) SORTED BY (b ASC) INTO 4 BUCKETS STORED AS ORC",
    "(a ARRAY<INT>, b MAP<STRING, DATE>, c STRUCT<x: INT, y: CHAR(2)>) STORED AS ORC",
    "(a INT, b STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' ESCAPED BY '#'"
    " COLLECTION ITEMS TERMINATED BY '|' MAP KEYS TERMINATED BY ':' STORED AS TEXTFILE",
    "(a BIGINT, b TIMESTAMP) STORED AS ORC TBLPROPERTIES ('k' = 'v', 'l' = 'w')",
]
ORIGINALS = {
    "hive": [
        *BOTH,
        "(a INT NOT NULL, b STRING DEFAULT 'x' COMMENT 'y', c INT DEFAULT 1) STORED AS ORC",
        "(a INT CHECK (a > 0 AND a < 10), b INT CHECK (b BETWEEN 1 AND 5)) STORED AS ORC",
        "(a INT, b INT, CONSTRAINT {name}_k PRIMARY KEY (a) DISABLE NOVALIDATE RELY)",
        "(a INT, b STRING) SKEWED BY (a) ON (1, 2) STORED AS DIRECTORIES",
        "(a INT, b DATE DEFAULT CURRENT_DATE, c BIGINT DEFAULT CAST(1 AS BIGINT))",
    ],
    "spark": [
        *BOTH,
        "(a INT NOT NULL, b STRING COMMENT 'x') USING parquet PARTITIONED BY (b)",
        "(a INT DEFAULT 1 + 2, b STRING DEFAULT 'x') USING orc COMMENT 'y'",
        "(a INT, b STRING) USING csv OPTIONS (header true, sep = '|') TBLPROPERTIES (k = 1)",
        "(a INT, b DATE DEFAULT CURRENT_DATE, c BIGINT DEFAULT CAST(1 AS BIGINT)) USING parquet",
    ],
}
# Only an installation knows its data sources, and Spark 4 asks Python for one that it lacks.
UNKNOWN_SOURCE = re.compile(r"USING (?!parquet|orc|csv)\w")
MODIFIERS = ["TEMPORARY", "TEMP", "EXTERNAL", "GLOBAL", "LOCAL", "OR REPLACE", "MANAGED"]
INSERTIONS = [
    *["a", "b", "1", "'x'", ",", "(", ")", ".", "=", "INT", "NOT", "NULL", "DESC", "BY", "::INT"],
    *["NOT NULL", "DEFAULT 1", "COMMENT 'z'", "UNIQUE", "PRIMARY KEY", "DISABLE", "ENABLE", "RELY"],
    *["NOVALIDATE", "NOT ENFORCED", "DEFERRABLE", "CHECK (a > 0)", "CHECK (any words)"],
    *["COLLATE c", "NULLS FIRST", "STORED AS ORC", "USING orc", "CLUSTER BY (a)", "SORT BY (a)"],
    *["PARTITIONED BY (r INT)", "PARTITIONED BY (a)", "TBLPROPERTIES ()", "TBLPROPERTIES (k = v)"],
    *["ROW FORMAT DELIMITED", "NULL DEFINED AS 'n'", "STORED AS DIRECTORIES", "LIFECYCLE 7"],
]


def mutate(words: list[str], chance: random.Random) -> None:
    at = chance.randrange(len(words))
    # Whole clauses and options are likeliest to be taken where a column or the table ends.
    ends = [i for i, word in enumerate([*words, ","]) if word in (",", ")")]
    match chance.randrange(7):
        case 0:
            del words[at]
        case 1:
            words.insert(at, words[at])
        case 2:
            words[at : at + 2] = reversed(words[at : at + 2])
        case 3:
            words[at] = chance.choice(INSERTIONS)
        case 4:
            words.insert(at, chance.choice(INSERTIONS))
        case 5:
            words.insert(chance.choice(ends), chance.choice(INSERTIONS))
        case _:
            words.append(chance.choice(INSERTIONS))


def mutants(dialect: str, seed: int, count: int) -> list[str]:
    """The originals, then up to `count` statements with one change each, under new names."""
    chance = random.Random(seed)
    originals = ORIGINALS[dialect]
    statements = []
    for number in range(len(originals) + count):
        name = f"t{seed}_{number}"
        words = TOKEN.findall(originals[number % len(originals)].replace("{name}", name))
        modifiers = []
        if number >= len(originals) and chance.random() < 0.06:
            modifiers = chance.choices(MODIFIERS, k=chance.randint(1, 2))
        elif number >= len(originals):
            mutate(words, chance)
        statements.append(" ".join(["CREATE", *modifiers, "TABLE", name, *words]))
    return [each for each in statements if not UNKNOWN_SOURCE.search(each)]
