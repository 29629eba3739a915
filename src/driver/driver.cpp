// Shares a run's inputs out among threads.
#include "driver/driver.h"

#include "base/parallel.h"
#include "driver/committer.h"

namespace ddlport {
namespace {

/// About this much input makes a batch.
constexpr size_t kBatchBytes = size_t{64} << 10U;
/// A larger input gets all the threads to itself.
constexpr size_t kSmallInput = size_t{192} << 10U;
constexpr size_t kMostInputsInBatch = 24;

class Driver {
 public:
  Driver(std::span<const Input> inputs, const Settings& settings, Sink& sink, Extension* extension)
      : inputs_(inputs),
        options_(settings.options),
        sink_(sink),
        catalog_(inputs, settings),
        run_{settings, catalog_, extension, std::vector<std::atomic<bool>>(options_.tables.size())},
        committer_(run_, sink) {}

  Summary run() {
    const size_t threads = std::max(options_.threads, 1U);
    const size_t group = std::clamp<size_t>(inputs_.size() / (threads * 8), 1, kMostInputsInBatch);
    forEachInOrder<Batch>((inputs_.size() + group - 1) / group, options_.threads,
                          [&](size_t number, Batch& batch) {
                            convertInputs(number * group,
                                          std::min(inputs_.size(), (number + 1) * group), batch);
                          },
                          [&](size_t /*number*/, Batch& batch) { commitInputs(batch); });
    return committer_.finish();
  }

 private:
  void convertInputs(size_t first, size_t end, Batch& batch) {
    batch.clear();
    Parser parser;
    size_t bytes = 0;
    for (size_t input = first; input < end; ++input) {
      Batch::Part& part =
          batch.parts.emplace_back(Batch::Part{.input = input, .deferred = Bytes(inputs_[input])});
      bytes += part.deferred->view().size();
      if (part.deferred->view().size() <= kSmallInput && bytes <= 4 * kSmallInput) {
        part.script = catalog_.read(catalog_.firstConverted() + input,
                                    *std::exchange(part.deferred, std::nullopt), 1);
        Worker(run_, *part.script, parser, batch)
            .convert(0, static_cast<Script::Index>(part.script->statements.size()));
      }
      part.recordsEnd = batch.records.size();
    }
  }

  void commitInputs(Batch& batch) {
    for (size_t i = 0; i < batch.parts.size(); ++i) {
      Batch::Part& part = batch.parts[i];
      committer_.begin(part.input);
      if (part.deferred) {
        convertLarge(part.input, *std::exchange(part.deferred, std::nullopt));
      } else {
        committer_.commit(batch, i);
      }
      committer_.end(part.input);
    }
  }

  void convertLarge(size_t input, Bytes bytes) {
    const std::shared_ptr<const Script> script =
        catalog_.read(catalog_.firstConverted() + input, std::move(bytes), options_.threads);
    catalog_.share(script);
    std::vector<Script::Index> starts;
    size_t next = 0;
    for (Script::Index i = 0; i < script->statements.size(); ++i) {
      const Statement& statement = script->statements[i];
      // A DROP stays with the CREATE after it, so that the table is converted once.
      const bool follows = i > 0 && script->statements[i - 1].kind == StatementKind::Drop &&
                           statement.span.begin < next + kBatchBytes;
      if (statement.span.begin < next || follows) continue;
      starts.push_back(i);
      next = statement.span.begin + kBatchBytes;
    }
    starts.push_back(static_cast<Script::Index>(script->statements.size()));
    forEachInOrder<Batch>(
        starts.size() - 1, options_.threads,
        [&](size_t number, Batch& batch) {
          batch.clear();
          Parser parser;
          Worker(run_, *script, parser, batch).convert(starts[number], starts[number + 1]);
          batch.parts.push_back({input, script, batch.records.size()});
        },
        [&](size_t number, Batch& batch) {
          committer_.commit(batch, 0);
          sink_.progress(static_cast<double>(number + 1) / static_cast<double>(starts.size()));
        });
  }

  std::span<const Input> inputs_;
  const Options& options_;
  Sink& sink_;
  Catalog catalog_;
  Run run_;
  Committer committer_;
};

class Collector final : public Sink {
 public:
  void write(std::string_view sql) override { result.sql.append(sql); }
  void diagnostic(const Diagnostic& diagnostic, const Origin& /*origin*/) override {
    result.diagnostics.push_back(diagnostic);
  }
  void table(TableResult&& table) override { result.tables.push_back(std::move(table)); }

  Result result;
};

}  // namespace

std::string_view version() { return DDLPORT_VERSION; }

Summary drive(std::span<const Input> inputs, const Settings& settings, Sink& sink,
              Extension* extension) {
  return Driver(inputs, settings, sink, extension).run();
}

Summary run(std::span<const Input> inputs, const Options& options, Sink& sink) {
  return drive(inputs, Settings(options), sink, nullptr);
}

Result convert(std::string_view text, const Options& options) {
  const Input input{"<text>", text};
  Collector collector;
  collector.result.summary = run({&input, 1}, options, collector);
  return std::move(collector.result);
}

}  // namespace ddlport
