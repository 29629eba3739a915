// Compares the definitions of one name that have no DROP or REPLACE between them.
#pragma once

#include "catalog/catalog.h"

namespace ddlport {

/// An earlier CREATE of the same name.
struct Rival {
  Place definition;
  bool differs = false;
};

/// For a CREATE: the table that it displaces, or that makes its IF NOT EXISTS do nothing.
std::optional<Rival> rivalOf(const Script& script, Script::Index definition, Catalog& catalog);

/// Of the tables that displaced one another up to this one, the last that differs from the next.
std::optional<Place> lastDifferentRival(const TableLife& table, Catalog& catalog);

}  // namespace ddlport
