// Build step: for each decision of the parser grammar and each token, the alternative that the
// token alone settles. With it, most scripts are parsed without loading ANTLR's ATN at all.
//
// Usage: make_choice_table Sql.interp OUT_FILE
#include <antlr4-runtime.h>
#include <misc/InterpreterDataReader.h>

#include <fstream>
#include <iostream>
#include <string>
#include <vector>

namespace {

namespace atn = antlr4::atn;

// As src/syntax/parser_base.h reads them. Any other value is the number of an alternative.
constexpr size_t kNoChoice = 0;
constexpr size_t kSeveral = 0xff;

/// Walks from an alternative to the tokens that can come first, past the end of its rule to any
/// caller.
class Walk {
 public:
  Walk(const atn::ATN& grammar, size_t alternative, std::vector<size_t>& choices)
      : grammar_(grammar),
        alternative_(alternative),
        choices_(choices),
        seen_(grammar.states.size()) {}

  /// Returns whether the end of a `called` rule is reached without a token.
  bool from(const atn::ATNState* state, bool called) {
    if (called && atn::RuleStopState::is(state)) return true;
    if (!called) {
      if (seen_[state->stateNumber]) return false;
      seen_[state->stateNumber] = true;
    }
    bool ends = false;
    for (const auto& edge : state->transitions) {
      if (atn::RuleTransition::is(*edge)) {
        const auto& call = static_cast<const atn::RuleTransition&>(*edge);
        const bool mayBeEmpty = from(call.target, true);
        if (mayBeEmpty && from(call.followState, called)) ends = true;
      } else if (edge->isEpsilon()) {
        if (from(edge->target, called)) ends = true;
      } else {
        mark(*edge);
      }
    }
    return ends;
  }

 private:
  void mark(const atn::Transition& edge) {
    for (size_t type = 0; type < choices_.size(); ++type) {
      if (!edge.matches(type == 0 ? antlr4::Token::EOF : type, 1, grammar_.maxTokenType)) continue;
      const bool isTaken = choices_[type] != kNoChoice && choices_[type] != alternative_;
      choices_[type] = isTaken ? kSeveral : alternative_;
    }
  }

  const atn::ATN& grammar_;
  size_t alternative_;
  std::vector<size_t>& choices_;
  std::vector<bool> seen_;
};

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> args(argv, argv + argc);
  const auto data = antlr4::misc::InterpreterDataReader::parseFile(args.at(1));
  std::ofstream out(args.at(2));
  out << "// Generated from the parser grammar.\n";
  for (const atn::DecisionState* decision : data.atn->decisionToState) {
    std::vector<size_t> choices(data.atn->maxTokenType + 1);
    for (size_t i = 0; i < decision->transitions.size(); ++i)
      Walk(*data.atn, i + 1, choices).from(decision->transitions[i]->target, false);
    out << '{';
    for (const size_t choice : choices) out << choice << ',';
    out << "},\n";
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << "make_choice_table: " << error.what() << '\n';
  return 1;
}
