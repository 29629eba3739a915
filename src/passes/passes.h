// The passes that serve every dialect. Each dialect lists the ones it needs, among its own.
#pragma once

#include <functional>

#include "passes/hazards.h"
#include "passes/job.h"

namespace ddlport {

// ---- The pipeline (pipeline.cpp).

/// Works out what the source table means, and checks it.
void readTable(Table& table, Job& job);
/// Rewrites a table that has been read until the target's printer can print it.
void writeTable(Table& table, Job& job);
/// A column's type as its dialect spells it.
std::string spellType(Dialect dialect, const Column& column);

// ---- Reading (source_checks.cpp).

void checkColumns(Table& table, Job& job);
void checkReferences(Table& table, Job& job);
void hideTableSecrets(Table& table, Job& job);
/// `value`, with a placeholder for any secret in it.
Text withoutSecrets(Text value, Span span, Text what, Job& job);
void hidePropertySecrets(Properties& properties, Job& job);

// ---- Files (files.cpp).

/// Decides between a table over the source's files and one of its own, and sets `external`.
/// `obstacle` is asked only about the first, once the location is known and mapped.
void settleKind(Table& table, Job& job, Obstacle (*obstacle)(const Table&, Job&));
/// `location` after --map-location.
Text mappedLocation(Text location, const Job& job);
/// The table's own folder below --transfer-dir, once it is sure to hold no other table's files.
Text transferFolder(const TableName& name, Text purpose, Job& job);
/// Stands for the name in a path, and holds nothing but letters, digits, _ and -.
std::string folderSegment(const Name& name);

// ---- Types (types.cpp).

void mapTypes(Table& table, Job& job);
/// The first column that the target's type table cannot lay over the files.
Obstacle typeObstacle(const Table& table, const Job& job);
/// The facts that the options alone settle.
std::uint32_t factsOf(const Options& options, Dialect from, Dialect to, Mapping mapping);

// ---- Names and comments (names.cpp).

/// Applies --map-schema and the target's rules to a table's or schema's name.
void mapName(TableName& name, Job& job);
void fitNames(Table& table, Job& job);
/// Cuts comments to the target's limits, in bytes or characters as its names are.
void fitComments(Table& table, Job& job, size_t longestOnColumn, size_t longestOnTable);

// ---- Layout and constraints (layout.cpp).

void movePartitionColumnsLast(Table& table);
/// Makes the partition columns ordinary ones.
void flattenPartitions(Table& table, Job& job);
/// Drops the distribution, ranges and storage parameters of a DWS source.
void dropWarehouseLayout(Table& table, Job& job);
/// Drops the clauses for which `keep` is false, or all where the target is another dialect.
void dropClauses(Table& table, Job& job, const std::function<bool(Clause::Kind)>& keep);
/// Drops the properties for which `drop` is true, in one warning.
void dropProperties(Properties& properties, Job& job,
                    const std::function<bool(const Property&)>& drop);
/// Drops the constraints for which `whyNot` gives a reason.
void dropConstraints(Table& table, Job& job, const std::function<Text(Constraint&)>& whyNot);
void dropNotNull(Column& column, Job& job, Text why);
/// Reports the SAS formats that say more than the target's types do.
void dropSasFormats(Table& table, Job& job);
/// The table's columns of these names, for a rule's `key`; reports one that it lacks.
std::vector<Name> configuredColumns(const Table& table, const std::vector<std::string>& names,
                                    Text key, Job& job);

// ---- Defaults (defaults.cpp).

/// Fits each DEFAULT to its column's target type. `whyNot` may give a reason to drop one.
void mapDefaults(Table& table, Job& job, const std::function<Text(const Column&)>& whyNot);

}  // namespace ddlport
