CREATE DATABASE IF NOT EXISTS dwd;

-- Loaded every night from the tills.
CREATE TABLE dwd.orders (
  order_id BIGINT COMMENT '订单编号',
  store_id INT,
  paid DECIMAL(12,2) COMMENT 'With tax',
  paid_at TIMESTAMP,
  items ARRAY<STRUCT<sku: STRING, qty: INT>>
)
PARTITIONED BY (dt STRING COMMENT 'Day of sale')
STORED AS PARQUET;

ALTER TABLE dwd.orders ADD COLUMNS (channel STRING COMMENT 'web, app or till');
