#include <algorithm>
#include <new>
#include <thread>

#include <fmt/format.h>

#include "cli/help.hpp"
#include "cli/invocation.hpp"
#include "platform/mpi/ranks.hpp"
#include "sandtable/base/version.hpp"

namespace sandtable::detail::cli {
namespace {

enum class Exit : std::uint8_t { done = 0, check_failed = 1, bad_input = 2, environment = 3 };

Exit print_and_end(std::string_view text) {
  print(text);
  return Exit::done;
}

Exit print_version() { return print_and_end(fmt::format("sandtable {}\n", version())); }

bool asks_for_help(std::string_view word) {
  return word == "--help" || word == "-h" || word == "help";
}

Exit dispatch(std::span<char*> words, std::vector<std::string>& notes) {
  if (words.empty()) throw InputError("give a command; sandtable --help lists them");
  const std::string_view name = words.front();
  if (name == "help" && words.size() == 2 && !asks_for_help(words[1]))
    return print_and_end(help_for(commands::command_named(words[1])));
  if (asks_for_help(name)) return print_and_end(general_help());
  if (name == "--version") return print_version();
  if (name == "--man") return print_and_end(man_page());

  const Command& command = commands::command_named(name);
  CommandLine line = parse_command_line(command, words);
  if (line.given.has(flags::help)) return print_and_end(help_for(command));
  if (line.given.has(flags::version)) return print_version();
  return Invocation(command, std::move(line), notes).run() ? Exit::done : Exit::check_failed;
}

// Looked for apart from the other flags, since the error may be that those cannot be read.
bool asks_for_json(std::span<char*> words) {
  const auto operands_only = std::ranges::find(words, std::string_view("--"));
  return std::find(words.begin(), operands_only, dashed(flags::json)) != operands_only;
}

Exit report_errors(std::span<char*> words) {
  std::vector<std::string> notes;
  std::vector<Problem> problems;
  Exit exit = Exit::environment;
  try {
    return dispatch(words, notes);
  } catch (const InputError& error) {
    // Rank 0 most likely has the same to say, and will end this process when it has said it.
    if (own_rank() > 0) std::this_thread::sleep_for(std::chrono::seconds(3));
    problems = error.problems();
    for (const std::string& note : error.notes()) print_remark("note", notes.emplace_back(note));
    exit = Exit::bad_input;
  } catch (const std::bad_alloc&) {
    problems = {{.message = "out of memory"}};
  } catch (const std::exception& error) {
    problems = {{.message = error.what()}};
  }
  const bool names_rank = own_rank() > 0 && exit == Exit::environment;
  for (const Problem& problem : problems)
    print_remark(names_rank ? fmt::format("error on rank {}", own_rank()) : "error",
                 to_string(problem));
  if (asks_for_json(words)) try_to_print(errors_json(problems, notes));
  return exit;
}

}  // namespace
}  // namespace sandtable::detail::cli

int main(int argc, char** argv) {
  using namespace sandtable::detail::cli;
  const Exit exit = report_errors({argv + 1, argv + argc});
  sandtable::detail::leave_ranks(static_cast<int>(exit), exit > Exit::check_failed);
  return static_cast<int>(exit);
}
