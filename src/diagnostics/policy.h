// What the user has said about diagnostics: which are silenced, and which are errors.
#pragma once

#include "diagnostics/codes.h"

namespace ddlport {

struct Policy {
  CodeSet allowed;
  CodeSet denied;

  void allow(Code code) { allowed.set(indexOf(code)); }
  void deny(Code code) { denied.set(indexOf(code)); }

  /// Lets `later` win wherever it says something.
  void add(const Policy& later) {
    allowed = (allowed & ~later.denied) | later.allowed;
    denied = (denied & ~later.allowed) | later.denied;
  }
};

}  // namespace ddlport
