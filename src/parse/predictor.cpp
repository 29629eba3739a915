#include "parse/predictor.h"

namespace ddlport {

namespace atn = antlr4::atn;

PredictionCache::PredictionCache(const atn::ATN& atn) {
  decisions.reserve(atn.getNumberOfDecisions());
  for (size_t i = 0; i < atn.getNumberOfDecisions(); ++i) decisions.emplace_back(atn.getDecisionState(i), i);
}

Predictor::Predictor(ParserBase& owner)
    : PredictionCache(owner.getATN()),
      ParserATNSimulator(&owner, owner.getATN(), decisions, contexts),
      owner_(owner),
      choices_(decisions.size()) {
  setPredictionMode(atn::PredictionMode::SLL);
}

/// Walks the grammar's states from each alternative to the tokens that can come first, past the
/// end of the rule to any caller.
std::unique_ptr<Predictor::Choices> Predictor::choicesOf(size_t decision) const {
  auto choices = std::make_unique<Choices>();
  const auto& alternatives = atn.getDecisionState(decision)->transitions;
  for (size_t i = 0; i < alternatives.size(); ++i) {
    const auto alternative = static_cast<std::uint8_t>(i + 1);
    std::vector<bool> seen(atn.states.size());
    // Returns whether the end of the state's rule is reached without a token.
    const auto walk = [&](const auto& self, const atn::ATNState* state, bool called) -> bool {
      if (called && atn::RuleStopState::is(state)) return true;
      if (!called && seen[state->stateNumber]) return false;
      if (!called) seen[state->stateNumber] = true;
      bool ends = false;
      for (const auto& edge : state->transitions) {
        if (atn::RuleTransition::is(*edge)) {
          const auto* after = static_cast<const atn::RuleTransition&>(*edge).followState;
          ends = (self(self, edge->target, true) && self(self, after, called)) || ends;
        } else if (edge->isEpsilon()) {
          ends = self(self, edge->target, called) || ends;
        } else {
          for (size_t type = 0; type < tok::kParserTokens; ++type) {
            if (!edge->matches(type == tok::NONE ? antlr4::Token::EOF : type, 1, atn.maxTokenType)) continue;
            std::uint8_t& choice = (*choices)[type];
            choice = choice == 0 || choice == alternative ? alternative : kSeveral;
          }
        }
      }
      return ends;
    };
    walk(walk, alternatives[i]->target, false);
  }
  return choices;
}

size_t Predictor::adaptivePredict(antlr4::TokenStream* tokens, size_t decision, antlr4::ParserRuleContext* context) {
  if (owner_.failure.token != nullptr) return atn::ATN::INVALID_ALT_NUMBER;
  if (!choices_[decision]) choices_[decision] = choicesOf(decision);
  const std::uint8_t choice = (*choices_[decision])[static_cast<SqlTokens*>(tokens)->current->type];
  if (choice == 0) owner_.fail();
  if (choice != kSeveral) return choice;
  try {
    return ParserATNSimulator::adaptivePredict(tokens, decision, context);
  } catch (const antlr4::NoViableAltException& error) {
    // Follow the alternative that got furthest, to fail at the token that is really wrong.
    return error.getDeadEndConfigs()->getAlts().nextSetBit(0);
  }
}

}  // namespace ddlport
