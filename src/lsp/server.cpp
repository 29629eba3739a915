// The language server's conversation: its life cycle, its documents and their settings.
#include "lsp/server.h"

#include <istream>
#include <map>
#include <set>
#include <thread>
#include <utility>

#include "catalog/file_rules.h"
#include "ddlport/config.h"
#include "lsp/features.h"
#include "lsp/framing.h"

namespace ddlport::lsp {
namespace {

enum ErrorCode : std::int16_t {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  NotInitialized = -32002
};

struct Refusal : std::runtime_error {
  Refusal(ErrorCode code, const std::string& message) : std::runtime_error(message), code(code) {}
  ErrorCode code;
};

/// Empty for a document that is no file.
std::filesystem::path pathOf(Text uri) {
  if (!uri.starts_with("file://")) return {};
  std::string path;
  for (size_t i = std::min(uri.find('/', 7), uri.size()); i < uri.size(); ++i) {
    unsigned byte = 0;
    const bool escaped =
        uri[i] == '%' && i + 2 < uri.size() &&
        std::from_chars(&uri[i + 1], &uri[i + 1] + 2, byte, 16).ptr == &uri[i + 1] + 2;
    path.push_back(escaped ? static_cast<char>(byte) : uri[i]);
    i += escaped ? 2 : 0;
  }
  return path;
}

/// The client's settings have the keys of ddlport.toml, apart from `tables`.
void applyClientSettings(const Json& given, Config& config) {
  const auto text = [](const Json& value) {
    return value.is_string() ? value.get<std::string>() : value.dump();
  };
  for (const Setting& setting : settings()) {
    const Json::json_pointer pointer(cat('/', join(split(setting.key, '.'), "/")));
    if (!given.is_object() || !given.contains(pointer) || given[pointer].is_null() ||
        given[pointer] == "")
      continue;
    for (const auto& item : given[pointer].items()) {
      applySetting(setting, config, setting.form == Setting::Form::Pairs ? item.key() : "",
                   text(item.value()));
    }
  }
}

class Server {
 public:
  explicit Server(std::ostream& out) : out_(out) {}

  /// False once the client has said `exit`.
  bool handle(const std::string& body) {
    constexpr int kDeepest = 100;
    Json id;
    bool answers = true;
    try {
      const Json message = Json::parse(
          body,
          [](int depth, Json::parse_event_t, Json&) {
            if (depth > kDeepest) throw Refusal(ParseError, "the message is nested too deeply");
            return true;
          },
          false);
      if (message.is_discarded()) throw Refusal(ParseError, "the message is not JSON");
      if (!message.is_object()) throw Refusal(InvalidRequest, "the message is not an object");
      if (!message.contains("method") && (message.contains("result") || message.contains("error")))
        return true;
      id = message.value("id", Json());
      if (!message.contains("method") || !message["method"].is_string())
        throw Refusal(InvalidRequest, "the message has no method");
      answers = message.contains("id");
      const std::string method = message["method"];
      if (method == "exit") return false;
      static const Json kNone = Json::object();
      const Json& params = message.contains("params") ? message["params"] : kNone;
      if (answers) {
        send({{"id", id}, {"result", request(method, params)}});
      } else {
        notification(method, params);
      }
    } catch (const std::exception& error) {
      const auto* refusal = dynamic_cast<const Refusal*>(&error);
      if (answers)
        send({{"id", id},
              {"error",
               {{"code", refusal != nullptr ? refusal->code : InvalidParams},
                {"message", error.what()}}}});
    }
    return true;
  }

  void publishChanged() {
    for (const std::string& uri : std::exchange(changed_, {})) {
      std::string diagnostics = "[]";
      try {
        if (const auto options = documents_.contains(uri) ? optionsFor(uri) : std::nullopt)
          diagnostics = diagnosticsOf(documents_.at(uri), *options);
      } catch (const std::exception& error) {
        diagnostics = dump(Json::array({{{"range", Document().range(0, 0)},
                                         {"severity", 1},
                                         {"code", findDiagnosticKind("cannot-run")->code},
                                         {"source", "ddlport"},
                                         {"message", error.what()}}}));
      }
      writeMessage(
          out_,
          cat(R"({"jsonrpc":"2.0","method":"textDocument/publishDiagnostics","params":{"uri":)",
              dump(uri), R"(,"diagnostics":)", diagnostics, "}}"));
    }
  }

  bool shutDown = false;

 private:
  static std::string dump(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
  }

  void send(Json message) {
    message["jsonrpc"] = "2.0";
    writeMessage(out_, dump(message));
  }

