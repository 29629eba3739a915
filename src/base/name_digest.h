// The digits that keep shortened and generated names apart. They end up in users' databases, so
// they never change; a test pins them.
#pragma once

#include <initializer_list>
#include <string>

#include "base/text.h"

namespace ddlport {

/// Up to 16 hexadecimal digits that stand for the parts, without regard to their case.
std::string nameDigest(std::initializer_list<Text> parts, size_t digits);

}  // namespace ddlport
