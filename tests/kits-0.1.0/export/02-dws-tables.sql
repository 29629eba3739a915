-- ddlport migrate: creates the schemas, tables, foreign tables and ledger that DWS needs. It changes no rows.
-- See README.md for how to run it.
\set ON_ERROR_STOP on
SET TIME ZONE 'UTC';
SET client_encoding = 'UTF8';

CREATE TABLE IF NOT EXISTS ddlport_done (
  run_id TEXT NOT NULL,
  table_name TEXT NOT NULL,
  done_at TIMESTAMPTZ DEFAULT CURRENT_TIMESTAMP
)
WITH (orientation = row)
DISTRIBUTE BY REPLICATION;

DROP FOREIGN TABLE IF EXISTS shop.sale_export;
CREATE FOREIGN TABLE shop.sale_export (
  month INTEGER,
  region TEXT,
  n INTEGER
)
SERVER hdfs_server
OPTIONS (
  format 'orc',
  foldername '/ddlport/export/shop/sale/jan/',
  encoding 'utf8'
)
WRITE ONLY;

