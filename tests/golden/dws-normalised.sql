-- args: convert -f dws -t dws --diagnostics concise
create table Shop.Meter (
  id serial primary key, "Read At" timestamp(0) with time zone default now() not null,
  kwh number(9,3) check (kwh >= 0), note character varying collate "C", span interval day(3) to second,
  partial cluster key (id)
) with (COMPRESSION = no, fillfactor = 70) tablespace fast
partition by range (id) (partition p start (0) end (1000) every (100)) enable row movement
comment = 'one row a reading';
create foreign table raw (a int position(1,2)) server gsmpp_server
options (LOCATION 'gsfs://192.0.2.1:5000/*', FORMAT 'FIXED', access_key 'AK')
log into raw_err per node reject limit '5';
-- == stdout
CREATE TABLE shop.meter (
  id SERIAL NOT NULL,
  "Read At" TIMESTAMPTZ(0) NOT NULL DEFAULT now(),
  kwh DECIMAL(9,3),
  note VARCHAR collate "C",
  span INTERVAL DAY(3) TO SECOND,
  PRIMARY KEY (id),
  CHECK (kwh >= 0)
)
WITH (orientation = row, compression = no, fillfactor = 70)
tablespace fast
DISTRIBUTE BY HASH (id)
PARTITION BY RANGE (id) (
  partition p start (0) end (1000) every (100)
)
enable row movement;
COMMENT ON TABLE shop.meter IS 'one row a reading';

CREATE FOREIGN TABLE raw (
  a INTEGER position(1,2)
)
SERVER gsmpp_server
OPTIONS (
  location 'gsfs://192.0.2.1:5000/*',
  format 'FIXED',
  access_key '<secret>'
)
READ ONLY
log into raw_err
per node reject limit '5';

-- == stderr
<stdin>:4:3: warning[L003]: dropped `PARTIAL CLUSTER KEY`: only a column-store table has one
<stdin>:9:62: warning[R012]: the secret in `access_key` is left out
-- == exit 0
