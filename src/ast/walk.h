// Goes through a tree without recursion, so a chain of operators may be of any length.
#pragma once

#include <functional>
#include <vector>

#include "ast/expression.h"

namespace ddlport::ast {

/// The nodes right below this one, in the order of the text.
std::vector<const Expression*> operandsOf(const Expression& expression);

/// Visits each node before its operands, in the order of the text.
void forEachNode(const Expression& root, const std::function<void(const Expression&)>& visit);

}  // namespace ddlport::ast
