// A Databricks notebook as a source file. Its own language stands as it is; a cell in another one
// is in comments that start with MAGIC.
#include <utility>

#include "source/code.h"
#include "source/wrappers.h"

namespace ddlport {
namespace {

constexpr Text kSqlComment = "--";

/// How comments start in the notebook's own language; empty if the text is no notebook.
Text commentMarkOf(Text head) {
  const size_t title = head.find("Databricks notebook source");
  if (title != Text::npos) {
    const size_t start = head.rfind('\n', title) + 1;
    const Text mark = trim(head.substr(start, title - start));
    if (isOneOf(mark, "-- # //")) return mark;
  }
  if (contains(head, '%') && contains(head, "-- MAGIC %")) return kSqlComment;
  return head.starts_with("# MAGIC %") ? "#" : "";
}

class NotebookReader {
 public:
  explicit NotebookReader(Text mark)
      : inSql_(mark == kSqlComment),
        magic_(cat(mark, " MAGIC")),
        cellBreak_(cat(mark, " COMMAND ----------")) {}

  std::string run(Text text) {
    for (LineReader lines(text); !lines.done();) {
      const Text line = lines.next();
      if (line.starts_with(cellBreak_)) {
        endCode();
        language_ = Language::Unstated;
        out_.keepLine("-- COMMAND ----------");
      } else if (trim(line).starts_with(magic_)) {
        magicLine(line);
      } else if (inSql_) {
        endCode();
        out_.keepLine(line);
      } else {
        append(code_, line, '\n');
      }
    }
    endCode();
    return out_.take();
  }

 private:
  enum class Language : std::uint8_t { Unstated, Sql, Code, Other };

  void magicLine(Text line) {
    Text content = line.substr(std::min(line.find(magic_) + magic_.size() + 1, line.size()));
    if (language_ == Language::Unstated && trim(content).starts_with('%')) {
      endCode();
      const Text command = trim(content).substr(0, trim(content).find_first_of(" \t"));
      language_ = languageOf(command);
      if (command == "%run") {
        out_.margin(line.size() - content.size());
        out_.keepLine(content);
        return;
      }
      content.remove_prefix(content.find('%') + command.size());
    }
    if (language_ == Language::Code) {
      append(code_, content, '\n');
      return;
    }
    endCode();
    if (language_ == Language::Sql) {
      out_.margin(line.size() - content.size());
      out_.keep(content);
    } else if (inSql_) {
      out_.keep(line);
    }
    out_.endLine();
  }

  static Language languageOf(Text command) {
    if (sameWord(command, "%sql")) return Language::Sql;
    return isOneOf(command, "%python %py %scala %r") ? Language::Code : Language::Other;
  }

  void endCode() { keepSqlOfCode(std::exchange(code_, {}), out_); }

  bool inSql_;
  std::string magic_;
  std::string cellBreak_;
  Language language_ = Language::Unstated;  ///< of the cell's MAGIC lines
  std::string code_;                        ///< the lines of code that are yet to be written
  LineWriter out_;
};

}  // namespace

Unwrapped withoutNotebook(Text text) {
  const Text mark = commentMarkOf(headOf(text));
  if (mark.empty()) return std::nullopt;
  std::string sql = NotebookReader(mark).run(text);
  if (trim(sql) == trim(text)) return std::nullopt;
  return sql;
}

}  // namespace ddlport
