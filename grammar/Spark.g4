// What only Spark SQL has, with the clauses of Delta, Iceberg and Databricks.
parser grammar Spark;

tokens {
  ALWAYS, CATALOG, CLONE, COLLATION, CREDENTIAL, FILTER, GENERATED, IDENTIFIER, IDENTITY, MANAGED,
  MASK, NAMESPACE, OPTIONS, TIMESERIES, USING,
  ILIKE, TRY_CAST
}

sparkClause
  : USING provider=tableName
  | OPTIONS opts=properties
  | clusterBy=CLUSTER BY (columns=group | WORD)
  | collation=DEFAULT COLLATION name
  | WITH (credential=LPAREN CREDENTIAL name RPAREN | ROW FILTER tableName ON columns=group)
  ;

sparkColumnOption
  : GENERATED (ALWAYS | BY DEFAULT) AS (identity=IDENTITY group? | formula=group)
  | mask=MASK tableName (USING COLUMNS columns=group)?
  ;
