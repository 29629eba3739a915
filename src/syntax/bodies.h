// Finds the end of a routine or block whose body is bare statements, each with its own semicolon.
#pragma once

#include "syntax/splitter.h"

namespace ddlport {

/// Whether the words after CREATE make a routine whose body is not in quotes.
bool createsBareRoutine(Scanner words);

/// Makes the statement reach to the END that matches its start. Without one, it is `Unclosed`.
void readBody(Splitter& splitter, Statement& statement);

}  // namespace ddlport
