#include "catalog/like.h"

namespace ddlport {

void expandLike(CreateTable& table, size_t likeNumber, CreateTable original, const Engine& engine) {
  const auto like = table.likes.begin() + static_cast<std::ptrdiff_t>(likeNumber);
  engine.asSource.copyLike(original, *like, table);
  for (Column& column : original.columns) column.remarks = {};
  table.columns.insert(table.columns.begin() + static_cast<std::ptrdiff_t>(like->position),
                       original.columns.begin(), original.columns.end());
  for (auto later = like + 1; later != table.likes.end(); ++later)
    later->position += original.columns.size();
  table.likes.erase(like);
}

}  // namespace ddlport
