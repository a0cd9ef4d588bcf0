#include "commands/command.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace sandtable::detail::commands {

const std::vector<Command>& all_commands() {
  static const std::vector<Command> commands{
      run_command(),       duel_command(),    units_command(),  replay_command(),
      advise_command(),    game_command(),    review_command(), cards_command(),
      check_command(),     balance_command(), prices_command(), loadouts_command(),
      encounter_command(), audit_command(),   sweep_command(),  campaign_command(),
      rules_command(),     init_command()};
  return commands;
}

const Command& command_named(std::string_view name) {
  std::vector<std::string> names;
  for (const Command& command : all_commands()) {
    if (command.name == name) return command;
    names.emplace_back(command.name);
  }
  throw InputError(fmt::format(
      "unknown command {}{}", in_quotes(name),
      name.starts_with('-') ? "; flags come after the command" : Problems().suggest(name, names)));
}

std::vector<Flag> flags_accepted_by(const Command& command) {
  std::vector<Flag> accepted = command.flags;
  for (const Flag& flag : flags::common) {
    if (find_flag(flag.name, accepted) == nullptr) accepted.push_back(flag);
  }
  return accepted;
}

std::string usage_of(const Command& command) {
  return fmt::format("sandtable {} {} [flags]", command.name, command.operands);
}

std::vector<Flag> fighting_flags(std::vector<Flag> own) {
  own.insert(own.end(), flags::common.begin(), flags::common.end());
  return own;
}

}  // namespace sandtable::detail::commands
