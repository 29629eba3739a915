// SQL that goes back to its own dialect as the user wrote it, but for the names of its columns.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "base/arena.h"
#include "base/text.h"

namespace ddlport::ast {

struct Expression;

/// A place where a fragment refers to a column.
struct Mention {
  Text column;  ///< the name that the column has now
  std::uint32_t offset = 0;
  std::uint32_t size = 0;  ///< of its spelling in the fragment's text
  bool quoted = false;
};

/// Its memory belongs to an arena, and is shared between copies.
struct Fragment {
  Text text;  ///< on one line, without comments
  /// In the order of the text.
  std::span<const Mention> mentions;
  /// The expression in it, with the names that it was written with. Null if there is none.
  const Expression* tree = nullptr;
  /// The grammar could not read it all, so `mentions` has each word that may be a column.
  bool guessed = false;

  [[nodiscard]] bool empty() const { return text.empty(); }
};

/// Appends the new spelling of a mention, and may change the column that it names.
using MentionWriter = std::function<void(std::string& out, Mention& mention, Text spelling)>;

Fragment rewriteMentions(const Fragment& fragment, Arena& arena, const MentionWriter& write);
/// Replaces each stretch of text before, between and after the mentions.
Fragment rewriteAroundMentions(const Fragment& fragment, Arena& arena,
                               const std::function<Text(Text)>& replace);

}  // namespace ddlport::ast
