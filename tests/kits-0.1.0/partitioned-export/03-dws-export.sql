-- ddlport migrate: writes each table to its own folder as ORC, and records it in the ledger.
-- See README.md for how to run it.
\set ON_ERROR_STOP on
SET TIME ZONE 'UTC';
SET client_encoding = 'UTF8';

-- After a failure here, empty /ddlport/export/shop/sale/jan/
START TRANSACTION;
LOCK TABLE ddlport_done IN EXCLUSIVE MODE;
INSERT INTO shop.sale_export (month, n, region)
SELECT
  CAST(month AS INTEGER),
  CAST(n AS INTEGER),
  CAST(region AS TEXT)
FROM shop.sale
WHERE NOT EXISTS (SELECT 1 FROM ddlport_done WHERE run_id = 'jan' AND table_name = 'shop.sale_export')
  AND (month = 1);
INSERT INTO ddlport_done (run_id, table_name)
SELECT 'jan', 'shop.sale_export'
WHERE NOT EXISTS (SELECT 1 FROM ddlport_done WHERE run_id = 'jan' AND table_name = 'shop.sale_export');
COMMIT;

