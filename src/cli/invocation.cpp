#include "cli/invocation.hpp"

#include <fstream>

#include "base/text.hpp"
#include "cli/mpi.hpp"
#include "report/writers/csv.hpp"
#include "report/writers/page.hpp"
#include "sandtable/base/version.hpp"

namespace sandtable::detail::cli {

Invocation::Invocation(std::string_view command, Arguments arguments)
    : command_(command), arguments_(std::move(arguments)), watch_([this] { tidy_up(); }) {
  if (arguments_.has(flags::mpi)) cluster_ = &join_ranks();
}

Invocation::~Invocation() {
  const std::scoped_lock lock(mutex_);
  progress_.clear();
  staged_.clear();
}

void Invocation::tidy_up() {
  mutex_.lock();  // For good: the process ends next, and nothing may be committed meanwhile.
  progress_.clear();
  for (const StagedFiles& files : staged_) files.discard();
  if (!is_helper()) print_remark("sandtable", "interrupted");
}

std::optional<std::string> Invocation::operand(std::size_t index) const {
  const std::vector<std::string>& operands = arguments_.operands();
  return index < operands.size() ? std::optional(operands[index]) : std::nullopt;
}

Draft Invocation::draft(const std::optional<std::string>& file) const {
  Draft draft;
  if (file) draft.add_file(*file);
  for (const std::string& setting : arguments_.values(flags::set)) draft.set(setting);
  for (const Flag& flag : {flags::trials, flags::seed}) {
    if (const auto value = arguments_.value(flag)) draft.set_text(flag.name, *value, dashed(flag));
  }
  if (arguments_.has(flags::system)) {
    draft.set_text("systems", join(arguments_.values(flags::system), ","), dashed(flags::system));
  }
  return draft;
}

Study Invocation::resolve(const Draft& draft, Pairing pairing) {
  Study study = draft.resolve(pairing);
  guard_ = OverwriteGuard({draft.files().begin(), draft.files().end()});
  study_fingerprint_ = draft.fingerprint();
  for (const std::string& text : study.notes) note(text);
  return study;
}

Machine Invocation::machine() {
  Machine machine{arguments_.number<int>(flags::threads, {1, limits::threads}).value_or(0),
                  arguments_.choice(flags::backend, Backend::automatic)};
  if (!is_quiet()) {
    machine.on_progress = [this](const Progress& progress) {
      const std::scoped_lock lock(mutex_);
      progress_.show(progress);
    };
  }
  if (!relay_) start_relay();
  machine.relay = &*relay_;
  return machine;
}

void Invocation::start_relay() {
  // A file counts by what is in it, but the operands of `duel` are the units themselves.
  const std::string given =
      fmt::format("{} {} {} {}", study_fingerprint_, command_,
                  command_ == "duel" ? join(arguments_.operands(), "\n") : "",
                  arguments_.flags_except({flags::out, flags::threads, flags::backend, flags::mpi,
                                           flags::resume, flags::quiet}));
  if (cluster_ != nullptr) {
    const std::string mine = fmt::format("{} {}", version(), given);
    if (cluster_->exchange(mine).front() != mine)
      throw EnvironmentError("its study, flags or version differ from those of rank 0");
  }
  // A command that writes no reports makes no folder for its progress either.
  const bool writes_reports =
      (command_ != "duel" && command_ != "replay") || arguments_.has(flags::out);
  if (!is_helper() && writes_reports) {
    require_writable(out_folder());
    checkpoint_.emplace(out_folder() / fmt::format(".sandtable-{}.checkpoint", command_),
                        std::hash<std::string>()(given),
                        [this](const std::string& warning) { note(warning); });
  }
  if (arguments_.has(flags::resume) && !(checkpoint_ && checkpoint_->resume()))
    note("--resume: no progress was saved in that folder, so this starts from the beginning");
  relay_.emplace(cluster_, checkpoint_ ? &*checkpoint_ : nullptr);
}

Effort Invocation::effort() const {
  Effort effort{.precision = arguments_.number<double>(flags::precision,
                                                       {Decimal(1) / 1'000'000, Decimal(1) / 2}),
                .trials = arguments_.number<std::int64_t>(flags::trials, range::trials)};
  if (arguments_.has(flags::method))
    effort.method = arguments_.choice(flags::method, Method::sample);
  if (effort.method == Method::exact && (effort.precision || effort.trials)) {
    note("--trials and --precision have no effect with --method exact");
  }
  return effort;
}

std::filesystem::path Invocation::out_folder() const {
  return arguments_.value(flags::out).value_or("reports");
}

StagedFiles& Invocation::reports() {
  if (reports_ == nullptr) reports_ = &stage(out_folder(), &guard_);
  return *reports_;
}

StagedFiles& Invocation::stage(const std::filesystem::path& folder, const OverwriteGuard* guard) {
  const std::scoped_lock lock(mutex_);
  return is_helper() ? staged_.emplace_back() : staged_.emplace_back(folder, guard);
}

void Invocation::stage_file(const std::filesystem::path& file, std::string_view text) {
  if (is_helper()) return;
  if (std::filesystem::is_other(file)) {
    if (std::ofstream(file) << text << std::flush) return;
    throw EnvironmentError("cannot write " + in_quotes(file.string()));
  }
  // A link's target is what the user means to replace.
  const std::filesystem::path target = std::filesystem::weakly_canonical(file);
  stage(target.parent_path()).append(target.filename(), text);
}

void Invocation::commit() {
  const std::scoped_lock lock(mutex_);
  progress_.clear();
  for (StagedFiles& files : staged_) files.close();
  for (StagedFiles& files : staged_) files.commit();
  if (checkpoint_) checkpoint_->remove();
}

void Invocation::stage_answer(const Answer& answer) {
  for (const auto& [name, table] : answer.files) reports().append(name, to_csv(table));
  reports().retire("report.html");
  if (!has_pages() || !answer.has_page) return;
  std::vector<std::string> subjects;
  for (const std::filesystem::path operand : arguments_.operands())
    subjects.push_back(operand.filename());
  reports().append("report.html", page_html(command_, join(subjects, " vs "), answer));
}

void Invocation::conclude(Answer answer, const Work& work) {
  stage_answer(answer);
  commit();
  if (is_quiet()) return;
  answer.summary.add(Tone::plain, "Took {:.2f} s on {}{}. Reports are in {}{}", work.seconds,
                     count_of(work.threads, "thread"),
                     work.sampled > 0 ? fmt::format(" with {}", name_of(work.backend)) : "",
                     (out_folder() / "").string(),
                     has_pages() && answer.has_page ? ": open report.html" : "");
  print(answer.summary);
}

void Invocation::note(std::string_view text) const {
  if (!is_quiet()) print_remark("note", text);
}

}  // namespace sandtable::detail::cli
