// What only HiveQL has, up to Hive 4.
parser grammar Hive;

tokens { FILE_, LOCALLY, MANAGED, ORDERED, REMOTE, SPEC, TRANSACTIONAL, UNIONTYPE, WRITE }

hiveClause : WRITE LOCALLY? ORDERED BY (group | sortKey (COMMA sortKey)*) ;
