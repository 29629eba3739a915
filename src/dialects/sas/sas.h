// The parts of the SAS dialect, for one another.
#pragma once

#include "dialects/dialect.h"

namespace ddlport::sas {

inline constexpr int kLongestChar = 32767;
/// The reason of every column that takes `sas.string-length`.
inline constexpr const char* kCappedReason = "a SAS character variable has a fixed width";

/// They allow name literals.
inline constexpr Text kNameOptions = "options validvarname=any validmemname=extend;";

const Syntax& syntax();
bool readBlock(Splitter& splitter, Statement& statement, Text firstWord);
/// Makes each EXECUTE the statement that it passes on, in the dialect of its connection.
void openPassThroughs(Text script, std::vector<Statement>& statements);
Parsed build(Reader& reader, StatementKind kind);

// Reading passes.
void resolveTypes(Table& table, Job& job);
void validate(Table& table, Job& job);

// Writing passes.
void honourSasfmt(Table& table, Job& job);
void mapLayout(Table& table, Job& job);
void fitLabels(Table& table, Job& job);

std::span<const TypeRule> typeRules();
const Printer& printer();

}  // namespace ddlport::sas
