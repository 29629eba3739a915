#include "cli/destination.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "ddlport/migrate.h"

namespace ddlport::cli {
namespace {

namespace fs = std::filesystem;

std::optional<std::pair<std::uint64_t, std::uint64_t>> identityOf(const char* path) {
  struct stat status{};
  if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return std::pair(status.st_dev, status.st_ino);
}

std::string startOf(const fs::path& path, size_t most) {
  std::string content(most, '\0');
  std::ifstream file(path, std::ios::binary);
  content.resize(file.read(content.data(), static_cast<std::streamsize>(most)).gcount());
  return content;
}

}  // namespace

Destination::Destination(const Request& request, const Inputs& inputs, const Options& options,
                         Renderer& renderer)
    : request_(request),
      inputs_(inputs),
      target_(options.to.value_or(options.from)),
      renderer_(renderer),
      mirrors_(request.command == "convert" && !request.out.empty() &&
               (request.out.ends_with('/') || fs::is_directory(request.out) ||
                ((inputs.hasFolder || inputs.list.size() > 1) &&
                 !fs::path(request.out).has_extension() && !fs::exists(request.out)))),
      stdout_(STDOUT_FILENO, "to stdout") {
  if (!request.report.empty()) refuseInput(request.report);
  if (request.out.empty() || request.command != "convert") return;
  for (size_t i = 0; mirrors_ && i < inputs.list.size(); ++i) {
    const fs::path path = mirrored(i);
    refuseInput(path);
    if (!outputs_.insert(path).second)
      throw Error(cat("two inputs would be written to ", path.string()));
  }
  if (mirrors_) return;
  refuseInput(request.out);
  open(request.out);
}

fs::path Destination::mirrored(size_t input) const {
  fs::path path =
      fs::path(request_.out) /
      (inputs_.list[input].name == "<stdin>" ? "stdin.sql" : inputs_.relativeName(input));
  if (target_ == Dialect::Sas || target_ == Dialect::Json)
    return path.replace_extension(dialectName(target_));
  return sameWord(path.extension().native(), ".sas") ? path.replace_extension("sql") : path;
}

void Destination::refuseInput(const fs::path& path) {
  const auto identity = identityOf(path.c_str());
  if (!identity) return;
  if (inputFiles_.empty()) {
    for (const Input& input : inputs_.list)
      inputFiles_.insert(
          identityOf(input.text ? "/dev/stdin" : input.name.c_str()).value_or(std::pair(0, 0)));
  }
  if (inputFiles_.contains(*identity))
    throw Error(cat("will not write over the input ", path.string()));
}

void Destination::open(const fs::path& path) {
  path_ = path;
  compared_.clear();
  if (!request_.check) file_.emplace(path);
}

void Destination::close() {
  if (file_) {
    file_->commit();
    file_.reset();
  } else if (!fs::exists(path_)) {
    reportStale(path_, "is missing");
  } else if (startOf(path_, compared_.size() + 1) != compared_) {
    reportStale(path_, "would change");
  }
  path_.clear();
}

void Destination::reportStale(const fs::path& path, Text why) {
  ++stale;
  renderer_.plain("output-stale", path.string(), cat("the output file ", why));
}

void Destination::begin(size_t input) {
  if (mirrors_) open(mirrored(input));
}

void Destination::write(Text text) {
  if (file_) {
    file_->write(text);
  } else if (!path_.empty()) {
    compared_.append(text);
  } else if (request_.command == "convert") {
    stdout_.write(text);
  }
}

void Destination::end() {
  if (mirrors_) close();
}

void Destination::writeFile(const fs::path& path, std::span<const std::string> pieces) {
  refuseInput(path);
  outputs_.insert(path);
  open(path);
  for (const std::string& piece : pieces) write(piece);
  close();
}

void Destination::sweepKit() {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(request_.out, ignored)) {
    // A copy that someone has filled in has a name of its own.
    const std::vector<Text> parts =
        split(Text(entry.path().native()).substr(entry.path().native().rfind('/') + 1), '-');
    const bool ours = parts.size() == 3 && toInt(parts[0]) &&
                      std::ranges::count(parts[2], '.') == 1 && parts[2].ends_with(".sql");
    if (!ours || outputs_.contains(entry.path()) || startOf(entry, kKitMark.size()) != kKitMark)
      continue;
    refuseInput(entry);
    request_.check ? reportStale(entry, "is not part of the kit any more")
                   : static_cast<void>(fs::remove(entry));
  }
}

void Destination::finish() {
  stdout_.flush();
  if (!path_.empty()) close();
  if (!mirrors_ || !request_.check) return;
  std::error_code ignored;
  std::set<std::string> orphans;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(request_.out, ignored)) {
    const std::string& path = entry.path().native();
    const bool output = target_ == Dialect::Json ? path.ends_with(".json") : isSqlFile(path);
    if (output && entry.is_regular_file() && !outputs_.contains(path)) orphans.insert(path);
  }
  for (const std::string& orphan : orphans) reportStale(orphan, "has no input any more");
}

}  // namespace ddlport::cli
