#include "cli/invocation.hpp"

#include "base/text.hpp"
#include "platform/mpi/ranks.hpp"
#include "report/model/wording.hpp"
#include "sandtable/base/version.hpp"

namespace sandtable::detail::cli {

using commands::Product;

Invocation::Invocation(const Command& command, CommandLine line, std::vector<std::string>& notes)
    : command_(command), line_(std::move(line)), notes_(notes), watch_([this] { tidy_up(); }) {
  if (has(flags::mpi)) cluster_ = &join_ranks();
  if (is_helper()) return;
  const std::scoped_lock lock(mutex_);
  folder_ = report_folder();
  files_.emplace(AnswerFiles::Destination{folder_, has(flags::bom)});
}

Invocation::~Invocation() {
  const std::scoped_lock lock(mutex_);
  progress_.clear();
  files_.reset();
}

void Invocation::tidy_up() {
  mutex_.lock();  // For good: the process ends next.
  progress_.clear();
  if (files_) files_->abandon();
  if (own_rank() == 0) print_remark("sandtable", "interrupted");
}

std::optional<std::filesystem::path> Invocation::report_folder() const {
  if (command_.reports.empty()) return std::nullopt;
  if (const auto folder = line_.given.value(flags::out)) return *folder;
  const bool writes_unasked = command_.product == Product::reports ||
                              (command_.product == Product::summary_and_page && !has(flags::json));
  return writes_unasked ? std::optional("reports") : std::nullopt;
}

bool Invocation::run() {
  const std::vector<Flag> of_use = flags_of(command_);
  for (const Flag& flag : flags::own) {
    if (has(flag) && find_flag(flag.name, of_use) == nullptr)
      note(fmt::format("{} has no effect on {}", dashed(flag), command_.name));
  }
  if (cluster_ != nullptr) announce_ranks();

  Answer answer = get_answer();
  clear_progress();
  if (!files_) return true;
  files_->commit(answer);
  if (checkpoint_) checkpoint_->remove();

  const bool has_passed = answer.passed.value_or(true);
  if (has(flags::json)) {
    answer.notes = notes_;
    write_answer_json(answer, spool_.tables(), [](std::string_view text) { print(text); });
  } else {
    print_summary(std::move(answer));
  }
  return has_passed;
}

void Invocation::announce_ranks() {
  if (cluster_->ranks() > 1) return note(fmt::format("{} ranks share the work", cluster_->ranks()));
  // Under another MPI's launcher every process believes itself alone, so even --quiet shows this.
  print_remark("warning", notes_.emplace_back("--mpi found one rank, so this process does the "
                                              "whole job. To share it, start it with the "
                                              "mpirun of the MPI that sandtable was built with"));
}

Answer Invocation::get_answer() {
  const Hooks hooks{.on_outline =
                        [this](const Outline& outline) {
                          return files_ ? files_->prepare(outline) : std::vector<std::string>();
                        },
                    .on_text =
                        [this](const std::string& document, std::string_view text) {
                          if (files_) files_->add_text(document, text);
                        },
                    .start_relay = std::bind_front(&Invocation::start_relay, this)};
  Listener listener{.on_note = std::bind_front(&Invocation::note, this), .hooks = &hooks};
  listener.on_rows = [this](const std::string& table, std::span<const Table> parts) {
    if (!files_) return;
    files_->add_rows(table, parts);
    if (has(flags::json)) spool_.add(table, parts);
  };
  if (!is_quiet()) {
    listener.on_progress = [this](const Progress& progress) {
      const std::scoped_lock lock(mutex_);
      progress_.show(progress);
    };
  }
  return ask(line_.request, DiskFiles(), listener);
}

Relay* Invocation::start_relay(const std::string& fingerprint) {
  if (cluster_ != nullptr) {
    const std::string mine = fmt::format("{} {}", version(), fingerprint);
    if (cluster_->exchange(mine).front() != mine)
      throw EnvironmentError("its study, flags or version differ from those of rank 0");
  }
  if (find_flag(flags::resume.name, flags_of(command_)) == nullptr) return nullptr;
  // A command that writes no reports makes no folder for its progress either.
  if (folder_) {
    checkpoint_.emplace(*folder_ / fmt::format(".sandtable-{}.checkpoint", command_.name),
                        std::hash<std::string>()(fingerprint),
                        std::bind_front(&Invocation::note, this));
  }
  if (has(flags::resume) && !(checkpoint_ && checkpoint_->resume()))
    note("--resume: no progress was saved in that folder, so this starts from the beginning");
  return &relay_.emplace(cluster_, checkpoint_ ? &*checkpoint_ : nullptr);
}

void Invocation::note(const std::string& text) {
  notes_.push_back(text);
  if (!is_quiet()) print_remark("note", text);
}

void Invocation::clear_progress() {
  const std::scoped_lock lock(mutex_);
  progress_.clear();
}

void Invocation::print_summary(Answer answer) const {
  const std::filesystem::path folder = folder_.value_or("");
  const bool has_page = !answer.page.file.empty();
  const Work& work = answer.work;
  switch (command_.product) {
    case Product::reports:
      if (is_quiet()) break;
      add_line(answer.summary, Tone::plain, "Took {:.2f} s on {}{}. Reports are in {}{}",
               work.seconds + work.seconds_trying, count_of(work.threads, "thread"),
               work.sampled > 0 ? fmt::format(" with {}", name_of(work.backend)) : "",
               (folder / "").string(), has_page ? ": open " + answer.page.file : "");
      break;
    case Product::summary_and_page:
      if (has_page)
        add_line(answer.summary, Tone::plain, "To {}, open {}", command_.use_of_page,
                 (folder / answer.page.file).string());
      return print(answer.summary);
    case Product::summary:
      return print(answer.summary);
    case Product::files:
      break;
  }
  if (!is_quiet() || answer.passed == false) print(answer.summary);
}

}  // namespace sandtable::detail::cli
