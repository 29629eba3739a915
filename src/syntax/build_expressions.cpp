// Builds the tree of ast/expression.h from Expression.g4, with one `node` for each alternative.
#include <type_traits>

#include "syntax/build.h"

namespace ddlport {
namespace {

using ast::Expression;
using Node = ast::Expression::Node;
using LiteralKind = ast::Literal::Kind;

/// Values that are words in every dialect.
constexpr Text kCommonKeywords = "current_date current_timestamp current_user";
/// The same, where the dialect reserves the word.
constexpr Text kReservedKeywords =
    "current_catalog current_role current_schema current_time localtime localtimestamp "
    "session_user sysdate user maxvalue default";

/// Hive's and Spark's typed numbers, such as 10L, are words to the lexer.
bool isTypedNumber(Text word) {
  const size_t digits = word.find_first_not_of("0123456789");
  return digits > 0 && digits != Text::npos && isOneOf(word.substr(digits), "y s l d f bd");
}

/// Whether the function's first argument is a unit of time, such as YEAR.
bool startsWithUnit(Text function, size_t arguments) {
  if (sameWord(function, "extract")) return true;
  return arguments == 3 &&
         isOneOf(function,
                 "timestampadd timestampdiff dateadd date_add datediff date_diff timediff");
}

class TreeBuilder {
 public:
  explicit TreeBuilder(const Reader& reader)
      : reader_(reader),
        arena_(reader.arena()),
        forms_(reader.syntax().expressionForms(reader.context().options)) {}

  template <class Rule>
  BuiltExpression finish(Rule* rule) {
    built_.tree = tree(rule);
    return std::move(built_);
  }

 private:
  // ---- From rules to trees. A part that is absent gives null.

  const Expression* tree(Sql::ExpressionContext* rule) { return chain(rule); }
  const Expression* tree(Sql::TermContext* rule) { return chain(rule); }
  const Expression* tree(Sql::BracketedContext* rule) { return make(brackets(rule), rule); }

  const Expression* tree(Sql::ArrayElementsContext* rule) { return make(array(rule), rule); }

  /// Builds from the leftmost operand outwards, in a loop, as a chain may be of any length.
  template <class Rule>
  const Expression* chain(Rule* rule) {
    const auto leftOf = [](auto* alternative) -> Rule* {
      if constexpr (requires { alternative->left; }) return alternative->left;
      return nullptr;
    };
    const size_t outerLinks = links_.size();
    for (; rule != nullptr; rule = visitAlternative(rule, leftOf)) links_.push_back(rule);

    const Expression* left = nullptr;
    const auto extend = [&]<class Alternative>(Alternative* alternative) {
      if constexpr (std::is_same_v<Alternative, Sql::PlainTermContext>) {
        return tree(alternative->value);
      } else if constexpr (requires { alternative->left; }) {
        return make(node(alternative, left), alternative);
      } else {
        return make(node(alternative), alternative);
      }
    };
    while (links_.size() > outerLinks) {
      auto* link = static_cast<Rule*>(links_.back());
      links_.pop_back();
      left = visitAlternative(link, extend);
    }
    return left;
  }

  template <class Rule>
  ast::Expressions trees(const std::vector<Rule*>& rules) {
    const std::span<const Expression*> items = arena_.array<const Expression*>(rules.size());
    for (size_t i = 0; i < rules.size(); ++i) items[i] = tree(rules[i]);
    return items;
  }

  const Expression* make(const Node& node, const antlr4::ParserRuleContext* rule) {
    return new (arena_.allocate(sizeof(Expression))) Expression{node, spanOf(rule)};
  }

  /// The node, or the field of it that the end of the rule names.
  template <class Rule>
  Node withFields(const Node& whole, const Rule* rule) {
    if (rule->fields == nullptr) return whole;
    const std::span<const SqlToken> fields = tokensOf(rule->fields);
    const Span span = spanOf(rule).through((fields.data() - 1)->span);
    return ast::Member{arena_.make(Expression{whole, span}), pathOf(fields.subspan(1))};
  }

  // ---- Literals.

  static Node node(Sql::NullLiteralContext* /*rule*/) { return ast::Literal{LiteralKind::Null}; }

  Node node(Sql::NumberLiteralContext* rule) {
    const Text digits = token(rule->digits).text();
    if (rule->point != nullptr) require(forms_.leadingPoint, token(rule->point));
    return ast::Literal{LiteralKind::Number,
                        rule->point != nullptr ? arena_.cat('.', digits) : digits};
  }

