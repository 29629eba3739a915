CREATE DATABASE IF NOT EXISTS dim COMMENT 'Small tables that everything joins';
USE dim;

CREATE TABLE store (
  store_id INT COMMENT '门店编号',
  name VARCHAR(40) COMMENT '门店名称',
  floors TINYINT,
  opened DATE
)
COMMENT 'One row a store'
STORED AS ORC;
