// What only HiveQL has, up to Hive 4.
parser grammar Hive;

// The last line is for Impala.g4, whose tables are read as Hive's.
tokens {
  FILE_, LOCALLY, MANAGED, ORDERED, REMOTE, SPEC, TRANSACTIONAL, UNIONTYPE, WRITE,
  BLOCK_SIZE, CACHED, COMPRESSION, ENCODING, HASH, NON, PARTITIONS, RANGE, SORT, UNCACHED
}

hiveClause : WRITE LOCALLY? ORDERED BY (keyList=group | keys+=sortKey (COMMA keys+=sortKey)*) ;
