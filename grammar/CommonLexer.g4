// Tokens that every dialect has. The lexers read UTF-8 bytes, not characters: the build turns each
// into a flat table (tools/make_scan_tables.cpp), so they hold no predicate, action or recursion.
// A rule named STRING_something makes a STRING.
lexer grammar CommonLexer;

// U+00A0, U+3000 and a byte-order mark in mid-file are blanks.
BLANK : SPACE+ ;
NEWLINE : [\r\n] SPACE* ;
COMMENT_OPEN : '/*' ;

LPAREN : '(' ;
RPAREN : ')' ;
LBRACKET : '[' ;
RBRACKET : ']' ;
LT_ : '<' ;
GT : '>' ;
COMMA : ',' ;
DOT : '.' ;
CAST_TO : '::' ;
COLON : ':' ;
EQ : '=' ;
SIGN : [+\-] ;
SEMICOLON : ';' ;
OPERATOR : [*/%^&|~!?#@] | '||' | '!=' ;
OPEN_QUOTE : ['"`] ;
ILLEGAL : LEAD TAIL* | . ;

fragment SPACE : [ \t\f] | '\u00c2\u00a0' | '\u00e3\u0080\u0080' | '\u00ef\u00bb\u00bf' ;
fragment LEAD : [\u00c0-\u00ff] ;
fragment TAIL : [\u0080-\u00bf] ;
fragment DIGITS : [0-9]+ ;
fragment EXPONENT : [eE] [+\-]? DIGITS ;
fragment IDENTIFIER : [a-zA-Z_] [a-zA-Z_0-9]* ;

// Any character beyond ASCII but the blanks and the blocks of general, CJK and full-width
// punctuation, which are typing mistakes outside quotes.
fragment WIDE_LETTER
  : [\u00c3-\u00df] TAIL
  | [\u00e0\u00e1\u00e4-\u00ee] TAIL TAIL
  | [\u00e2\u00e3] [\u0081-\u00bf] TAIL
  | '\u00ef' [\u0080-\u00ba\u00be] TAIL
  | [\u00f0-\u00f4] TAIL TAIL TAIL
  ;

fragment LETTER : [a-zA-Z_] | WIDE_LETTER ;
fragment SHELL_VARIABLE : '${' [a-zA-Z_0-9:.\-]+ '}' ;

fragment PLACEHOLDER
  : SHELL_VARIABLE
  | '{' IDENTIFIER '}'
  | '{{' ' '* IDENTIFIER ('.' IDENTIFIER)* ' '* '}}'
  | '@' IDENTIFIER
  | '&'+ IDENTIFIER '.'?
  ;
