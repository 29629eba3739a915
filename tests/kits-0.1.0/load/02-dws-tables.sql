-- ddlport migrate: creates the schemas, tables, foreign tables and ledger that DWS needs. It changes no rows.
-- See README.md for how to run it.
\set ON_ERROR_STOP on
SET TIME ZONE 'UTC';
SET client_encoding = 'UTF8';

CREATE SCHEMA IF NOT EXISTS shop;

CREATE TABLE IF NOT EXISTS ddlport_done (
  run_id TEXT NOT NULL,
  table_name TEXT NOT NULL,
  done_at TIMESTAMPTZ DEFAULT CURRENT_TIMESTAMP
)
WITH (orientation = row)
DISTRIBUTE BY REPLICATION;

CREATE TABLE IF NOT EXISTS shop.sale (
  n INTEGER,
  paid DECIMAL(9,4),
  dt TEXT
)
WITH (orientation = column)
DISTRIBUTE BY ROUNDROBIN;
DROP FOREIGN TABLE IF EXISTS shop.sale_ext;
CREATE FOREIGN TABLE shop.sale_ext (
  n INTEGER,
  paid DECIMAL(9,4),
  dt TEXT
)
SERVER hdfs_server
OPTIONS (
  format 'text',
  foldername '/sale/',
  encoding 'utf8',
  delimiter E'\x01',
  null E'\\N',
  noescaping 'true',
  ignore_extra_data 'true',
  fill_missing_fields 'true'
)
READ ONLY
DISTRIBUTE BY ROUNDROBIN
PARTITION BY (dt) AUTOMAPPED;

