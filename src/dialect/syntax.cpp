#include "dialect/syntax.h"

namespace ddlport {

void Syntax::index(std::initializer_list<Text> keywordLists, std::span<const OperatorRank> ranks) {
  WordMap<tok::Type> all;
  for (unsigned type = kFirstKeyword; type < tok::kParserTokens; ++type) {
    all.add(keywordText(type), static_cast<tok::Type>(type));
  }
  for (const Text list : keywordLists) {
    for (const Text word : split(list, ' ')) keywords.add(word, all.find(word));
  }
  for (const OperatorRank& rank : ranks) operators.addAll(rank.spellings, rank.token);
  for (const TypeName& type : typeNames) types.add(type.spelling, &type);
}

}  // namespace ddlport
