// GaussDB(DWS) after SET standard_conforming_strings = off: a backslash escapes in every string.
lexer grammar DwsEscapingLexer;

import DwsLexer;

STRING : [nNbBxX]? ESCAPED ;
