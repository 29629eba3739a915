-- args: convert -f hive -t spark --diagnostics concise --annotate
CREATE EXTERNAL TABLE logs.hit (url STRING, at TIMESTAMP, tags MAP<STRING, INT>)
PARTITIONED BY (dt STRING COMMENT 'day')
CLUSTERED BY (url) INTO 8 BUCKETS
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t' COLLECTION ITEMS TERMINATED BY ',' NULL DEFINED AS ''
LOCATION 'hdfs://nn/logs/hit'
TBLPROPERTIES ('transient_lastDdlTime'='1', 'owner'='etl', 'team'='web', 'external.table.purge'='true');
-- == stdout
-- note[F014] line 1: partitioned tables over existing files, like this one, show no rows until MSCK REPAIR TABLE
-- warning[T010] line 1: `TIMESTAMP` gains a time zone: Spark shows its `TIMESTAMP` in the session's zone, to the microsecond
-- warning[L006] line 3: dropped the buckets: the engines hash differently, and a reader that trusts them can miss rows
-- warning[L007] line 6: dropped `owner`, which Spark cannot keep
-- warning[F004] line 6: dropped `external.table.purge`, so DROP TABLE keeps the files
CREATE EXTERNAL TABLE logs.hit (
  url STRING,
  at TIMESTAMP,
  tags MAP<STRING, INT>,
  dt STRING COMMENT 'day'
)
PARTITIONED BY (dt)
ROW FORMAT DELIMITED
  FIELDS TERMINATED BY '\t'
  COLLECTION ITEMS TERMINATED BY ','
STORED AS TEXTFILE
LOCATION 'hdfs://nn/logs/hit'
TBLPROPERTIES (
  'team' = 'web',
  'serialization.null.format' = ''
);

-- == stderr
<stdin>:1:23: note[F014]: partitioned tables over existing files, like this one, show no rows until MSCK REPAIR TABLE
<stdin>:1:48: warning[T010]: `TIMESTAMP` gains a time zone: Spark shows its `TIMESTAMP` in the session's zone, to the microsecond
<stdin>:3:1: warning[L006]: dropped the buckets: the engines hash differently, and a reader that trusts them can miss rows
<stdin>:6:45: warning[L007]: dropped `owner`, which Spark cannot keep
<stdin>:6:74: warning[F004]: dropped `external.table.purge`, so DROP TABLE keeps the files
-- == exit 0
