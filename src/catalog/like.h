// CREATE TABLE ... LIKE.
#pragma once

#include "dialect/engine.h"

namespace ddlport {

/// Replaces one of the table's LIKEs with what the engine takes from `original`.
void expandLike(CreateTable& table, size_t likeNumber, CreateTable original, const Engine& engine);

}  // namespace ddlport
