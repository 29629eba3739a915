// One line for each diagnostic, as compilers write them.
#include "cli/renderer.h"

namespace ddlport::cli {
namespace {

class ConciseRenderer final : public Renderer {
  void render(std::string& out, const Diagnostic& diagnostic, const Origin& origin) override {
    appendPlace(out, origin.file().empty() ? "ddlport" : origin.file(), diagnostic.range.start);
    append(out, ": ", severityName(diagnostic.severity), '[', diagnostic.kind->code,
           "]: ", diagnostic.message, '\n');
  }
};

}  // namespace

std::unique_ptr<Renderer> makeConciseRenderer() { return std::make_unique<ConciseRenderer>(); }

}  // namespace ddlport::cli
