// Each returns the exit status, or throws `Error`.
#pragma once

#include "cli/command_line.h"
#include "cli/renderer.h"

namespace ddlport::cli {

/// convert, migrate and check.
int runOnInputs(const Request& request, Renderer& renderer);
int printTypes(const Request& request);
int explain(const Request& request);
int generate(const Request& request);

/// A type table with its columns lined up, or as Markdown.
std::string formatTypeTable(const Options& options, bool markdown);
/// Its cause, remedy and example, as Markdown that reads well in a terminal too.
std::string describe(const DiagnosticKind& kind);
std::string completions(Text shell);
std::string manPage();
std::string configSchema();

}  // namespace ddlport::cli
