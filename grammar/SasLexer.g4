lexer grammar SasLexer;

import CommonLexer;

STRING : QUOTED ;
QUOTED_NAME : QUOTED [nN] ;
NUMBER : (DIGITS ('.' [0-9]*)? | '.' DIGITS) EXPONENT? ;
WORD : '%'? LETTER PART* ;

// A format such as DATE9. or E8601DT26.6, or a libref with its dot.
DOTTED_WORD : IDENTIFIER '.' [0-9]* ;
VARIABLE : (LETTER PART*)? PLACEHOLDER (PART | PLACEHOLDER)* ;
DOLLAR : '$' ;

fragment PART : LETTER | [0-9] ;
fragment QUOTED : '\'' (~'\'' | '\'\'')* '\'' | '"' (~'"' | '""')* '"' ;