  Node node(Sql::MissingNumberContext* rule) {
    require(forms_.missingNumber, token(rule->start));
    return ast::Keyword{"."};
  }

  Node node(Sql::StringLiteralContext* rule) {
    const Text value = buildText(reader_, tokensOf(rule->string));
    if (rule->suffix != nullptr) {
      Type type{.kind = TypeKind::Timestamp, .span = token(rule->suffix).span};
      if (token(rule->suffix).type == tok::D) type.kind = TypeKind::Date;
      if (token(rule->suffix).type == tok::T) type.kind = TypeKind::Time;
      return ast::TypedLiteral{arena_.make(type), value};
    }
    const bool bits = contains("bBxX", token(rule->start).text()[0]);
    return ast::Literal{bits ? LiteralKind::Bits : LiteralKind::String, value};
  }

  Node node(Sql::IntervalLiteralContext* rule) {
    const auto parts = arena_.array<ast::Interval::Part>(rule->parts.size());
    for (size_t i = 0; i < parts.size(); ++i) {
      const Sql::IntervalPartContext* part = rule->parts[i];
      parts[i].amount =
          arena_.cat(wordOf(part->sign), buildScalar(reader_, {&token(part->amount), 1}));
      if (part->unit != nullptr) parts[i].unit = arena_.lower(sqlOf(reader_, tokensOf(part->unit)));
    }
    return ast::Interval{parts};
  }

  Node node(Sql::TypedLiteralContext* rule) {
    // X marks a string of bytes, and a word such as _UTF8 the string's character set.
    const Text word = token(rule->start).text();
    const bool isMark = sameWord(word, "x") || word.starts_with('_');
    const Type* type = isMark ? arena_.make(Type{.spelling = word}) : typeOf(rule->type);
    return ast::TypedLiteral{type, buildText(reader_, tokensOf(rule->string))};
  }

  // ---- Names and calls.

  Node node(Sql::NamedValueContext* rule) {
    const std::span<const SqlToken> tokens = tokensOf(rule);
    const Text word = tokens[0].text();
    if (tokens.size() == 1 && tokens[0].type == tok::VARIABLE) return ast::Placeholder{word};
    if (tokens.size() == 1 && tokens[0].type != tok::QUOTED_NAME) {
      if (isOneOf(word, "true false"))
        return ast::Literal{LiteralKind::Boolean, arena_.lower(word)};
      if (isTypedNumber(word)) return ast::Literal{LiteralKind::Number, word};
      const bool reserved = reader_.syntax().reserved.find(word) == Reserved::Always;
      if (isOneOf(word, kCommonKeywords) || (reserved && isOneOf(word, kReservedKeywords)))
        return ast::Keyword{arena_.lower(word)};
      if (reserved)
        reader_.refuse(tokens[0].span, cat('`', word, "` is a reserved word and needs quotes"));
    }
    const std::span<const ast::Identifier> path = pathOf(tokens);
    // Where there are structs, a dot leads to a field. Elsewhere it follows the table's name.
    const bool dotsLeadToFields = !reader_.syntax().nestedTypes.empty();
    const auto isThisName = [&](Text parameter) { return sameWord(parameter, path[0].text); };
    if (std::ranges::none_of(parameters_, isThisName))
      built_.columns.push_back(dotsLeadToFields ? &tokens.front() : &tokens.back());
    return ast::Reference{path};
  }

  Node node(Sql::FunctionCallContext* rule) { return withFields(callOf(rule), rule); }

  ast::Call callOf(Sql::FunctionCallContext* rule) {
    ast::Call call{.function = pathOf(tokensOf(rule->path)), .modifier = wordOf(rule->modifier)};
    if (rule->star != nullptr) {
      const ast::Call::Argument star{.value = make(ast::Keyword{"*"}, rule)};
      call.arguments = {arena_.make(star), 1};
      return call;
    }
    const auto arguments = arena_.array<ast::Call::Argument>(rule->arguments.size());
    const bool unitFirst = startsWithUnit(call.function.back().text, arguments.size());
    for (size_t i = 0; i < arguments.size(); ++i) {
      Sql::CallArgumentContext* argument = rule->arguments[i];
      arguments[i].keyword = keywordBefore(argument);
      if (argument->parameter != nullptr)
        arguments[i].parameter = buildName(reader_, argument->parameter).text;
      const bool isUnit = i == 0 && unitFirst && argument->start == argument->stop &&
                          firstOf(argument) != tok::STRING;
      arguments[i].value =
          isUnit ? make(ast::Keyword{wordOf(argument->start)}, argument) : tree(argument->value);
    }
    call.arguments = arguments;
    return call;
  }

