"""Tables for test_in_place.py: what each source writes, and which targets are laid over it."""

from dataclasses import dataclass, field

Columns = dict[str, list[str]]  # "name TYPE" to the SQL of its values; a last row is all NULL


@dataclass
class Sample:
    """Engines are named by a prefix: "hive" is every Hive, and "" every engine."""

    name: str
    source: str  # the engines that write it
    clauses: str
    columns: Columns
    properties: str = ""
    edges: Columns = field(default_factory=dict)  # more values, for targets that give no warning
    content: bytes | None = None  # its one file, if the source does not write it
    edge_content: bytes = b""  # likewise, more lines
    partition: str = ""  # one of the columns
    alter: str = ""  # runs once the rows are written
    left: str = ""  # the targets that must not be over the files
    warned: str = ""  # the targets that stay over them with `rows-may-differ`


def casts(values: dict[str, list[str]]) -> Columns:
    return {
        column: [f"CAST('{value}' AS {column.split(' ', 1)[1]})" for value in texts]
        for column, texts in values.items()
    }


def read_only(*columns: str) -> Columns:
    return {column: [] for column in columns}


NUMBERS = casts(
    {
        "b BOOLEAN": ["true", "false"],
        "i8 TINYINT": ["-128", "127"],
        "i16 SMALLINT": ["-32768", "32767"],
        "i32 INT": ["-2147483648", "2147483647"],
        "i64 BIGINT": ["-9223372036854775808", "9223372036854775807"],
        "f FLOAT": ["1.5", "-3.4028235E38"],
        "d DOUBLE": ["4.9E-324", "-1.7976931348623157E308"],
    }
)
LONG_DECIMALS = casts(
    {
        "d19 DECIMAL(19,2)": ["-99999999999999999.99", "0.01"],
        "d38 DECIMAL(38,10)": ["9999999999999999999999999999.9999999999", "-0.1234567891"],
    }
)
AMOUNT = casts({"d15 DECIMAL(15,2)": ["-9999999999999.99", "0.01"]})
LONG_AMOUNT = casts({"d19 DECIMAL(19,2)": ["1.25"]})
NOT_NUMBERS = casts({"f FLOAT": ["NaN", "Infinity"], "d DOUBLE": ["-Infinity", "NaN"]})
SHORT_DECIMALS = casts(
    {
        "d1 DECIMAL(1,0)": ["-9", "9"],
        "d9 DECIMAL(9,2)": ["-9999999.99", "0.01"],
        "d10 DECIMAL(10,5)": ["99999.99999", "-0.00001"],
        "d18 DECIMAL(18,4)": ["-99999999999999.9999", "0.0001"],
    }
)
WORDS = casts(
    {"c CHAR(4)": ["ab", "编号"], "v VARCHAR(4)": ["a b", "编号编号"], "s STRING": ["😀", "é"]}
)
ODD_WORDS = casts({"v VARCHAR(4)": ["", " a "], "s STRING": ["", 'a"b,c\\\\d']})
BYTES = {"bin BINARY": ["unhex('00FF0A')", "unhex('61')"]}
DATES = casts({"day DATE": ["1582-10-15", "1969-12-31", "9999-12-31"]})
MOMENTS = DATES | casts(
    {
        "ts TIMESTAMP": [
            "1901-06-01 00:00:00",
            "1969-12-31 23:59:58.5",
            "1988-06-01 12:00:00",  # in Shanghai's summer time
            "2024-02-29 01:02:03.123456",
            "9999-12-31 00:00:00",
        ]
    }
)
OLD = casts(
    {
        "day DATE": ["0001-01-01", "1500-03-01"],
        "ts TIMESTAMP": ["1500-03-01 00:00:00", "1899-01-01 00:00:00"],
    }
)
NESTED = {
    "a ARRAY<ARRAY<INT>>": ["array(array(1, CAST(NULL AS INT)), array(2))"],
    "m MAP<STRING,INT>": ["map('k', 1)"],
    "st ARRAY<STRUCT<x:INT>>": ["array(named_struct('x', 1))"],
}
NUMBER_KEYS = {"mi MAP<INT,STRING>": ["map(1, 'one')"]}
CAPITALS = {"OrderId INT": ["1"]}
FIELD_CAPITALS = {"geo STRUCT<zipCode:INT>": ["named_struct('zipCode', 1)"]}
ONE = {"id INT": ["1"]}
PAIR = read_only("id INT", "s STRING")
STRINGS = read_only("id STRING", "s STRING")
PLAIN = NUMBERS | LONG_DECIMALS | WORDS | BYTES | NESTED
# How the cells of a nested column are read, as each engine prints a whole one in its own way.
PARTS = {
    "a": ["a[0][0]", "a[0][1]", "a[1][0]"],
    "m": ["m['k']"],
    "mi": ["mi[1]"],
    "st": ["st[0].x"],
    "geo": ["geo.zipCode"],
}

