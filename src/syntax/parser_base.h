// What the generated parser stands on. ANTLR's own base class allocates, dispatches and throws
// for every rule and token. The generated code calls its helpers by unqualified name, so the
// members here take their place with inline ones. No decision about the language is made here.
#pragma once

#include <antlr4-runtime.h>
#include <scan_tables.h>

#include <memory>
#include <vector>

#include "base/arena.h"
#include "base/span.h"
#include "base/text.h"

namespace ddlport {

/// Its text is a view of the input, or of the arena that holds a variable's value.
class SqlToken final : public antlr4::Token {
 public:
  SqlToken(tok::Type type, Text text, Span span)
      : span(span),
        type(type),
        size_(static_cast<std::uint32_t>(text.size())),
        data_(text.data()) {}

  /// As written, or as a variable's value has it.
  [[nodiscard]] Text text() const { return {data_, size_}; }

  [[nodiscard]] std::string getText() const override { return std::string(text()); }
  [[nodiscard]] size_t getType() const override {
    return type == tok::NONE ? antlr4::Token::EOF : static_cast<size_t>(type);
  }
  [[nodiscard]] size_t getLine() const override { return 0; }
  [[nodiscard]] size_t getCharPositionInLine() const override { return 0; }
  [[nodiscard]] size_t getChannel() const override { return DEFAULT_CHANNEL; }
  [[nodiscard]] size_t getTokenIndex() const override { return 0; }
  [[nodiscard]] size_t getStartIndex() const override { return span.begin; }
  [[nodiscard]] size_t getStopIndex() const override { return span.end - 1; }
  [[nodiscard]] antlr4::TokenSource* getTokenSource() const override { return nullptr; }
  [[nodiscard]] antlr4::CharStream* getInputStream() const override { return nullptr; }
  [[nodiscard]] std::string toString() const override { return getText(); }

  Span span;
  tok::Type type;

 private:
  std::uint32_t size_;
  const char* data_;
};

/// The tokens of one statement, the last of which is of type NONE.
class SqlTokens final : public antlr4::TokenStream {
 public:
  void consume() override {
    if (current->type != tok::NONE) ++current;
  }
  size_t LA(ssize_t k) override { return LT(k)->getType(); }
  SqlToken* LT(ssize_t k) override {
    if (k == 1) return current;
    // ANTLR counts the current token as 1, and the one before it as -1.
    const ssize_t distance = k < 0 ? k : k - 1;
    return std::clamp(current + distance, all.data(), &all.back());
  }
  ssize_t mark() override { return 0; }
  void release(ssize_t /*marker*/) override {}
  size_t index() override { return current - all.data(); }
  /// Prediction calls this to come back from looking ahead.
  void seek(size_t index) override {
    lookedAhead += std::max<std::ptrdiff_t>(current - &all[index], 0);
    current = &all[index];
  }
  size_t size() override { return all.size(); }
  [[nodiscard]] antlr4::Token* get(size_t index) const override {
    return const_cast<SqlToken*>(&all[index]);
  }
  [[nodiscard]] antlr4::TokenSource* getTokenSource() const override { return nullptr; }
  [[nodiscard]] std::string getSourceName() const override { return {}; }
  std::string getText() override { return {}; }
  std::string getText(const antlr4::misc::Interval& /*interval*/) override { return {}; }
  std::string getText(antlr4::RuleContext* /*context*/) override { return {}; }
  std::string getText(antlr4::Token* /*start*/, antlr4::Token* /*stop*/) override { return {}; }

  std::vector<SqlToken> all;
  SqlToken* current = nullptr;
  size_t lookedAhead = 0;  ///< how many tokens prediction has read in this statement
};

inline constexpr Text kTooDeep = "nesting is deeper than the limit of 100";

/// Where parsing stopped, and the first place in the grammar that looked at that token.
struct ParseFailure {
  const SqlToken* token = nullptr;
  size_t state = 0;
  antlr4::ParserRuleContext* context = nullptr;
  Text limit;  ///< says which limit was passed; empty for a syntax error
};

// NOLINTBEGIN(readability-identifier-naming, readability-convert-member-functions-to-static)
class ParserBase : public antlr4::Parser {
 public:
  explicit ParserBase(antlr4::TokenStream* tokens);
  ~ParserBase() override;

  /// Frees the contexts of the last statement.
  void forget() {
    _tracker.clear();
    _input->lookedAhead = 0;
  }

  /// Runs `rule` from `first`, and says in `failure` if it does not match. SLL prediction ignores
  /// the rules that are open, which is fast but can choose wrongly. So a failure after such a
  /// choice is tried again with LL prediction.
  template <class Rule>
  auto run(SqlToken* first, Rule rule) {
    startAt(first, antlr4::atn::PredictionMode::SLL);
    auto* matched = rule();
    const bool isSyntaxError = failure.token != nullptr && failure.limit.empty();
    if (!isSyntaxError || !lookedFurther_) return matched;
    const ParseFailure firstFailure = failure;
    startAt(first, antlr4::atn::PredictionMode::LL);
    matched = rule();
    if (failure.token != nullptr && failure.token <= firstFailure.token) failure = firstFailure;
    return matched;
  }

  /// Records a syntax error and jumps to the end of the tokens, from where every rule returns.
  SqlToken* fail() {
    look();
    if (failure.token == nullptr) failure = firstLook_;
    return _input->current = &_input->all.back();
  }

