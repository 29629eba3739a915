// A span is an offset into one input. What is taken from another is placed at one span of this one.
#pragma once

#include "base/arena.h"
#include "model/statement.h"

namespace ddlport {

void respan(Table& table, Span span, Arena& arena);
void respan(Change& change, Span span, Arena& arena);

}  // namespace ddlport
