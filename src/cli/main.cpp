#include <algorithm>
#include <new>
#include <thread>

#include "base/text.hpp"
#include "cli/help.hpp"
#include "cli/mpi.hpp"
#include "sandtable/base/version.hpp"

namespace sandtable::detail::cli {
namespace {

bool lists(std::span<const Flag> flags, const Flag& flag) {
  return std::ranges::find(flags, flag.name, &Flag::name) != flags.end();
}

Exit print_and_end(std::string_view text) {
  print(text);
  return Exit::done;
}

Exit print_version() { return print_and_end(fmt::format("sandtable {}\n", version())); }

void check_operands(const Command& command, const std::vector<std::string>& given) {
  const std::vector<std::string> names = split(command.operands, " ");
  if (given.size() > names.size()) {
    throw InputError(
        fmt::format("unexpected {}; put quotes round words that belong together. Usage: {}",
                    in_quotes(given[names.size()]), usage_of(command)));
  }
  if (given.size() < names.size() && !names[given.size()].starts_with('[')) {
    throw InputError(
        fmt::format("{} is missing. Usage: {}", names[given.size()], usage_of(command)));
  }
}

Exit run(const Command& command, std::span<const std::string> words) {
  std::vector<Flag> accepted = command.flags;
  for (const Flag& flag : flags::common) {
    if (!lists(accepted, flag)) accepted.push_back(flag);
  }
  Arguments arguments(words, accepted);
  if (arguments.has(flags::help)) return print_and_end(help_for(command));
  if (arguments.has(flags::version)) return print_version();
  check_operands(command, arguments.operands());

  Invocation invocation(command.name, std::move(arguments));
  for (const Flag& flag : flags::common) {
    if (invocation.arguments().has(flag) && !lists(command.flags, flag)) {
      invocation.note(fmt::format("{} has no effect on {}", dashed(flag), command.name));
    }
  }
  return command.run(invocation);
}

Exit dispatch(std::vector<std::string> words) {
  const std::vector<Command> commands{run_command(),      duel_command(),  units_command(),
                                      replay_command(),   check_command(), balance_command(),
                                      loadouts_command(), audit_command(), sweep_command(),
                                      campaign_command(), rules_command(), init_command()};
  if (words.empty()) throw InputError("give a command; sandtable --help lists them");
  if (words.size() == 2 && words[0] == "help") words = {words[1], "--help"};
  const std::string& name = words.front();
  if (name == "--help" || name == "-h" || name == "help")
    return print_and_end(general_help(commands));
  if (name == "--version") return print_version();
  if (name == "--man") return print_and_end(man_page(commands));

  std::vector<std::string> names;
  for (const Command& command : commands) {
    if (command.name == name) return run(command, std::span(words).subspan(1));
    names.emplace_back(command.name);
  }
  throw InputError(fmt::format(
      "unknown command {}{}", in_quotes(name),
      name.starts_with('-') ? "; flags come after the command" : Problems().suggest(name, names)));
}

Exit report_errors(std::span<char*> words) {
  try {
    return dispatch({words.begin(), words.end()});
  } catch (const InputError& error) {
    // Rank 0 most likely has the same to say, and will end this process when it has said it.
    if (own_rank() > 0) std::this_thread::sleep_for(std::chrono::seconds(3));
    for (const Problem& problem : error.problems()) print_remark("error", to_string(problem));
    return Exit::bad_input;
  } catch (const std::bad_alloc&) {
    print_remark("error", "out of memory");
  } catch (const std::exception& error) {
    print_remark(own_rank() > 0 ? fmt::format("error on rank {}", own_rank()) : "error",
                 error.what());
  }
  return Exit::environment;
}

}  // namespace
}  // namespace sandtable::detail::cli

int main(int argc, char** argv) {
  using namespace sandtable::detail::cli;
  const Exit exit = report_errors({argv + 1, argv + argc});
  const int status =
      static_cast<int>(exit == Exit::check_failed && own_rank() > 0 ? Exit::done : exit);
  leave_ranks(status, exit > Exit::check_failed);
  return status;
}
