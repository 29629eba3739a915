// What only Spark SQL has, with the clauses of Delta, Iceberg and Databricks.
parser grammar Spark;

tokens {
  ALWAYS, CATALOG, CLONE, COLLATION, CREDENTIAL, DEEP, FILTER, GENERATED, IDENTIFIER, IDENTITY,
  MANAGED, MASK, NAMESPACE, OPTIONS, SHALLOW, TIMESERIES, USING,
  ILIKE, TRY_CAST
}

// A table's query without AS before it. The token after WITH tells it from a clause.
sparkBareQuery
  : (SELECT | WITH WORD? ~(SERDEPROPERTIES | ROW | LPAREN | SEMICOLON) nameList? AS) (~SEMICOLON)*
  ;

// The same after an opening bracket. It takes three tokens to tell it from a column named `with`.
sparkBracketedQuery : WITH name AS (~SEMICOLON)* ;

sparkClone : (SHALLOW | DEEP)? keyword=CLONE (~SEMICOLON)* ;

sparkClause
  : USING provider=tableName                                                    # SparkProvider
  | OPTIONS opts=properties                                                     # SparkOptions
  | CLUSTER BY (columns=group | WORD)                                           # SparkClusterBy
  | DEFAULT COLLATION name                                                      # SparkCollation
  | WITH LPAREN CREDENTIAL name RPAREN                                          # SparkCredential
  | WITH ROW FILTER tableName ON columns=group                                  # SparkRowFilter
  ;

sparkColumnOption
  : GENERATED (ALWAYS | BY DEFAULT) AS (IDENTITY group? | formula=group)        # GeneratedOption
  | MASK tableName (USING COLUMNS columns=group)?                               # MaskOption
  ;
