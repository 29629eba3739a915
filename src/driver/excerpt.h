// The places that diagnostics come from.
#pragma once

#include "catalog/script.h"

namespace ddlport {

class ScriptOrigin final : public Origin {
 public:
  ScriptOrigin(const Script& script, Span span) : script_(script), span_(span) {}
  [[nodiscard]] std::string_view file() const override { return script_.source.name(); }
  [[nodiscard]] Excerpt excerpt() const override;

 private:
  const Script& script_;
  Span span_;
};

/// A file whose text we do not have, such as the config.
class FileOrigin final : public Origin {
 public:
  explicit FileOrigin(Text name) : name_(name) {}
  [[nodiscard]] std::string_view file() const override { return name_; }
  [[nodiscard]] Excerpt excerpt() const override { return {}; }

 private:
  Text name_;
};

}  // namespace ddlport