  Node node(Sql::PositionCallContext* rule) {
    const auto arguments = arena_.array<ast::Call::Argument>(rule->operands.size());
    for (size_t i = 0; i < arguments.size(); ++i)
      arguments[i] = {.keyword = keywordBefore(rule->operands[i]),
                      .value = tree(rule->operands[i])};
    return ast::Call{pathOf({&token(rule->start), 1}), arguments};
  }

  Node node(Sql::CastCallContext* rule) {
    return ast::Cast{tree(rule->converted), typeOf(rule->type),
                     rule->string != nullptr ? buildText(reader_, tokensOf(rule->string)) : Text(),
                     firstOf(rule) == tok::TRY_CAST};
  }

  /// The parameters are in scope in the body, and neither they nor their uses are columns.
  Node node(Sql::LambdaFunctionContext* rule, const Expression* left) {
    const size_t outerParameters = parameters_.size();
    while (!built_.columns.empty() && built_.columns.back() >= &token(rule->start)) {
      parameters_.push_back(buildName(reader_, *built_.columns.back()).text);
      built_.columns.pop_back();
    }
    const Expression* body = tree(rule->body);
    parameters_.resize(outerParameters);
    return ast::Lambda{left, body};
  }

  // ---- Brackets and CASE.

  Node node(Sql::BracketsContext* rule) { return withFields(brackets(rule->items), rule); }

  Node node(Sql::ArrayConstructorContext* rule) {
    require(forms_.arrayConstructor, token(rule->elements->start));
    return array(rule->elements);
  }

  Node node(Sql::CaseChoiceContext* rule) {
    const Expression* subject = tree(rule->subject);
    const auto branches = arena_.array<ast::Case::Branch>(rule->conditions.size());
    for (size_t i = 0; i < branches.size(); ++i)
      branches[i] = {tree(rule->conditions[i]), tree(rule->results[i])};
    return ast::Case{subject, branches, tree(rule->otherwise)};
  }

  Node brackets(Sql::BracketedContext* rule) {
    if (rule->query == nullptr) return ast::Brackets{trees(rule->items)};
    reader_.refuse(token(rule->query).span, "a table's definition cannot hold a subquery");
    built_.hasSubquery = true;
    return ast::Subquery{};
  }

  Node array(Sql::ArrayElementsContext* rule) {
    return ast::Array{rule->rows.empty() ? trees(rule->items) : trees(rule->rows)};
  }

  // ---- Operators.

  Node node(Sql::NegationContext* rule) {
    return ast::Unary{wordOf(rule->op), tree(rule->operand)};
  }

  Node node(Sql::PrefixOperationContext* rule) {
    return ast::Unary{operatorOf(rule->op), tree(rule->operand)};
  }

  Node node(Sql::TightOperationContext* rule, const Expression* left) {
    return ast::Binary{operatorOf(rule->op), left, tree(rule->right)};
  }

  Node node(Sql::LooseOperationContext* rule, const Expression* left) {
    return ast::Binary{wordOf(rule->op), left, tree(rule->right)};
  }

  Node node(Sql::ZoneShiftContext* rule, const Expression* left) {
    require(forms_.zoneShift, *(&token(rule->left->stop) + 1));
    return ast::Binary{"at time zone", left, tree(rule->right)};
  }

  Node node(Sql::CastSuffixContext* rule, const Expression* left) {
    require(forms_.castSuffix, *(&token(rule->type->start) - 1));
    return ast::Cast{left, typeOf(rule->type)};
  }

  Node node(Sql::CollateSuffixContext* rule, const Expression* left) {
    return ast::Collate{left, pathOf(tokensOf(rule->collation))};
  }

  Node node(Sql::ElementAccessContext* rule, const Expression* left) {
    return withFields(ast::Element{left, tree(rule->index), tree(rule->upper)}, rule);
  }

  // ---- Tests.

  Node node(Sql::BetweenTestContext* rule, const Expression* left) {
    return ast::Between{left, tree(rule->low), tree(rule->high), rule->negated != nullptr};
  }

  Node node(Sql::InTestContext* rule, const Expression* left) {
    return ast::In{left, tree(rule->candidates), rule->negated != nullptr};
  }

