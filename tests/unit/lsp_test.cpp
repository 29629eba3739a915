// The language server's framing, and its answers to bad messages.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <sstream>

#include "lsp/document.h"
#include "lsp/framing.h"
#include "lsp/server.h"

using namespace ddlport;
using lsp::Json;

namespace {

std::string framed(Text body) { return cat("Content-Length: ", body.size(), "\r\n\r\n", body); }

}  // namespace

TEST_CASE("a malformed message never stops the server") {
  const std::string bad = GENERATE(
      framed("{not json"), framed("[1]"), framed(R"({"id":7})"), framed(std::string(100000, '[')),
      framed(R"({"id":7,"method":"textDocument/hover","params":{}})"),
      framed(R"({"id":7,"method":"nope"})"),
      framed(
          R"({"method":"textDocument/didChange","params":{"textDocument":{"uri":"x"},"contentChanges":[3]}})"),
      framed("\xff\xfe"), std::string("garbage\r\n\r\n"), std::string("Content-Length: -4\r\n\r\n"),
      std::string("Content-Length: 2\r\n\r\n{\"id\":1}"));
  std::istringstream in(framed(R"({"id":1,"method":"initialize","params":{}})") + bad +
                        framed(R"({"id":99,"method":"shutdown"})") +
                        framed(R"({"method":"exit"})"));
  std::stringstream out;
  CAPTURE(bad.substr(0, 80));
  CHECK(lsp::serve(in, out) == 0);
  bool answered = false;
  while (const auto body = lsp::readMessage(out))
    answered = answered || Json::parse(*body).value("id", Json()) == 99;
  CHECK(answered);
}

TEST_CASE("positions count UTF-16 units, and edits apply to them") {
  lsp::Document document;
  document.change({{"text", "a\r\n😀名x\r\n"}});
  CHECK(document.range({{2, 3}, {2, 4}})["start"] == Json{{"line", 1}, {"character", 3}});
  const Json start{{"line", 1}, {"character", 2}};
  const Json pastTheEnd{{"line", 1}, {"character", 99}};
  document.change({{"text", "y"}, {"range", {{"start", start}, {"end", pastTheEnd}}}});
  CHECK(document.text() == "a\r\n😀y\r\n");
}
