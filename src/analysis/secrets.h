// Puts placeholders where a statement's values hold secrets, and says so.
#pragma once

#include "analysis/analysis.h"

namespace ddlport {

void hideTableSecrets(TableDefinition& table, Analysis& job);
void hidePropertySecrets(Properties& properties, const Analysis& job);
/// `what` is how a diagnostic names the value.
Text withoutSecrets(Text value, Span span, Text what, const Analysis& job);

}  // namespace ddlport