DELIMITED = "ROW FORMAT DELIMITED FIELDS TERMINATED BY"
SERDES = "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2"
OPEN_CSV = f"{SERDES}.OpenCSVSerde'"
LAZY = f"{SERDES}.lazy.LazySimpleSerDe' WITH SERDEPROPERTIES"
JSON = f"{SERDES}.JsonSerDe'"
HEADER = "'skip.header.line.count'='1'"
SNAPPY_ORC = "USING orc OPTIONS (compression 'snappy')"
UNQUOTED = "USING csv OPTIONS (quote '')"

TYPES = [
    *(
        Sample(
            f"{stored} of plain types",
            "hive",
            f"STORED AS {stored}",
            PLAIN | SHORT_DECIMALS | NUMBER_KEYS | CAPITALS | FIELD_CAPITALS,
            edges=NOT_NUMBERS | ODD_WORDS,
        )
        for stored in ("ORC", "PARQUET", "TEXTFILE", "SEQUENCEFILE", "RCFILE")
    ),
    Sample("Avro of plain types", "hive", "STORED AS AVRO", PLAIN | SHORT_DECIMALS | CAPITALS),
    Sample(
        "Avro with capitals in a struct", "hive", "STORED AS AVRO", FIELD_CAPITALS, left="spark"
    ),
    Sample(
        "JSON of plain types",
        "hive3 hive4",
        JSON,
        NUMBERS | AMOUNT | WORDS | NESTED,
        left="hive2",
        warned="spark",
    ),
    Sample(
        "JSON with long decimals",
        "hive3 hive4",
        JSON,
        LONG_AMOUNT,
        left="hive2",
        warned="hive spark",
    ),
    Sample(
        "JSON with BINARY",
        "hive3",
        JSON,
        {"bin BINARY": ["CAST(NULL AS BINARY)"]},
        left="hive2 spark",
        warned="hive",
    ),
    Sample("JSON with number keys", "hive3", JSON, NUMBER_KEYS, left="hive2 spark"),
    Sample("CSV", "hive", OPEN_CSV, {"s STRING": ["'a,b'", "'say \"hi\"'", "''"]}),
    Sample(
        "an instant",
        "hive3 hive4",
        "STORED AS TEXTFILE",
        read_only("ts TIMESTAMP WITH LOCAL TIME ZONE"),
        content=b"2024-01-01 10:00:00.0 UTC\n",
        left="hive2 spark",
    ),
    Sample(
        "ORC of plain types",
        "spark",
        SNAPPY_ORC,
        PLAIN | SHORT_DECIMALS | NUMBER_KEYS | FIELD_CAPITALS,
        edges=NOT_NUMBERS | ODD_WORDS,
    ),
    Sample("ORC with capitals", "spark", SNAPPY_ORC, CAPITALS, left="hive2"),
    Sample(
        "Parquet of plain types",
        "spark",
        "USING parquet",
        PLAIN | NUMBER_KEYS | CAPITALS | FIELD_CAPITALS,
        edges=NOT_NUMBERS | ODD_WORDS,
    ),
    *(
        Sample(
            f"Parquet with {column}", "spark", "USING parquet", {column: values}, left="hive2 hive3"
        )
        for column, values in SHORT_DECIMALS.items()
    ),
    Sample(
        "Parquet in Hive's form", "spark", "STORED AS PARQUET", SHORT_DECIMALS, left="hive2 hive3"
    ),
    Sample(
        "text in Hive's form",
        "spark",
        "STORED AS TEXTFILE",
        PLAIN | SHORT_DECIMALS | CAPITALS,
        edges=NOT_NUMBERS | ODD_WORDS,
    ),
    Sample(
        "Avro of plain types",
        "spark",
        "USING avro",
        ONE | BYTES | NESTED | casts({"s STRING": ["😀", ""], "d DOUBLE": ["NaN"]}),
    ),
    Sample("Avro with lengths", "spark", "USING avro", WORDS, left="hive"),
    Sample("Avro with decimals", "spark", "USING avro", SHORT_DECIMALS, left="hive"),
    Sample("Avro with capitals", "spark", "USING avro", CAPITALS, left="hive"),
    Sample(
        "JSON of plain types",
        "spark",
        "USING json",
        NUMBERS | AMOUNT | LONG_AMOUNT | WORDS | NESTED | DATES | CAPITALS | FIELD_CAPITALS,
        edges=NOT_NUMBERS | ODD_WORDS,
        left="hive2",
        warned="hive",
    ),
    Sample("JSON with BINARY", "spark", "USING json", BYTES, left="hive"),
    Sample(
        "unquoted CSV of plain types",
        "spark",
        "USING csv OPTIONS (quote '', nullValue 'nil')",
        NUMBERS | SHORT_DECIMALS | LONG_DECIMALS | WORDS | DATES,
        warned="hive",
    ),
    Sample(
        "TIMESTAMP_NTZ",
        "spark",
        "USING parquet",
        casts({"ts TIMESTAMP_NTZ": ["2024-01-01 10:00:00"]}),
        left="hive",
    ),
]

