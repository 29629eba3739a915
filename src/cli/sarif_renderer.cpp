// SARIF 2.1.0. Results come first, so that they can be written as they arrive.
#include <set>
#include <utility>

#include "cli/renderer.h"

namespace ddlport::cli {
namespace {

constexpr Text kOpening =
    R"({"version":"2.1.0","$schema":"https://json.schemastore.org/sarif-2.1.0.json","runs":[{"columnKind":"unicodeCodePoints","results":[)";

std::string uriOf(Text path) {
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (const char c : path) {
    const auto byte = static_cast<unsigned char>(c);
    isWordChar(c) || contains("/.-~", c)
        ? appendOne(uri, c)
        : append(uri, '%', "0123456789ABCDEF"[byte / 16], "0123456789ABCDEF"[byte % 16]);
  }
  return uri;
}

class SarifRenderer final : public Renderer {
  void render(std::string& out, const Diagnostic& diagnostic, const Origin& origin) override {
    append(out, kinds_.empty() ? kOpening : ",", "\n{\"ruleId\":\"", diagnostic.kind->code,
           R"(","level":")", severityName(diagnostic.severity), R"(","message":{"text":)");
    kinds_.insert(diagnostic.kind);
    appendJson(out, diagnostic.message);
    out.push_back('}');
    if (!origin.file().empty()) {
      if (origin.file() != file_) uri_ = uriOf(file_ = origin.file());
      append(out, R"(,"locations":[{"physicalLocation":{"artifactLocation":{"uri":")", uri_, "\"}");
      if (const auto& [start, end] = diagnostic.range; start.line > 0) {
        append(out, R"(,"region":{"startLine":)", start.line, R"(,"startColumn":)", start.column,
               R"(,"endLine":)", end.line, R"(,"endColumn":)", end.column, '}');
      }
      out.append("}}]");
    }
    out.push_back('}');
  }

  void close(std::string& out, const Summary* summary, bool /*checkedOnly*/) override {
    append(out, kinds_.empty() ? kOpening : "",
           "\n],\"invocations\":[{\"executionSuccessful\":", summary != nullptr ? "true" : "false",
           R"(}],"tool":{"driver":{"name":"ddlport","version":")", version(), R"(","rules":[)");
    appendEach(out, kinds_, ",", [&](const DiagnosticKind* kind) {
      append(out, "\n{\"id\":\"", kind->code, R"(","name":")", kind->name,
             R"(","defaultConfiguration":{"level":")", severityName(kind->severity),
             R"("},"shortDescription":{"text":")", kind->name, R"("},"fullDescription":{"text":)");
      appendJson(out, kind->cause);
      appendJson(out.append(R"(},"help":{"text":)"), kind->remedy);
      out.append("}}");
    });
    out.append("\n]}}}]}\n");
  }

  std::set<const DiagnosticKind*> kinds_;
  std::string file_;
  std::string uri_;
};

}  // namespace

std::unique_ptr<Renderer> makeSarifRenderer() { return std::make_unique<SarifRenderer>(); }

}  // namespace ddlport::cli
