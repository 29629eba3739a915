#pragma once

namespace ddlport {

/// Joins lambdas into one visitor, so that `std::visit` fails to compile if a case is missing.
template <class... Handlers>
struct Overloaded : Handlers... {
  using Handlers::operator()...;
};

}  // namespace ddlport
