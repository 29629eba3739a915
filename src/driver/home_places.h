// A table may have parts that were written elsewhere: in the table that it is LIKE, or in an ALTER
// of another input. What is said about such a part is shown at the table's own statement, and
// points at the original as a second place.
#pragma once

#include "catalog/catalog.h"

namespace ddlport {

class HomePlaces {
 public:
  /// `changes` are those that the table was loaded with, and must outlive this.
  HomePlaces(Catalog& catalog, const Script& home, const DeclaredTable& table,
             std::span<const Place> changes);

  /// The span itself if it is in the table's CREATE, or in one of its changes in the same script.
  /// Otherwise the LIKE that copied it, or the table's name.
  [[nodiscard]] Span shownAt(Span span) const;
  void bringHome(Finding& finding, Arena& arena) const;

 private:
  /// A LIKE, and the CREATE of the table that it names.
  struct Copy {
    Span name;
    Place original;
  };

  [[nodiscard]] Place statementOf(Span span) const;
  [[nodiscard]] bool isChange(Place statement) const;

  Catalog& catalog_;
  const Script& home_;
  Span statement_;
  Span name_;
  std::span<const Place> changes_;
  std::vector<Copy> copies_;
};

}  // namespace ddlport
