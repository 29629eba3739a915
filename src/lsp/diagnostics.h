// A document's diagnostics in the protocol's form. A large file has thousands, so they are written
// as text, without a tree.
#pragma once

#include "lsp/document.h"

namespace ddlport::lsp {

/// Writes each diagnostic of a run over one document. All that it is given must outlive it.
class DiagnosticWriter final : public Sink {
 public:
  /// `showsRelated` says whether the client takes `relatedInformation`.
  DiagnosticWriter(JsonWriter& json, const Document& document, Text uri, bool showsRelated)
      : json_(json), document_(document), uri_(uri), showsRelated_(showsRelated) {}

  void diagnostic(const Diagnostic& diagnostic, const Origin& origin) override;

 private:
  void addRelatedInformation(const Diagnostic& diagnostic, Text ownFile);

  JsonWriter& json_;
  const Document& document_;
  Text uri_;
  bool showsRelated_;
};

/// The `diagnostics` array.
std::string diagnosticsOf(const Document& document, const Options& options, Text uri,
                          bool showsRelated);
/// A `diagnostics` array with one error, which says why the document could not be checked.
Json cannotRunDiagnostics(Text reason);

}  // namespace ddlport::lsp
