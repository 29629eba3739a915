#include "driver/conflicts.h"

#include "base/uri.h"
#include "catalog/rivals.h"

namespace ddlport {
namespace {

bool areDifferentStores(const Uri& a, const Uri& b) {
  if (a.onObs() || b.onObs()) return a.onObs() != b.onObs();
  const bool bothNameNodes = !a.authority.empty() && !b.authority.empty();
  return bothNameNodes && !sameWord(a.authority, b.authority);
}

}  // namespace

Conflicts::Conflicts(Run& run)
    : catalog_(run.catalog),
      serverRoots_(run.settings.options.servers.begin(), run.settings.options.servers.end()) {}

void Conflicts::check(const Record& record, const Script& script, Reporter& report) {
  if (!record.claim.name.empty()) checkName(record, script, report);
  for (const ServerUse& server : record.servers) checkServer(server, record.span, report);
}

bool Conflicts::isHarmlessRepeat(const Record& record, const Script& script) {
  const std::optional<Rival> rival = rivalOf(script, record.statement, catalog_);
  if (!rival || rival->differs) return false;
  return record.ifNotExists || rival->definition.input != script.number;
}

void Conflicts::checkName(const Record& record, const Script& script, Reporter& report) {
  const Claim& claim = record.claim;
  const Holder claimant{static_cast<std::uint32_t>(claim.source), script.number, record.start};
  const auto [entry, wasFree] = holders_.try_emplace(claim.target, claimant);
  if (!wasFree) {
    const Holder holder = entry->second;
    const auto holdersPlace = [&](Text label) {
      return OtherPlace{catalog_.input(holder.input).name,
                        holder.input == script.number,
                        {holder.start, holder.start},
                        label};
    };
    if (holder.source != claimant.source) {
      report(diag::NameClash, record.span, claim.name, holdersPlace("the other table"));
      return;
    }
    const bool isMeant = claim.releases || record.replaces;
    if (!isMeant && !isHarmlessRepeat(record, script))
      report(diag::DefinedTwice, record.span, record.table, holdersPlace("the other definition"));
    entry->second = claimant;
  }
  if (claim.releases) holders_.erase(entry);
}

void Conflicts::checkServer(const ServerUse& server, Span span, Reporter& report) {
  if (server.name.empty()) return;
  auto known = serverRoots_.find(server.name);
  if (known == serverRoots_.end()) known = serverRoots_.emplace(server.name, server.root).first;
  std::string& knownRoot = known->second;
  if (!areDifferentStores(Uri(knownRoot), Uri(server.root))) {
    if (Uri(knownRoot).authority.empty()) knownRoot = server.root;
  } else if (toldServers_.insert(cat(server.name, ' ', server.root)).second) {
    report(diag::ServerConflict, span, server.name, knownRoot, server.root);
  }
}

}  // namespace ddlport
