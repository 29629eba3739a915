// Build step: runs ANTLR's lexer simulator over every state and byte of each lexer grammar, and
// writes the resulting automata as flat tables. The product then needs no lexer at run time.
//
// Usage: make_scan_tables ANTLR_OUTPUT_DIR OUT_DIR LEXER...
#include <antlr4-runtime.h>
#include <misc/InterpreterDataReader.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

namespace {

constexpr size_t kBytes = 256;

struct State {
  std::string token;  // empty unless the state accepts
  std::array<size_t, kBytes> next{};
};

class Explorer : public antlr4::atn::LexerATNSimulator {
 public:
  using LexerATNSimulator::LexerATNSimulator;

  /// State 0 is the dead end and state 1 the start.
  std::vector<State> explore(const antlr4::dfa::Vocabulary& vocabulary) {
    antlr4::ANTLRInputStream input("");
    auto start = computeStartState(&input, atn.modeToStartState[0]);
    std::vector<antlr4::dfa::DFAState*> found{ERROR.get(), addDFAState(start.release(), true)};
    std::map<antlr4::dfa::DFAState*, size_t> numbers{{found[0], 0}, {found[1], 1}};
    std::vector<State> states(1);
    for (size_t i = 1; i < found.size(); ++i) {
      State state;
      if (found[i]->isAcceptState) {
        state.token = vocabulary.getSymbolicName(found[i]->prediction);
        if (state.token.starts_with("STRING_")) state.token = "STRING";
      }
      for (size_t byte = 0; byte < kBytes; ++byte) {
        auto* target = computeTargetState(&input, found[i], byte);
        const auto [entry, isNew] = numbers.emplace(target, found.size());
        if (isNew) found.push_back(target);
        state.next[byte] = entry->second;
      }
      states.push_back(state);
    }
    return states;
  }
};

/// Merges equivalent states, so that a run of letters loops on one row.
std::vector<State> minimise(std::vector<State> states) {
  std::vector<size_t> group(states.size(), 0);
  for (size_t groups = 0;;) {
    std::map<std::pair<std::string, std::vector<size_t>>, size_t> seen;
    std::vector<size_t> refined;
    std::vector<State> merged;
    for (size_t i = 0; i < states.size(); ++i) {
      State state = states[i];
      for (size_t& target : state.next) target = group[target];
      std::vector<size_t> signature(state.next.begin(), state.next.end());
      signature.push_back(std::min<size_t>(i, 2));
      const auto [entry, isNew] = seen.emplace(std::pair(state.token, signature), seen.size());
      if (isNew) merged.push_back(state);
      refined.push_back(entry->second);
    }
    if (merged.size() == groups) return merged;
    groups = merged.size();
    group = refined;
  }
}

std::vector<State> automaton(const std::string& file) {
  const auto data = antlr4::misc::InterpreterDataReader::parseFile(file);
  std::vector<antlr4::dfa::DFA> dfa;
  dfa.emplace_back(data.atn->getDecisionState(0), 0);
  antlr4::atn::PredictionContextCache cache;
  return minimise(Explorer(*data.atn, dfa, cache).explore(data.vocabulary));
}

void writeTables(const std::string& in, const std::string& out,
                 const std::vector<std::string>& lexers) {
  std::vector<std::string> tokens{"NONE"};
  const auto parser = antlr4::misc::InterpreterDataReader::parseFile(in + "/Sql.interp");
  for (size_t type = 1; type <= parser.atn->maxTokenType; ++type) {
    tokens.emplace_back(parser.vocabulary.getSymbolicName(type));
  }
  const size_t parserTokens = tokens.size();

  std::ofstream source(out + "/scan_tables.cpp");
  std::ostringstream declarations;
  source
      << "// Generated from the lexer grammars.\n#include \"scan_tables.h\"\nnamespace ddlport {\n";
  for (const std::string& lexer : lexers) {
    source << "static const ScanState states" << lexer << "[] = {\n";
    for (const State& state : automaton(std::string(in).append("/").append(lexer) + ".interp")) {
      const std::string token = state.token.empty() ? "NONE" : state.token;
      if (std::ranges::find(tokens, token) == tokens.end()) tokens.push_back(token);
      source << "{{";
      for (const size_t target : state.next) source << target << ',';
      const bool last = std::ranges::count(state.next, 0) == kBytes;
      source << "}, tok::" << token << ", " << last << "},\n";
    }
    source << "};\nconst ScanState* const k" << lexer << " = states" << lexer << ";\n";
    declarations << "extern const ScanState* const k" << lexer << ";\n";
  }
  source << "}\n";

  std::ofstream header(out + "/scan_tables.h");
  header
      << "// Generated from the grammars.\n#pragma once\n#include <cstdint>\nnamespace ddlport {\n"
      << "namespace tok {\nenum Type : std::uint16_t {\n";
  for (const std::string& token : tokens) header << token << ",\n";
  header << "};\ninline constexpr unsigned kParserTokens = " << parserTokens << ";\n"
         << "inline constexpr const char* kNames[] = {\n";
  for (const std::string& token : tokens) header << '"' << token << "\",\n";
  header << "};\n}\nstruct ScanState { std::uint16_t next[256]; tok::Type token; bool last; };\n"
         << declarations.str() << "}\n";
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> args(argv, argv + argc);
  writeTables(args.at(1), args.at(2), {args.begin() + 3, args.end()});
  return 0;
} catch (const std::exception& error) {
  std::cerr << "make_scan_tables: " << error.what() << '\n';
  return 1;
}