TIMES = [
    *(
        Sample(
            f"{stored} of times",
            "hive",
            f"STORED AS {stored}",
            MOMENTS,
            edges=OLD,
            warned="hive spark",
        )
        for stored in ("ORC", "PARQUET", "AVRO")
    ),
    Sample("text of times", "hive", "STORED AS TEXTFILE", MOMENTS, edges=OLD),
    Sample("JSON of times", "hive3 hive4", JSON, MOMENTS, edges=OLD, left="hive2", warned="spark"),
    Sample("ORC of times", "spark", SNAPPY_ORC, MOMENTS, edges=OLD, warned="hive3"),
    Sample("Parquet of times", "spark", "USING parquet", MOMENTS, edges=OLD, warned="hive"),
    Sample("text of times", "spark", "STORED AS TEXTFILE", MOMENTS, edges=OLD),
    Sample("JSON of times", "spark", "USING json", MOMENTS, left="hive"),
    Sample("unquoted CSV of times", "spark", UNQUOTED, MOMENTS, left="hive"),
]
RCFILE_IN_UTC = Sample("RCFile of times", "hive", "STORED AS RCFILE", MOMENTS, warned="hive spark")
RCFILE_ELSEWHERE = Sample(
    "RCFile of times", "hive3", "STORED AS RCFILE", MOMENTS, left="spark", warned="hive"
)


def partitioned(source: str, clauses: str, key: str, value: str, warned: str = "") -> Sample:
    column = f"p {key}"
    return Sample(
        f"{clauses} by {key}",
        source,
        clauses,
        casts({"id INT": ["1"], column: [value]}),
        edges={column: [f"CAST(NULL AS {key})"]},
        partition=column,
        warned=warned,
    )


PARTITIONS = [
    partitioned("hive", "STORED AS ORC", "STRING", "a b", warned="spark"),
    partitioned("hive", "STORED AS TEXTFILE", "STRING", "a b"),
    partitioned("hive2 hive3", "STORED AS PARQUET", "INT", "-7", warned="hive4"),
    partitioned("hive2 hive3", "STORED AS TEXTFILE", "INT", "7", warned="hive4 spark4"),
    partitioned("hive", "STORED AS ORC", "DATE", "1500-03-01"),
    partitioned("spark", "USING parquet", "STRING", "a b", warned="hive"),
    partitioned("spark", "USING parquet", "DECIMAL(5,2)", "1.50", warned="hive4"),
    partitioned("spark", "USING parquet", "DATE", "2024-02-29"),
    partitioned("spark", "USING parquet", "TIMESTAMP", "2024-02-29 01:02:03", warned="hive"),
    Sample(
        "a key with capitals",
        "spark",
        "USING parquet",
        ONE | {"Day INT": ["1"]},
        partition="Day INT",
        left="hive",
    ),
]


def compressed(provider: str, codec: str, left: str = "", source: str = "spark") -> Sample:
    unquoted = ", quote '', nullValue 'nil'" if provider == "csv" else ""
    return Sample(
        f"{provider} with {codec}",
        source,
        f"USING {provider} OPTIONS (compression '{codec}'{unquoted})",
        ONE,
        left=left,
        warned="hive" if unquoted else "",
    )


