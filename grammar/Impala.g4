// What Impala's SHOW CREATE TABLE adds to HiveQL. Its keywords are declared in Hive.g4.
parser grammar Impala;

impalaClause
  : SORT BY WORD? nameList
  | PARTITION BY (kuduRule (COMMA kuduRule)* | SPEC group)
  | CACHED IN text (WITH WORD EQ NUMBER)?
  | UNCACHED
  ;

// Impala prints a list of ranges as (...), which is a group like any other.
kuduRule : HASH nameList? PARTITIONS NUMBER | RANGE group group? ;

kuduColumnOption : (ENCODING | COMPRESSION) WORD | BLOCK_SIZE NUMBER ;