  Node node(Sql::PatternTestContext* rule, const Expression* left) {
    if (rule->escape != nullptr && !forms_.likeEscape)
      refuseToken(*(&token(rule->escape->start) - 1));
    return ast::Match{wordOf(rule->op), left, tree(rule->pattern), tree(rule->escape),
                      rule->negated != nullptr};
  }

  Node node(Sql::LooseDistinctTestContext* rule, const Expression* left) {
    return distinctTest(left, tree(rule->other), rule->negated != nullptr);
  }

  Node node(Sql::TightDistinctTestContext* rule, const Expression* left) {
    return distinctTest(left, tree(rule->right), rule->negated != nullptr);
  }

  Node node(Sql::LooseStateTestContext* rule, const Expression* left) {
    return stateTest(left, token(rule->state), rule->negated != nullptr);
  }

  Node node(Sql::TightStateTestContext* rule, const Expression* left) {
    return stateTest(left, token(rule->state), rule->negated != nullptr);
  }

  static Node distinctTest(const Expression* left, const Expression* right, bool negated) {
    return ast::Binary{negated ? "is not distinct from" : "is distinct from", left, right};
  }

  Node stateTest(const Expression* operand, const SqlToken& state, bool negated) {
    if (state.type == tok::ISNULL || state.type == tok::NOTNULL)
      return ast::Is{operand, "null", state.type == tok::NOTNULL};
    if (!isOneOf(state.text(), "null true false unknown") &&
        !isOneOf(state.text(), forms_.extraStates)) {
      reader_.refuse(state.span, "`IS` tests for `NULL`, `TRUE`, `FALSE` or `UNKNOWN`");
    }
    return ast::Is{operand, wordOf(&state), negated};
  }

  // ---- Tokens.

  /// In lower case; empty for a token that is absent.
  Text wordOf(const antlr4::Token* word) {
    return word != nullptr ? arena_.lower(token(word).text()) : Text();
  }

  Text operatorOf(const antlr4::Token* generic) {
    const SqlToken& op = token(generic);
    if (op.type == tok::DIV) return "div";
    if (op.type == tok::SHIFT_OP && !forms_.shifts) refuseToken(op);
    if (op.type == tok::OPERATOR && reader_.syntax().operators.find(op.text()) == tok::NONE)
      refuseToken(op);
    return op.text();
  }

  Text keywordBefore(const antlr4::ParserRuleContext* argument) {
    const SqlToken& before = *(&token(argument->start) - 1);
    return isOneOf(before.text(), "from for placing in") ? wordOf(&before) : Text();
  }

  /// The tokens are names with dots between them.
  std::span<const ast::Identifier> pathOf(std::span<const SqlToken> tokens) {
    const auto path = arena_.array<ast::Identifier>((tokens.size() + 1) / 2);
    for (size_t i = 0; i < path.size(); ++i) {
      const Name name = buildName(reader_, tokens[2 * i]);
      path[i] = {name.text, name.span, name.quoted};
    }
    return path;
  }

  const Type* typeOf(Sql::DataTypeContext* rule) {
    const Type type = buildType(reader_, rule, true);
    const bool mayBeUsers = reader_.syntax().hasUserTypes || firstOf(rule) == tok::VARIABLE;
    if (type.is(TypeKind::Unknown) && !mayBeUsers)
      reader_.refuse(type.span, cat("there is no type `", type.spelling, '`'));
    return arena_.make(type);
  }

  void require(bool engineHasIt, const SqlToken& place) const {
    if (!engineHasIt) refuseToken(place);
  }

  void refuseToken(const SqlToken& place) const {
    reader_.refuse(place.span, cat("an expression cannot have `", place.text(), "` here"));
  }

  const Reader& reader_;
  Arena& arena_;
  ExpressionForms forms_;
  BuiltExpression built_;
  std::vector<antlr4::ParserRuleContext*> links_;  ///< of the chains that are being built
  std::vector<Text> parameters_;                   ///< of the lambdas around this place
};

}  // namespace

BuiltExpression buildExpression(const Reader& reader, Sql::ExpressionContext* expression) {
  return TreeBuilder(reader).finish(expression);
}

BuiltExpression buildExpression(const Reader& reader, Sql::TermContext* term) {
  return TreeBuilder(reader).finish(term);
}

BuiltExpression buildExpressions(Reader& reader, Sql::GroupContext* group) {
  Sql::BracketedContext* list = reader.expressionsIn(group);
  return list != nullptr ? TreeBuilder(reader).finish(list) : BuiltExpression{};
}

}  // namespace ddlport
