// Finds passwords, keys and tokens in text, so that they reach no output.
#pragma once

#include <string>
#include <vector>

#include "base/text.h"

namespace ddlport {

/// What stands for a secret in SQL.
inline constexpr Text kSecretPlaceholder = "<secret>";

/// What sort of text is searched. That decides what counts as a secret, and where it ends.
enum class Wording : std::uint8_t {
  Prose,     ///< a column's comment, a default or a message
  Setting,   ///< the value of a property, such as a connection string
  Location,  ///< a folder, whose path is never a secret
  Code,      ///< an SQL comment or broken SQL, which may hold statements and shell commands
};

/// The bytes from `begin` up to `end`.
struct Secret {
  size_t begin = 0;
  size_t end = 0;
};
using Secrets = std::vector<Secret>;

/// Whether an option, property or variable of this name holds a secret.
bool isSecretName(Text name);

/// These two give the secrets in order, and without overlaps.
Secrets findSecrets(Text text, Wording wording);
Secrets findPropertySecrets(Text key, Text value);

/// The text with the placeholder for each secret. Empty if there is nothing to hide.
std::string withPlaceholders(Text text, const Secrets& secrets);
std::string hideSecrets(Text text, Wording wording = Wording::Prose);

/// Replaces each byte of the secret by `*`. Line ends stay, so all places keep their line.
void star(std::string& text, Secret secret);
/// Text of the wording `Code`, with its secrets starred.
std::string maskSecrets(Text code);

}  // namespace ddlport
