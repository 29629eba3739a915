#pragma once

#include <array>
#include <memory>

#include "parse/parser_base.h"

namespace ddlport {

/// What ANTLR's prediction learns. Each parser has its own, so that threads do not wait on it.
struct PredictionCache {
  explicit PredictionCache(const antlr4::atn::ATN& atn);

  std::vector<antlr4::dfa::DFA> decisions;
  antlr4::atn::PredictionContextCache contexts;
};

/// ANTLR's SLL prediction, behind a table of the choices that one token settles.
class Predictor final : private PredictionCache, public antlr4::atn::ParserATNSimulator {
 public:
  explicit Predictor(ParserBase& owner);

  size_t adaptivePredict(antlr4::TokenStream* tokens, size_t decision, antlr4::ParserRuleContext* context) override;

 private:
  using Choices = std::array<std::uint8_t, tok::kParserTokens>;
  static constexpr std::uint8_t kSeveral = 0xff;

  [[nodiscard]] std::unique_ptr<Choices> choicesOf(size_t decision) const;

  ParserBase& owner_;
  std::vector<std::unique_ptr<Choices>> choices_;
};

}  // namespace ddlport