CODECS = [
    *(compressed("orc", codec) for codec in ("uncompressed", "zlib", "lzo", "lz4")),
    compressed("orc", "zstd", left="hive2 hive3"),
    Sample("ORC that names no codec", "spark", "USING orc", ONE, warned="hive2 hive3"),
    *(compressed("parquet", codec) for codec in ("none", "snappy", "gzip")),
    compressed("parquet", "zstd", left="hive2 hive3"),
    compressed("parquet", "lz4_raw", left="hive2 hive3"),
    compressed("parquet", "lz4", left="hive"),
    *(compressed("csv", codec) for codec in ("gzip", "bzip2", "deflate")),
    compressed("csv", "snappy", left="hive"),
    *(compressed("avro", codec) for codec in ("deflate", "snappy", "bzip2")),
    Sample("ORC with SNAPPY", "hive", "STORED AS ORC", ONE, "'orc.compress'='SNAPPY'"),
    Sample(
        "ORC with ZSTD", "hive4", "STORED AS ORC", ONE, "'orc.compress'='ZSTD'", left="hive2 hive3"
    ),
    Sample("Parquet with GZIP", "hive", "STORED AS PARQUET", ONE, "'parquet.compression'='GZIP'"),
]

SETTINGS = [
    Sample(
        "ORC's writer settings",
        "hive",
        "STORED AS ORC",
        ONE | WORDS,
        "'orc.stripe.size'='1000000', 'orc.row.index.stride'='2000', 'orc.create.index'='true',"
        "'orc.compress.size'='8192', 'orc.bloom.filter.columns'='s', 'orc.bloom.filter.fpp'='0.1',"
        "'orc.encoding.strategy'='COMPRESSION', 'orc.dictionary.key.threshold'='0',"
        "'orc.force.positional.evolution'='false', 'serialization.null.format'='é',"
        "'field.delim'='b', 'serialization.encoding'='GBK', 'skip.header.line.count'='0'",
    ),
    Sample(
        "Parquet's writer settings",
        "hive",
        "STORED AS PARQUET",
        ONE | WORDS,
        "'parquet.block.size'='1000000', 'parquet.page.size'='8192',"
        "'parquet.enable.dictionary'='false', 'parquet.column.index.access'='false'",
    ),
    Sample(
        "harmless options",
        "spark",
        "USING parquet OPTIONS (mergeSchema true, maxRecordsPerFile 1, recursiveFileLookup false,"
        " ignoreCorruptFiles false, parquet.block.size 1000000)",
        WORDS,
    ),
    Sample(
        "ORC by position",
        "hive3",
        "STORED AS ORC",
        ONE,
        "'orc.force.positional.evolution'='true'",
        left="spark",
    ),
    Sample(
        "Parquet by position",
        "hive",
        "STORED AS PARQUET",
        ONE,
        "'parquet.column.index.access'='true'",
        left="spark",
    ),
    Sample(
        "a filter on files",
        "spark",
        "USING parquet OPTIONS (pathGlobFilter '*.parquet')",
        ONE,
        left="hive",
    ),
    Sample("an added column", "hive", "STORED AS PARQUET", ONE, alter="ADD COLUMNS (later INT)"),
    Sample(
        "a widened column",
        "hive3 hive4",
        "STORED AS ORC",
        ONE,
        alter="CHANGE id id BIGINT",
        left="spark",
    ),
    Sample(
        "an added column with a default",
        "spark",
        "USING parquet",
        ONE,
        alter="ADD COLUMNS (later INT DEFAULT 7)",
        left="hive",
    ),
]


def text(
    source: str,
    clauses: str,
    content: bytes,
    properties: str = "",
    columns: Columns = PAIR,
    odd: bytes = b"",
    left: str = "",
    warned: str = "",
) -> Sample:
    return Sample(
        f"{clauses} {properties}".replace(SERDES, ""),
        source,
        clauses,
        columns,
        properties,
        content=content,
        edge_content=odd,
        left=left,
        warned=warned,
    )


