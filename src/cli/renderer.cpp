#include "cli/renderer.h"

#include <unistd.h>

namespace ddlport::cli {
namespace {

class NamedFile final : public Origin {
 public:
  explicit NamedFile(Text name) : name_(name) {}
  [[nodiscard]] std::string_view file() const override { return name_; }
  [[nodiscard]] Excerpt excerpt() const override { return {}; }

 private:
  Text name_;
};

class ConciseRenderer final : public Renderer {
  void render(std::string& out, const Diagnostic& diagnostic, const Origin& origin) override {
    appendPrintable(out, origin.file().empty() ? "ddlport" : origin.file());
    const Position at = diagnostic.range.start;
    if (at.line > 0) append(out, ':', at.line, ':', at.column);
    append(out, ": ", severityName(diagnostic.severity), '[', diagnostic.kind->code,
           "]: ", diagnostic.message, '\n');
  }
};

class JsonRenderer final : public Renderer {
  void render(std::string& out, const Diagnostic& diagnostic, const Origin& origin) override {
    const Range& range = diagnostic.range;
    append(out, R"({"severity":")", severityName(diagnostic.severity), R"(","code":")",
           diagnostic.kind->code, R"(","name":")", diagnostic.kind->name, R"(","message":)");
    appendJson(out, diagnostic.message);
    if (origin.file() != file_ || quotedFile_.empty()) {
      std::string printable;
      appendPrintable(printable, file_ = origin.file());
      quotedFile_.clear();
      appendJson(quotedFile_, printable);
    }
    append(out, R"(,"file":)", quotedFile_, R"(,"line":)", range.start.line, R"(,"column":)",
           range.start.column, R"(,"end_line":)", range.end.line, R"(,"end_column":)",
           range.end.column);
    if (!diagnostic.table.empty()) appendJson(out.append(R"(,"table":)"), diagnostic.table);
    if (!diagnostic.replacement.empty())
      appendJson(out.append(R"(,"replacement":)"), diagnostic.replacement);
    out.append("}\n");
  }

  std::string file_;
  std::string quotedFile_;
};

}  // namespace

Renderer::Renderer() : stderr_(STDERR_FILENO, "to stderr"), terminal_(isatty(STDERR_FILENO) == 1) {}

std::unique_ptr<Renderer> Renderer::make(Text format, bool errorsOnly) {
  std::unique_ptr<Renderer> renderer;
  if (format == "text") renderer = makeTextRenderer();
  if (format == "concise") renderer = std::make_unique<ConciseRenderer>();
  if (format == "json") renderer = std::make_unique<JsonRenderer>();
  if (format == "sarif") renderer = makeSarifRenderer();
  if (!renderer) throw Error("--diagnostics: expected one of text, concise, json, sarif");
  renderer->errorsOnly_ = errorsOnly;
  return renderer;
}

void Renderer::show(const Diagnostic& diagnostic, const Origin& origin) {
  if (errorsOnly_ && diagnostic.severity != Severity::Error) return;
  text_.clear();
  render(text_, diagnostic, origin);
  stderr_.write(text_);
  if (terminal_) stderr_.flush();
}

void Renderer::plain(Text name, const std::string& file, Text message) {
  Diagnostic diagnostic{findDiagnosticKind(name), Severity::Error};
  appendPrintable(diagnostic.message, message);
  show(diagnostic, NamedFile(file));
}

void Renderer::finish(const Summary* summary, bool checkedOnly) {
  text_.clear();
  close(text_, summary, checkedOnly);
  stderr_.write(text_);
  stderr_.flush();
}

}  // namespace ddlport::cli
