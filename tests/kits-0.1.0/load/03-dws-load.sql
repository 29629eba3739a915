-- ddlport migrate: inserts each table's rows, in one transaction with its row in the ledger.
-- See README.md for how to run it.
\set ON_ERROR_STOP on
SET TIME ZONE 'UTC';
SET client_encoding = 'UTF8';

START TRANSACTION;
LOCK TABLE ddlport_done IN EXCLUSIVE MODE;
INSERT INTO shop.sale (n, paid, dt)
SELECT
  CAST(n AS INTEGER),
  CAST(paid AS DECIMAL(9,4)),
  CAST(dt AS TEXT)
FROM shop.sale_ext
WHERE NOT EXISTS (SELECT 1 FROM ddlport_done WHERE run_id = 'default' AND table_name = 'shop.sale');
INSERT INTO ddlport_done (run_id, table_name)
SELECT 'default', 'shop.sale'
WHERE NOT EXISTS (SELECT 1 FROM ddlport_done WHERE run_id = 'default' AND table_name = 'shop.sale');
COMMIT;

