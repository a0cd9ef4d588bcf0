#include "commands/call.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "commands/command.hpp"
#include "report/writers/page.hpp"

namespace sandtable::detail::commands {
namespace {

bool is_page(const std::string& report) { return report.ends_with(".html"); }

std::string subject_of(const Request& request) {
  std::vector<std::string> names;
  for (const std::filesystem::path operand : request.operands) names.push_back(operand.filename());
  return join(names, " vs ");
}

}  // namespace

Call::Call(const Command& command, const Request& request, const FileSource& files,
           const Listener& listener)
    : command_(command),
      request_(request),
      files_(files),
      listener_(listener),
      hooks_(listener.hooks != nullptr ? *listener.hooks : Hooks()),
      arguments_(request.flags, flags_accepted_by(command), hooks_.dialect),
      outline_{.reports = {command.reports.begin(), command.reports.end()}},
      progress_(listener.on_progress) {
  progress_.on_find = hooks_.on_find;
}

std::optional<std::string> Call::operand() const {
  return operands().empty() ? std::nullopt : std::optional(operands().front());
}

void Call::note(const std::string& text) {
  gathered_.notes.push_back(text);
  if (listener_.on_note) listener_.on_note(text);
}

Draft Call::draft(const std::optional<std::string>& file) {
  Draft read = draft(file, files_);
  if (read.tree().find("game") != nullptr)
    note(fmt::format(
        "this is a game, and {} takes it as it began; game, advise and review follow its actions",
        command_.name));
  return read;
}

Draft Call::draft(const std::optional<std::string>& file, const FileSource& source) {
  study_file_ = file;
  Draft draft(source);
  if (file) draft.add_file(*file);
  for (const std::string& setting : arguments_.values(flags::set))
    draft.set(setting, arguments_.name_of(flags::set));
  for (const Flag& flag : {flags::trials, flags::seed, flags::play}) {
    if (const auto value = arguments_.value(flag))
      draft.set_text(flag.name, *value, arguments_.name_of(flag));
  }
  if (arguments_.has(flags::system)) {
    draft.set_text("systems", join(arguments_.values(flags::system), ","),
                   arguments_.name_of(flags::system));
  }
  return draft;
}

void Call::set_keys(Draft& draft, std::string_view table, std::span<const Flag> keys) const {
  for (const Flag& flag : keys) {
    if (arguments_.has(flag))
      draft.set_text(fmt::format("{}.{}", table, flag.name), join(arguments_.values(flag), ", "),
                     arguments_.name_of(flag));
  }
}

Study Call::resolve(const Draft& draft, Pairing pairing) {
  Study study = draft.resolve(pairing);
  outline_.inputs = draft.files();
  study_fingerprint_ = draft.fingerprint();
  for (const std::string& text : study.notes) note(text);
  return study;
}

Effort Call::effort() {
  Effort effort{.precision = arguments_.number<double>(flags::precision,
                                                       {Decimal(1) / 1'000'000, Decimal(1) / 2}),
                .trials = arguments_.number<std::int64_t>(flags::trials, range::trials)};
  if (arguments_.has(flags::method))
    effort.method = arguments_.choice(flags::method, Method::sample);
  if (effort.method == Method::exact && (effort.precision || effort.trials)) {
    note(arguments_.worded("--trials and --precision have no effect with --method=exact"));
  }
  return effort;
}

Machine Call::begin_work() {
  Machine machine{
      .threads = arguments_.number<int>(flags::threads, {1, limits::threads}).value_or(0),
      .backend = arguments_.choice(flags::backend, Backend::automatic),
      .meter = &progress_};
  outline_.threads = machine.threads;
  tell_outline();
  if (hooks_.start_relay) machine.relay = hooks_.start_relay(fingerprint());
  return machine;
}

void Call::tell_outline() {
  SANDTABLE_ASSERT(!has_told_outline_);
  has_told_outline_ = true;
  if (!has_pages()) std::erase_if(outline_.reports, is_page);
  for (const std::string& report : command_.reports) {
    if (!outline_.reports.contains(report)) outline_.outdated.insert(report);
  }
  if (!hooks_.on_outline) return;
  for (const std::string& text : hooks_.on_outline(outline_)) note(text);
}

// A study counts by what is in it, and not by its name.
std::string Call::fingerprint() const {
  return fmt::format("{} {} {} {}", study_fingerprint_, command_.name,
                     operand() == study_file_ ? "" : join(operands(), "\n"),
                     arguments_.flags_except({flags::threads, flags::backend}));
}

void Call::add_rows(const std::string& table, std::span<const Table> parts) {
  SANDTABLE_ASSERT(has_told_outline_ && !parts.empty());
  SANDTABLE_ASSERT(std::ranges::all_of(parts, &Table::has_whole_rows));
  if (listener_.on_rows) return listener_.on_rows(table, parts);
  Table& whole = gathered_.tables.try_emplace(table, parts.front().columns()).first->second;
  for (const Table& part : parts) whole.add_rows(part);
}

void Call::add_text(const std::string& document, std::string_view text) {
  if (hooks_.on_text) return hooks_.on_text(document, text);
  gathered_.documents[document] += text;
}

Answer Call::complete(Answer answer) {
  if (!has_told_outline_) tell_outline();
  answer.command = command_.name;
  answer.notes = std::move(gathered_.notes);
  answer.tables.merge(gathered_.tables);
  answer.documents.merge(gathered_.documents);
  if (answer.page.subject.empty()) answer.page.subject = subject_of(request_);
  const auto page = std::ranges::find_if(outline_.reports, is_page);
  if (page != outline_.reports.end()) answer.page.file = *page;
  for (const Tables* tables : {&answer.tables, &answer.page.tables}) {
    for (const auto& [name, table] : *tables) SANDTABLE_ASSERT(table.has_whole_rows());
  }
  // A table that is missing from `Command::reports` would never be written.
  for (const auto& [name, table] : answer.tables)
    SANDTABLE_ASSERT(command_.product != Product::reports ||
                     outline_.reports.contains(name + ".csv"));
  return answer;
}

}  // namespace sandtable::detail::commands
