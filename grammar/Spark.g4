// What only Spark SQL has, with the clauses of Delta, Iceberg and Databricks.
parser grammar Spark;

tokens {
  ALWAYS, CATALOG, CLONE, COLLATION, CREDENTIAL, FILTER, GENERATED, IDENTIFIER, IDENTITY, MANAGED,
  MASK, NAMESPACE, OPTIONS, TIMESERIES, USING
}

sparkClause
  : USING provider=tableName
  | OPTIONS opts=properties
  | clusterBy=CLUSTER BY (group | WORD)
  | collation=DEFAULT COLLATION name
  | WITH (credential=LPAREN CREDENTIAL name RPAREN | ROW FILTER tableName ON group)
  ;

sparkColumnOption
  : GENERATED (ALWAYS | BY DEFAULT) AS (identity=IDENTITY group? | group)
  | mask=MASK tableName (USING COLUMNS group)?
  ;
