// Diagnostics for people: the source line with a caret, then counts.
#include <clocale>
#include <cstdlib>
#include <cwchar>
#include <map>
#include <utility>

#include "cli/renderer.h"

namespace ddlport::cli {
namespace {

constexpr size_t kShownOfEachCode = 3;
/// On a terminal. The first error of each code is shown even after these.
constexpr size_t kShownErrors = 20;

/// How many cells a terminal gives the text.
size_t cellsOf(Text text) {
  size_t cells = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (isAscii(text[i])) {
      ++cells;
    } else if (!isUtf8Tail(text[i])) {
      static const locale_t kUtf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
      const locale_t before = uselocale(kUtf8);
      cells += std::abs(wcwidth(static_cast<wchar_t>(firstCodePoint(text.substr(i)))));
      uselocale(before);
    }
  }
  return cells;
}

std::string counted(size_t count, Text noun) {
  return cat(count, ' ', noun, count == 1 ? "" : "s");
}

class TextRenderer final : public Renderer {
 public:
  TextRenderer() {
    const char* noColour =
        std::getenv("NO_COLOR");                 // NOLINT(concurrency-mt-unsafe): before any thread
    const char* terminal = std::getenv("TERM");  // NOLINT(concurrency-mt-unsafe)
    coloured_ = terminal_ && (noColour == nullptr || *noColour == '\0') &&
                (terminal == nullptr || Text(terminal) != "dumb");
  }

  void progress(Text line) override {
    if (!terminal_ || errorsOnly_) return;
    std::string out;
    clearProgress(out);
    stderr_.write(out.append(line));
    stderr_.flush();
    progressCells_ = line.size();
  }

 private:
  [[nodiscard]] Text colour(Text code) const { return coloured_ ? code : ""; }
  [[nodiscard]] Text colour(Severity severity) const {
    return colour(severity == Severity::Error     ? "\x1b[1;31m"
                  : severity == Severity::Warning ? "\x1b[1;33m"
                                                  : "\x1b[1;36m");
  }

  void clearProgress(std::string& out) {
    if (progressCells_ > 0)
      append(out, '\r', std::string(std::exchange(progressCells_, 0), ' '), '\r');
  }

  void render(std::string& out, const Diagnostic& diagnostic, const Origin& origin) override {
    const bool error = diagnostic.severity == Severity::Error;
    const size_t count = ++counts_[{diagnostic.severity, diagnostic.kind}];
    if (!error && count > kShownOfEachCode) return;
    if (error && terminal_ && ++errors_ > kShownErrors && count > 1) {
      ++hiddenErrors_;
      return;
    }
    clearProgress(out);
    const Text reset = colour("\x1b[0m");
    const Text dim = colour("\x1b[34m");
    append(out, colour(diagnostic.severity), severityName(diagnostic.severity), '[',
           diagnostic.kind->code, ']', reset, colour("\x1b[1m"), ": ", diagnostic.message, reset,
           '\n');
    if (origin.file().empty()) return;
    const Position at = diagnostic.range.start;
    const std::string number = cat(at.line);
    const std::string margin(number.size(), ' ');
    append(out, margin, dim, "--> ", reset);
    appendPrintable(out, origin.file());
    if (at.line > 0) append(out, ':', at.line, ':', at.column);
    out.push_back('\n');
    if (const Excerpt line = origin.excerpt(); !line.before.empty() || !line.marked.empty()) {
      append(out, dim, number, " | ", reset, line.before, line.marked, line.after, '\n', margin,
             dim, " | ", reset, std::string(cellsOf(line.before), ' '), colour(diagnostic.severity),
             std::string(std::max<size_t>(cellsOf(line.marked), 1), '^'), reset, '\n');
    }
    if (count == 1 && diagnostic.severity != Severity::Note)
      append(out, margin, dim, " = ", reset, diagnostic.kind->remedy, '\n');
    out.push_back('\n');
  }

  void close(std::string& out, const Summary* summary, bool checkedOnly) override {
    clearProgress(out);
    if (hiddenErrors_ > 0)
      append(out, "Not shown: ", counted(hiddenErrors_, "more error"),
             "; --diagnostics concise lists them all, and so does `2> FILE`.\n");
    if (summary == nullptr || errorsOnly_) return;
    bool hidden = false;
    for (auto entry = counts_.rbegin(); entry != counts_.rend(); ++entry) {
      const auto& [severity, kind] = entry->first;
      const std::string count = cat(entry->second);
      hidden = hidden || (severity != Severity::Error && entry->second > kShownOfEachCode);
      append(out, std::string(7 - std::min<size_t>(count.size(), 7), ' '), count, "  ",
             colour(severity), severityName(severity), '[', kind->code, ']', colour("\x1b[0m"), ' ',
             kind->name, '\n');
    }
    if (hidden)
      out.append(
          "Only the first 3 of each warning and note are shown; --diagnostics concise lists them "
          "all.\n");
    append(out, counted(summary->converted, "table"),
           checkedOnly ? " accepted, " : cat(" converted (", summary->changed, " changed), "),
           summary->failed, " failed; ", counted(summary->errors, "error"), ", ",
           counted(summary->warnings, "warning"), ", ", counted(summary->notes, "note"), '\n');
  }

  bool coloured_;
  size_t progressCells_ = 0;
  size_t errors_ = 0;
  size_t hiddenErrors_ = 0;
  std::map<std::pair<Severity, const DiagnosticKind*>, size_t> counts_;
};

}  // namespace

std::unique_ptr<Renderer> makeTextRenderer() { return std::make_unique<TextRenderer>(); }

}  // namespace ddlport::cli
