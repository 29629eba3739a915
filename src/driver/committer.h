// The one place where results meet in input order: it applies what depends on earlier tables, and
// hands everything to the sink.
#pragma once

#include <deque>
#include <map>
#include <set>

#include "driver/excerpt.h"
#include "driver/worker.h"

namespace ddlport {

/// The target names taken so far, in little memory.
class NameRegistry {
 public:
  struct Entry {
    std::uint64_t target;
    std::uint32_t source;
    std::uint32_t input;
    std::uint32_t line;  ///< 0 while the name is free
  };

  Entry& operator[](std::uint64_t target);

 private:
  std::uint32_t& slotOf(std::uint64_t target);

  std::deque<Entry> entries_;
  std::vector<std::uint32_t> slots_;  ///< one more than an index into `entries_`
};

class Committer {
 public:
  Committer(Run& run, Sink& sink);

  void begin(size_t input);
  void commit(Batch& batch, size_t part);
  void end(size_t input);
  Summary finish();

 private:
  void checkNames(const Record& record, const Script& script);
  /// Whether the CREATE says again what an earlier one said, and the output still runs.
  bool isHarmlessRepeat(const Record& record, const Script& script);
  void checkServer(const std::pair<Text, Text>& server, const Record& record);
  void add(Code code, const Record& record, std::initializer_list<Text> arguments);
  /// Passes on the findings that count; returns the worst.
  const Finding* tell(const Record& record, const Script& script,
                      std::span<const Located> findings);
  /// Tells of something in the options that had no effect.
  void tellUnused(Code code, Text file, std::uint32_t line, std::initializer_list<Text> arguments);
  void write(Text sql);
  /// Writes the tables that were moved behind a statement before this one.
  void writeMovedBefore(Script::Index statement);
  void flush();
  void count(Record& record, const Finding* worst);

  Run& run_;
  const Options& options_;
  Sink& sink_;
  const Printer* printer_;
  Summary summary_;
  NameRegistry names_;
  std::map<std::string, std::string, std::less<>> serverRoots_;
  std::set<std::string> conflicts_;
  CodeSet told_;
  bool opened_ = false;
  bool afterMarker_ = false;
  Text pending_;  ///< output that follows on in the batch, and is not yet written
  /// The SQL of moved tables, by the statement that they follow and their rank.
  std::map<std::pair<Script::Index, std::uint32_t>, std::string> moved_;
  std::deque<std::string> messages_;
  std::vector<Located> added_;
  std::string annotations_;
  size_t toldOfRecord_ = 0;
  Diagnostic diagnostic_;
  Excerpts excerpts_;
};

}  // namespace ddlport