TEXTS = [
    text("hive", f"{DELIMITED} '\\t'", b"1\ta b\n2\t\\N\n3\t\n4\n\nx\ty\tz\n"),
    text("hive", f"{DELIMITED} '9'", b"1\ta\n"),
    text("hive", f"{DELIMITED} '\\073' NULL DEFINED AS ''", b"1;\n2;\\N\n"),
    text("hive", f"{DELIMITED} '||'", b"1|a\n2||b\n"),
    text("hive", f"{DELIMITED} '-2'", b"1\xfea\n"),
    text("hive", f"{DELIMITED} '49'", b"21a\n"),
    text("hive", f"{DELIMITED} ',' ESCAPED BY '\\\\'", b"1,a\\,b\n"),
    text(
        "hive",
        f"{DELIMITED} ',' ESCAPED BY '\\\\'",
        b"1,a\\nb\n",
        "'serialization.escape.crlf'='true'",
    ),
    text("hive", f"{DELIMITED} ','", b"1|a,b\n", "'field.delim'='|'"),
    text("hive", f"{DELIMITED} ','", b"1,a,b\n", "'serialization.last.column.takes.rest'='true'"),
    text(
        "hive",
        f"{DELIMITED} ','",
        b"1,t\n2,0\n",
        "'hive.lazysimple.extended_boolean_literal'='true'",
        read_only("id INT", "b BOOLEAN"),
    ),
    text(
        "hive",
        f"{DELIMITED} ','",
        b"1,25/12/2020 10:30\n",
        "'timestamp.formats'='dd/MM/yyyy HH:mm'",
        read_only("id INT", "ts TIMESTAMP"),
    ),
    text(
        "hive",
        f"{DELIMITED} ','",
        b"id,ts\n1,25/12/2020 10:30\n",
        f"{HEADER}, 'timestamp.formats'='dd/MM/yyyy HH:mm'",
        read_only("id INT", "ts TIMESTAMP"),
        left="spark",
    ),
    text(
        "hive",
        f"{DELIMITED} ',' COLLECTION ITEMS TERMINATED BY '|' MAP KEYS TERMINATED BY ':'",
        b"j:3|k:4,1:one\n",
        columns=read_only("m MAP<STRING,INT>", "mi MAP<INT,STRING>"),
    ),
    text(
        "hive",
        f"{DELIMITED} '\\t'",
        b'id\ts\n1\t"a"\n2\t\\N\n3\t b \n',
        HEADER,
        odd=b"\n4\t\n",
        warned="spark",
    ),
    text("hive", f"{DELIMITED} ','", b"1,a\nend\n", "'skip.footer.line.count'='1'", left="spark"),
    text("hive", f"{LAZY} ('serialization.encoding'='GBK')", "1\x01编号\n".encode("gbk")),
    text(
        "hive",
        f"{OPEN_CSV} WITH SERDEPROPERTIES ('separatorChar'=';')",
        b'1;"a;b"\n2;\n',
        columns=STRINGS,
    ),
    text("hive", OPEN_CSV, b'id,s\n1,"a,""b"""\n2,"a \\"q\\" b"\n', HEADER, STRINGS, left="spark"),
    text(
        "hive",
        f"{OPEN_CSV} WITH SERDEPROPERTIES ('escapeChar'='\\\\')",
        b'id,s\n1,"a \\"q\\", b"\n',
        HEADER,
        STRINGS,
        odd=b"2,\n",
        warned="spark",
    ),
    text(
        "hive",
        f"{SERDES}.RegexSerDe' WITH SERDEPROPERTIES ('input.regex'='(\\\\d+) x(.*)',"
        " 'input.regex.case.insensitive'='true')",
        b"1 Xa\nno\n",
    ),
    text(
        "hive3 hive4",
        JSON,
        b'{"userId":1}\n',
        columns=read_only("userId INT"),
        odd=b'{"userid":3}\n',
        left="hive2",
        warned="spark",
    ),
    text(
        "hive4",
        "STORED AS JSONFILE",
        b'{"geo":{"zipCode":2}}\n',
        columns=read_only("geo STRUCT<zipCode:INT>"),
        left="hive2",
        warned="hive spark",
    ),
    text(
        "spark",
        "USING csv OPTIONS (sep '|', quote '', header true)",
        b'id|s\n1|"a"\n2|\n',
        odd=b"\n3|b\n",
        warned="hive",
    ),
    text(
        "spark",
        "USING csv OPTIONS (sep '\\\\t', escape '\"')",
        b'1\t"a\t""b"""\n',
        odd=b"2\t\n",
        warned="hive",
    ),
    text(
        "spark",
        "USING csv OPTIONS (mode 'FAILFAST', inferSchema true, quoteAll true, maxColumns 9)",
        b'1,"a \\"q\\", b"\n',
        warned="hive",
    ),
    text(
        "spark", "USING csv OPTIONS (quote '', encoding 'ISO-8859-1')", b"1,\xe9\n", warned="hive"
    ),
    text("spark", "USING csv OPTIONS (nullValue 'NA')", b"1,NA\n", left="hive"),
    text("spark", "USING csv OPTIONS (mode 'DROPMALFORMED')", b"1,a\nx,b\n", left="hive"),
    text("spark", "USING csv OPTIONS (multiLine true)", b'1,"a\nb"\n', left="hive"),
    text("spark", UNQUOTED, b"1,a\n2,b\n", HEADER, left="hive"),
    text("spark", f"{DELIMITED} ',' NULL DEFINED AS 'x'", b"1,x\n2,\\N\n"),
    text("spark", "STORED AS TEXTFILE", b"1\x01a\n2\x01b\n", HEADER),
]
