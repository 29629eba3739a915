-- args: convert -f spark -t json --diagnostics json
CREATE TABLE prod.db.t (id BIGINT NOT NULL COMMENT 'key', s STRUCT<a: DECIMAL(9,2)>, ts TIMESTAMP)
USING iceberg PARTITIONED BY (days(ts)) TBLPROPERTIES ('k' = 'v');
CREATE TABLE c (n INT DEFAULT 1, v VARCHAR(5)) USING csv OPTIONS (header true, path '/c');
-- == stdout
{"dialect":"spark","catalog":"prod","database":"db","name":"t","columns":[{"name":"id","type":{"kind":"int64"},"not_null":"enforced","comment":"key"},{"name":"s","type":{"kind":"struct","members":[{"name":"a","type":{"kind":"decimal","precision":9,"scale":2}}]}},{"name":"ts","type":{"kind":"timestamptz"}}],"partition_keys":[{"column":"ts","transform":"days"}],"storage":{"format":"iceberg"},"properties":{"k":"v"}}
{"dialect":"spark","name":"c","external":true,"columns":[{"name":"n","type":{"kind":"int32"},"default":{"kind":"number","text":"1"}},{"name":"v","type":{"kind":"varchar","length":5}}],"storage":{"format":"csv","location":"/c","text":{"delimiter":",","escape":"\\","quote":"\"","null":"","header_lines":1},"options":{"header":"true"}}}
-- == stderr
-- == exit 0
