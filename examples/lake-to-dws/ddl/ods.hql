CREATE DATABASE IF NOT EXISTS ods;

CREATE EXTERNAL TABLE ods.click (
  `user` STRING,
  url STRING,
  ms INT COMMENT 'Time on the page'
)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
LOCATION 'obs://shop-lake/${env}/raw/click';
