// Diagnostics on stderr, in each format.
#pragma once

#include <memory>

#include "cli/output.h"
#include "ddlport/ddlport.h"

namespace ddlport::cli {

class Renderer {
 public:
  /// Throws `Error` for an unknown format.
  static std::unique_ptr<Renderer> make(Text format, bool errorsOnly);
  virtual ~Renderer() = default;

  void show(const Diagnostic& diagnostic, const Origin& origin);
  /// A diagnostic about a whole file, or about none.
  void plain(Text name, const std::string& file, Text message);
  /// Replaces the last progress line, if this format and stderr can have one.
  virtual void progress(Text /*line*/) {}
  /// `summary` is null if the run was cut short.
  void finish(const Summary* summary, bool checkedOnly);

 protected:
  Renderer();
  virtual void render(std::string& out, const Diagnostic& diagnostic, const Origin& origin) = 0;
  virtual void close(std::string& /*out*/, const Summary* /*summary*/, bool /*checkedOnly*/) {}

  Writer stderr_;
  bool errorsOnly_ = false;
  bool terminal_;

 private:
  std::string text_;
};

std::unique_ptr<Renderer> makeTextRenderer();
std::unique_ptr<Renderer> makeSarifRenderer();

}  // namespace ddlport::cli