  /// The nearest ddlport.toml, or else the client's settings. Nothing if neither names a dialect.
  std::optional<Options> optionsFor(const std::string& uri) {
    const std::filesystem::path path = pathOf(uri);
    const auto file = path.empty() ? std::nullopt : findConfig(path.parent_path());
    Config config = file ? loadConfig(*file) : Config{};
    if (!config.hasSource) applyClientSettings(settings_, config);
    if (!config.hasSource) {
      const Json notice{
          {"type", 3},
          {"message",
           "ddlport: name the dialect with `from` in ddlport.toml, or in the client's settings"}};
      if (!std::exchange(toldOfDialect_, true))
        send({{"method", "window/showMessage"}, {"params", notice}});
      return std::nullopt;
    }
    const FileSettings own = fileSettings(config.options, path);
    if (own.skip) return std::nullopt;
    config.options.from = own.from;
    config.options.files.clear();
    // Each document is read on its own, as the editor has decoded it.
    config.options.catalog.clear();
    config.options.encoding = "UTF-8";
    config.options.reportUnusedRules = false;
    config.options.threads = std::min(std::thread::hardware_concurrency(), 4U);
    return config.options;
  }

  Json initialize(const Json& params) {
    initialized_ = true;
    takeSettings(params.value("initializationOptions", Json()));
    lazyEdits_ =
        params.contains(Json::json_pointer("/capabilities/textDocument/codeAction/resolveSupport"));
    return {
        {"serverInfo", {{"name", "ddlport"}, {"version", version()}}},
        {"capabilities",
         {{"positionEncoding", "utf-16"},
          {"textDocumentSync", {{"openClose", true}, {"change", 2}, {"save", true}}},
          {"hoverProvider", true},
          {"documentSymbolProvider", true},
          {"codeActionProvider",
           {{"codeActionKinds", {"quickfix", "refactor.rewrite"}}, {"resolveProvider", true}}}}}};
  }

  void takeSettings(const Json& given) {
    if (given.is_object() && !given.empty()) settings_ = given.value("ddlport", given);
  }

  Json request(const std::string& method, const Json& params) {
    if (method == "initialize") return initialize(params);
    if (!initialized_) throw Refusal(NotInitialized, "`initialize` comes first");
    if (shutDown) throw Refusal(InvalidRequest, "the server is shut down");
    shutDown = method == "shutdown";
    if (shutDown) return nullptr;
    const bool resolves = method == "codeAction/resolve";
    if (!resolves &&
        !isOneOf(method, "textDocument/hover textDocument/documentSymbol textDocument/codeAction"))
      throw Refusal(MethodNotFound, "unknown method");
    if (resolves && !params.contains("data")) return params;
    const std::string uri = params.at(resolves ? "data" : "textDocument").at("uri");
    const auto options = documents_.contains(uri) ? optionsFor(uri) : std::nullopt;
    if (!options) return resolves ? params : Json();
    const Document& document = documents_.at(uri);
    if (method == "textDocument/hover") return hover(document, *options, params.at("position"));
    if (method == "textDocument/documentSymbol") return symbols(document, *options);
    if (!resolves) return codeActions(document, *options, uri, params.at("range"), lazyEdits_);
    Json action = params;
    action["edit"] = convertFileEdit(document, *options, uri);
    return action;
  }

  void notification(const std::string& method, const Json& params) {
    if (!initialized_) return;
    if (method == "workspace/didChangeConfiguration") takeSettings(params.at("settings"));
    // Any of these may mean that a config has changed.
    if (isOneOf(method,
                "workspace/didChangeConfiguration workspace/didChangeWatchedFiles "
                "textDocument/didSave")) {
      for (const auto& entry : documents_) changed_.insert(entry.first);
    }
    if (!isOneOf(method, "textDocument/didOpen textDocument/didChange textDocument/didClose"))
      return;
    const std::string uri = params.at("textDocument").at("uri");
    changed_.insert(uri);
    if (method == "textDocument/didOpen") documents_[uri].change(params["textDocument"]);
    if (method == "textDocument/didClose") documents_.erase(uri);
    if (method != "textDocument/didChange") return;
    for (const Json& change : params.at("contentChanges")) documents_.at(uri).change(change);
  }

  std::ostream& out_;
  std::map<std::string, Document> documents_;
  std::set<std::string> changed_;
  Json settings_;
  bool initialized_ = false;
  bool lazyEdits_ = false;
  bool toldOfDialect_ = false;
};

}  // namespace

int serve(std::istream& in, std::ostream& out) {
  constexpr size_t kMostDeferred = 32;
  Server server(out);
  size_t deferred = 0;
  while (const std::optional<std::string> body = readMessage(in)) {
    if (!server.handle(*body)) break;
    // Keystrokes that are already waiting are taken in first.
    if (in.rdbuf()->in_avail() > 0 && ++deferred < kMostDeferred) continue;
    deferred = 0;
    server.publishChanged();
  }
  server.publishChanged();
  return server.shutDown ? 0 : 1;
}

}  // namespace ddlport::lsp
