// The one generated parser. It joins the dialects' grammars, so that a rule they share is written
// once and has one builder.
//
// A word is a keyword only in the dialects whose grammars declare it in `tokens`; elsewhere it is
// a plain WORD. That is how a shared rule refuses another dialect's clause. Keywords are not
// reserved: see `name`. No parse tree is built, so builders read labels and token ranges.
// Prediction is SLL, then LL if that fails, and an ambiguity goes to the first alternative.
parser grammar Sql;

options {
  superClass = ParserBase;
}

import Common, Expression, Lake, Hive, Impala, Spark, Dws, Sas;

@header {
#include "syntax/parser_base.h"
}

// How a statement that names a table starts; enough to link it to the table's other statements.
head
  : CREATE tableModifier* TABLE ifNotExists? table=tableName
  | REPLACE TABLE table=tableName
  | ALTER FOREIGN? TABLE ifExists? altered=alteredTable
    (RENAME (TO renamed=tableName)? | SET (SCHEMA moved=name)?)?
  | COMMENT ON (FOREIGN? TABLE | onColumn=COLUMN) table=tableName
  | DATA table=tableName
  ;
