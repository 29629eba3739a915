// How a dialect is read.
#pragma once

#include <span>
#include <vector>

#include "ast/statement.h"
#include "base/arena.h"
#include "base/word_map.h"
#include "lexer/scanner.h"
#include "source/statement.h"

namespace ddlport {

class Reader;
class Splitter;

/// What a statement's first word says about it.
enum class Verb : std::uint8_t {
  None,
  Create,
  Replace,
  Alter,
  Comment,
  Drop,
  Use,
  Set,
  Other,
  Setting,
  Silent,
};

/// One way to spell a type.
struct TypeName {
  Text spelling;  ///< lower case, without its brackets
  TypeKind kind;
  /// The range of its length or precision. A `most` of 0 means that it takes none.
  int least = 0;
  int most = 0;
  int size = -1;  ///< when none is written; `kRequired` if one must be
  bool takesScale = false;

  static constexpr int kRequired = -2;
};

/// `Sometimes` is in some versions or modes only. We quote those too.
enum class Reserved : std::uint8_t { No, Sometimes, Always };

struct Syntax {
  Dialect dialect;
  Text title;
  const ScanState* lexer;
  const ScanState* escapingLexer = nullptr;
  bool nestedComments = true;
  bool backslashEscapes = false;
  bool foldsBareNames = false;
  bool foldsQuotedNames = false;
  bool echoesProgram = false;      ///< its logs repeat the program with line numbers
  bool schemaHoldsTables = false;  ///< CREATE SCHEMA may go on with CREATE TABLE
  bool hasUserTypes = false;
  bool enforcesKeys = false;
  bool takesNullOption = false;       ///< a column may be declared NULL
  bool stringsHoldVariables = false;  ///< the engine itself replaces ${x} in any string
  Text lineCommands;                  ///< characters that start a client command, to the line's end
  Text includes;                      ///< the commands that run another script
  Text schemaWords;                   ///< what CREATE calls a container of tables
  Text schemaSettings;                ///< what SET calls the current one
  Text defaultSchema;
  std::span<const TypeName> typeNames;
  Text nestedTypes;  ///< those with angle brackets
  /// Keywords that suggest this dialect when they stop the parser of another.
  Text telltaleWords;

  WordMap<tok::Type> keywords;
  WordMap<Verb> verbs;
  WordMap<const TypeName*> types;
  WordMap<Reserved> reserved;

  /// Finds the end of a statement that `;` does not end. False if this one is not of that sort.
  bool (*readBlock)(Splitter&, Statement&, Text firstWord) = nullptr;
  /// Corrects the statements whose kind depends on earlier ones, once the script is split.
  void (*settleStatements)(Text script, std::vector<Statement>&) = nullptr;
  /// The value of a string token.
  Text (*decodeString)(Text token, bool escaping, Arena&) = nullptr;
  /// Whether a name that is no reserved word must be quoted all the same.
  bool (*needsQuotes)(Text name) = nullptr;
  /// Corrects what the table of names alone gets wrong about a type.
  void (*refineType)(Type&) = nullptr;
  /// Parses the reader's tokens into the AST.
  Parsed (*build)(Reader&, StatementKind) = nullptr;

  [[nodiscard]] Scanner scanner(Text text, size_t at, bool escaping = false) const {
    return {escaping ? escapingLexer : lexer, text, at, nestedComments};
  }

  [[nodiscard]] bool mustQuote(Text name) const {
    const bool isPlain = isPlainLower(name) && isLetter(name[0]);
    return (!isPlain && needsQuotes(name)) || reserved.find(name) != Reserved::No;
  }

  /// Fills `keywords` from the lists of its grammars, and `types` from `typeNames`.
  void index(std::initializer_list<Text> keywordLists);
};

}  // namespace ddlport
