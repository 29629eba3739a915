#include "ast/fragment.h"

namespace ddlport::ast {
namespace {

Fragment rewrite(Fragment fragment, Arena& arena, const std::function<Text(Text)>& replace,
                 const MentionWriter& write) {
  const std::span<Mention> mentions = arena.array<Mention>(fragment.mentions.size());
  std::string text;
  size_t done = 0;
  for (size_t i = 0; i < mentions.size(); ++i) {
    const Mention& old = fragment.mentions[i];
    text.append(replace(fragment.text.substr(done, old.offset - done)));
    done = old.offset + old.size;
    mentions[i] = old;
    mentions[i].offset = static_cast<std::uint32_t>(text.size());
    write(text, mentions[i], fragment.text.substr(old.offset, old.size));
    mentions[i].size = static_cast<std::uint32_t>(text.size()) - mentions[i].offset;
  }
  text.append(replace(fragment.text.substr(done)));
  fragment.text = arena.keep(text);
  fragment.mentions = mentions;
  return fragment;
}

}  // namespace

Fragment rewriteMentions(const Fragment& fragment, Arena& arena, const MentionWriter& write) {
  return rewrite(fragment, arena, [](Text text) { return text; }, write);
}

Fragment rewriteAroundMentions(const Fragment& fragment, Arena& arena,
                               const std::function<Text(Text)>& replace) {
  const auto keep = [](std::string& out, Mention& /*mention*/, Text spelling) {
    out.append(spelling);
  };
  return rewrite(fragment, arena, replace, keep);
}

}  // namespace ddlport::ast