  antlr4::Token* match(size_t type) final { return _input->LA(1) == type ? consume() : fail(); }

  antlr4::Token* consume() final {
    SqlToken* token = _input->current;
    _input->consume();
    return token;
  }

  void enterRule(antlr4::ParserRuleContext* context, size_t state, size_t /*rule*/) final {
    setState(state);
    _ctx = context;
    _ctx->start = _input->current;
    if (++depth_ > kDeepestRules) failAtLimit(kTooDeep);
  }

  void exitRule() {
    --depth_;
    _ctx->stop = previousToken();
    setState(_ctx->invokingState);
    _ctx = static_cast<antlr4::ParserRuleContext*>(_ctx->parent);
  }

  /// A labelled alternative has a context of its own, which takes the place of the rule's.
  void enterOuterAlt(antlr4::ParserRuleContext* context, size_t /*alternative*/) final {
    _ctx = context;
  }

  // ANTLR turns a left-recursive rule into a loop, so a chain of operators adds no depth.

  using Parser::enterRecursionRule;
  void enterRecursionRule(antlr4::ParserRuleContext* context, size_t state, size_t rule,
                          int precedence) final {
    _precedenceStack.push_back(precedence);
    enterRule(context, state, rule);
  }

  /// What has been matched so far becomes the left operand of `context`.
  void pushNewRecursionContext(antlr4::ParserRuleContext* context, size_t /*state*/,
                               size_t /*rule*/) final {
    _ctx->stop = previousToken();
    context->start = _ctx->start;
    _ctx = context;
  }

  void unrollRecursionContexts(antlr4::ParserRuleContext* /*parent*/) final {
    _precedenceStack.pop_back();
    exitRule();
  }

  ParseFailure failure;

 protected:
  class Contexts {
   public:
    ~Contexts() { clear(); }

    template <class Context, class... Arguments>
    Context* createInstance(Arguments... arguments) {
      auto* context = new (arena_.allocate(sizeof(Context))) Context(arguments...);
      // One that has only ANTLR's members owns nothing, since no parse tree is built.
      if constexpr (sizeof(Context) > sizeof(antlr4::ParserRuleContext)) made_.push_back(context);
      return context;
    }

    void clear() {
      for (auto* context : made_) std::destroy_at(context);
      made_.clear();
      arena_.clear();
    }

   private:
    Arena arena_;
    std::vector<antlr4::ParserRuleContext*> made_;
  };

  struct ErrorHandler {
    const ErrorHandler* operator->() const { return this; }
    static void sync(ParserBase* parser) { parser->look(); }
    static antlr4::Token* recoverInline(ParserBase* parser) { return parser->fail(); }
    static void reportMatch(ParserBase* /*parser*/) {}
    static void reportError(ParserBase* parser, const antlr4::RecognitionException& /*error*/) {
      parser->fail();
    }
    static void recover(ParserBase* /*parser*/, std::exception_ptr& error) { error = nullptr; }
  };

  /// The alternative to take at a decision that the grammar does not make LL(1).
  size_t predict(size_t decision) {
    if (failure.token != nullptr) return antlr4::atn::ATN::INVALID_ALT_NUMBER;
    const std::uint8_t choice = kChoices[decision][_input->current->type];
    if (choice == kNoChoice) fail();
    return choice == kSeveral ? lookFurther(decision) : choice;
  }

  SqlTokens* _input;
  Contexts _tracker;
  ErrorHandler _errHandler;

 private:
  struct Prediction;
  // In `kChoices`, for a token that no alternative starts with, and one that several do.
  static constexpr std::uint8_t kNoChoice = 0;
  static constexpr std::uint8_t kSeveral = 0xff;
  // NOLINTNEXTLINE(*-avoid-c-arrays): its size is the generator's
  static constexpr std::uint8_t kChoices[][tok::kParserTokens] = {
#include <choices.inc>
  };

  /// Each level of brackets takes up to five rules, and a hundred levels are allowed.
  static constexpr size_t kDeepestRules = 600;
  /// Where a grammar is ambiguous, each choice may read to the end of the statement. This keeps the
  /// cost linear, and leaves room for one such choice at each level of brackets.
  static constexpr size_t kMostLooksPerToken = 200;

  size_t lookFurther(size_t decision);
  void failAtLimit(Text limit);

  void startAt(SqlToken* token, antlr4::atn::PredictionMode mode) {
    _input->current = token;
    _ctx = nullptr;
    setState(INVALID_INDEX);
    failure = firstLook_ = {};
    mode_ = mode;
    lookedFurther_ = false;
  }

  [[nodiscard]] SqlToken* previousToken() const {
    return _input->current - (_input->current == _input->all.data() ? 0 : 1);
  }

  void look() {
    if (firstLook_.token != _input->current) firstLook_ = {_input->current, getState(), _ctx};
  }

  ParseFailure firstLook_;
  size_t depth_ = 0;
  antlr4::atn::PredictionMode mode_ = antlr4::atn::PredictionMode::SLL;
  bool lookedFurther_ = false;
  std::unique_ptr<Prediction> prediction_;
};
// NOLINTEND(readability-identifier-naming, readability-convert-member-functions-to-static)

}  // namespace ddlport
