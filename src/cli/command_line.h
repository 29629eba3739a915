// The one definition of the command line. Parsing, --help, completions, the man page and the
// reference all read it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/text.h"
#include "ddlport/config.h"

namespace ddlport::cli {

/// What was asked for.
struct Request {
  struct Given {
    const Setting* setting;
    std::string value;
  };

  std::string command;
  std::vector<std::string> arguments;
  std::vector<Given> settings;
  std::string out;
  std::string diagnostics = "text";
  std::string report;
  std::string config;
  std::string stdinName;
  std::string threads;
  bool check = false;
  bool quiet = false;
  bool verbose = false;
};

struct Option {
  Text flags;  ///< such as "-o,--out"
  Text value;  ///< its name or choices; empty for a switch
  Text initial;
  Text help;
  const Setting* setting = nullptr;
  std::string Request::* text = nullptr;
  bool Request::* flag = nullptr;
  Text commands = "convert migrate check";
};

struct Command {
  Text name;
  Text arguments;  ///< a name in brackets, or choices
  Text summary;
  Text examples;
};

inline constexpr Text kAbout =
    "Converts table definitions between HiveQL, Spark SQL, GaussDB(DWS) and SAS.";
inline constexpr Text kExitStatus =
    "Exit status: 0 if every table is converted; 1 after an error, or a warning under --strict; 2 "
    "if it could not run.";

std::span<const Command> commands();
std::vector<Option> optionsOf(const Command& command);

/// Nothing if it has printed help or the version. Throws `Error` for bad usage.
std::optional<Request> parseCommandLine(int argc, char** argv);

}  // namespace ddlport::cli
