// Finds passwords, keys and tokens in text, so that they reach no output.
#pragma once

#include <string>

#include "base/text.h"

namespace ddlport {

/// What stands for a secret in SQL.
inline constexpr Text kSecretPlaceholder = "<secret>";

/// Whether an option, property or variable of this name holds a secret.
bool isSecretName(Text name);

/// Any SQL, however broken, with each byte of a secret replaced by `*`.
std::string maskSecrets(Text sql);

/// The contents of a string with the placeholder for each password in a URI and each secret
/// `name=value`. Empty if there is nothing to hide.
std::string hideSecrets(Text value);

}  // namespace ddlport
