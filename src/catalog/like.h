// What each engine's CREATE TABLE ... LIKE copies.
#pragma once

#include "model/table.h"

namespace ddlport {

/// Replaces one of the table's LIKEs with what it takes from `source`.
void expandLike(Table& table, size_t likeNumber, Table source);

}  // namespace ddlport
