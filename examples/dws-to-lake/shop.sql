SET standard_conforming_strings = on;
CREATE SCHEMA shop;
SET search_path = shop;

CREATE TABLE customer (
    id bigint NOT NULL,
    name nvarchar2(60),
    level tinyint DEFAULT 1,
    credit money
)
WITH (orientation=row, compression=no)
DISTRIBUTE BY HASH(id);
COMMENT ON COLUMN customer.name IS '客户名称';
ALTER TABLE customer ADD CONSTRAINT customer_pkey PRIMARY KEY (id);

CREATE TABLE invoice (
    id bigint,
    customer_id bigint,
    total numeric,
    issued timestamp(0) without time zone
)
WITH (orientation=column, compression=middle)
DISTRIBUTE BY HASH(customer_id)
PARTITION BY RANGE (issued) (
    PARTITION old VALUES LESS THAN ('2025-01-01'),
    PARTITION recent VALUES LESS THAN (MAXVALUE)
);
COMMENT ON TABLE invoice IS 'One row an invoice';
