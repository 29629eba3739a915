// GaussDB(DWS), with standard_conforming_strings on.
lexer grammar DwsLexer;

import CommonLexer;

LINE_COMMENT : '--' ~[\r\n]* ;
STRING : ([nNbBxX] | [uU] '&')? '\'' (~'\'' | '\'\'')* '\'' ;
STRING_ESCAPED : [eE] ESCAPED ;
DOLLAR_OPEN : '$' (LETTER (LETTER | [0-9])*)? '$' ;
QUOTED_NAME : ([uU] '&')? '"' (~'"' | '""')* '"' | '`' (~'`' | '``')* '`' ;
NUMBER : (DIGITS ('.' [0-9]*)? | '.' DIGITS) EXPONENT? ;
WORD : LETTER PART* ;
VARIABLE : (LETTER PART*)? PLACEHOLDER (PART | PLACEHOLDER)* ;

fragment PART : LETTER | [0-9$#] ;
fragment ESCAPED : '\'' ('\\' . | ~['\\] | '\'\'')* '\'' ;
