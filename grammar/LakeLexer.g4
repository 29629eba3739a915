// HiveQL and Spark SQL.
lexer grammar LakeLexer;

import CommonLexer;

LINE_COMMENT : '--' ~[\r\n]* ;
STRING : '\'' ('\\' . | ~['\\])* '\'' | '"' ('\\' . | ~["\\])* '"' ;
STRING_RAW : [rR] ('\'' ~'\''* '\'' | '"' ~'"'* '"') ;
QUOTED_NAME : '`' (~'`' | '``')* '`' ;
NUMBER : DIGITS ('.' DIGITS ([bB]? [dD] | [fF])?)? EXPONENT? ;
WORD : PART+ ;
VARIABLE : PART* PLACEHOLDER (PART | PLACEHOLDER)* ;

fragment PART : LETTER | [0-9] ;
