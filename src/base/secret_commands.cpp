// Passwords on the command lines that people paste into comments.
#include <algorithm>

#include "base/secret_finders.h"

namespace ddlport::secrets {
namespace {

struct Client {
  Text programs;
  Text flag;  ///< empty if it takes `user/password`
};

constexpr std::array kClients = std::to_array<Client>({
    {"beeline sqlline mysql mysqldump mysqladmin mariadb mongo mongosh sshpass", "-p"},
    {"gsql gs_dump gs_dumpall gs_restore", "-W"},
    {"sqlcmd bcp isql", "-P"},
    {"redis-cli", "-a"},
    {"curl", "-u"},
    {"obsutil", "-k"},
    {"sqlplus sqlldr expdp impdp", ""},
});

/// Reads blank-separated words, of which a quoted one may hold blanks. They are views of the text.
class Words {
 public:
  explicit Words(Text text) : text_(text) {}

  /// Empty at the end of the text. A backslash that continues the line is no word.
  Text next() {
    while (at_ < text_.size() && atGap()) ++at_;
    const size_t begin = at_;
    while (at_ < text_.size() && !isSpace(text_[at_])) ++at_;
    return text_.substr(begin, at_ - begin);
  }

  /// The value that starts with `start`, which is the last word or its end.
  Secret valueFrom(Text start) {
    const auto begin = static_cast<size_t>(start.data() - text_.data());
    if (start.empty() || !isQuote(start[0])) return {begin, begin + start.size()};
    const size_t close = std::min(text_.find(start[0], begin + 1), text_.size());
    at_ = std::max(at_, close);
    return {begin + 1, at_ == close + 1 ? close : at_};
  }

  Secret restOfLine() {
    const size_t end = std::min(text_.find('\n', at_), text_.size());
    const size_t begin = std::min(text_.find_first_not_of(" \t", at_), end);
    at_ = end;
    return {begin, end};
  }

 private:
  [[nodiscard]] bool atGap() const {
    return isSpace(text_[at_]) || text_.substr(at_).starts_with("\\\n");
  }

  Text text_;
  size_t at_ = 0;
};

const Client* clientNamed(Text word) {
  // Whatever a script calls its client, one that takes this URL is Beeline.
  if (containsIgnoringCase(word, "jdbc:hive2")) return clientNamed("beeline");
  // The name may follow a folder, a bracket or a quote, or be that of a variable.
  Text program = word.substr(word.find_last_of("/$!{(`\"':-") + 1);
  program = program.substr(0, program.find_first_of(".}"));
  for (const Client& client : kClients) {
    if (isOneOf(program, client.programs) || isOneOf(word, client.programs)) return &client;
  }
  return nullptr;
}

/// Such as `--password` or `--secret-key`. `--token` may as well be the start of a comment.
bool isSecretOption(Text word) {
  if (!word.starts_with('-') || word.find_first_of("=:") != Text::npos) return false;
  return isSecretName(word) && (isPasswordName(word) || word.rfind('-') > 1);
}

/// Beeline's `!connect URL user password`, in any of its spellings.
bool isConnectCommand(Text word) {
  return endsWithWord(word, "!connect") || endsWithWord(word, "!open") || endsWithWord(word, "!c");
}

/// `user/password`, unlike an absolute path.
bool isLogin(Text word) { return contains(word, '/') && !word.starts_with('/'); }

/// Most comments have no option, no `!` and no `user/password`.
bool mayHoldCommand(Text text) {
  for (size_t at = 0; at + 1 < text.size(); ++at) {
    const bool startsWord = at == 0 || isSpace(text[at - 1]) || text[at - 1] == '-';
    const bool startsOption = text[at] == '-' && startsWord && isLetter(text[at + 1]);
    const bool isBangOrSlash = text[at] == '!' || text[at] == '/';
    if (startsOption || (isBangOrSlash && isAscii(text[at + 1]))) return true;
  }
  return false;
}

}  // namespace

void findCommandPasswords(Text text, Secrets& found) {
  if (!mayHoldCommand(text)) return;
  Words words(text);
  // A command may go on for several lines, so its client counts until another is named.
  const Client* client = nullptr;
  for (Text word = words.next(); !word.empty(); word = words.next()) {
    const bool takesLogin = client != nullptr && client->flag.empty();
    const bool passwordFlag = client != nullptr && !takesLogin && word.starts_with(client->flag);
    if (isConnectCommand(word)) {
      words.next();  // the URL
      found.push_back(words.restOfLine());
    } else if (isSecretOption(word)) {
      found.push_back(words.valueFrom(words.next()));
    } else if (passwordFlag) {
      const Text attached = word.substr(client->flag.size());
      found.push_back(words.valueFrom(attached.empty() ? words.next() : attached));
    } else if (takesLogin && isLogin(word)) {
      const Text login = word.substr(0, word.rfind('@'));
      found.push_back(words.valueFrom(login.substr(login.find('/') + 1)));
      client = nullptr;
    } else if (word.ends_with("mkdir")) {
      // Its `-p` takes a folder.
      client = nullptr;
    } else if (const Client* named = clientNamed(word)) {
      client = named;
    }
  }
}

}  // namespace ddlport::secrets
