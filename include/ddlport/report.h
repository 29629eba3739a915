// A run's results as one JSON document or one HTML page.
#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "ddlport/ddlport.h"

namespace ddlport {

/// Records a run that has `Options::describeTables` set, and passes it on to another sink.
class Report final : public Sink {
 public:
  enum class Form : std::uint8_t { Html, Json };

  Report(const Options& options, Sink& next);

  void beginInput(std::size_t index) override { next_.beginInput(index); }
  void write(std::string_view sql) override { next_.write(sql); }
  void diagnostic(const Diagnostic& diagnostic, const Origin& origin) override;
  void table(TableResult&& table) override;
  void progress(double fraction) override { next_.progress(fraction); }
  void endInput(std::size_t index) override { next_.endInput(index); }

  /// The document, in pieces to be written one after the other. Call it once, after the run.
  std::vector<std::string> finish(const Summary& summary, Form form);

 private:
  struct Pending {
    Diagnostic diagnostic;
    std::string file;
  };

  void recordOthers(std::size_t count);

  const Options& options_;
  Sink& next_;
  std::vector<Pending> pending_;
  std::size_t pendingCount_ = 0;
  std::vector<std::string> tables_;
  std::string others_;
  std::map<const DiagnosticKind*, std::size_t> codes_;
  std::unordered_map<std::string, std::size_t> mappings_;
};

}  // namespace ddlport
