#include "cli/help.hpp"

#include "base/text.hpp"

namespace sandtable::detail::cli {

std::string usage_of(const Command& command) {
  return fmt::format("sandtable {} {} [flags]", command.name, command.operands);
}

std::string general_help(std::span<const Command> commands) {
  std::string text =
      "sandtable fights seeded engagements under two tabletop mass-combat systems, d20 and 3d6.\n\n"
      "Usage: sandtable COMMAND [flags]\n\nCommands:\n";
  for (const Command& command : commands) {
    text += fmt::format("  {:<10}{}\n", command.name, command.answers);
  }
  return text +
         "\nExamples:\n"
         "  sandtable duel \"veteran dwarf shield heavy\" \"elite orc two_handed\"\n"
         "  sandtable init my-army && sandtable run my-army/study.toml\n\n"
         "sandtable COMMAND --help has a command's flags, and sandtable --version the version.\n";
}

std::string help_for(const Command& command) {
  std::string text = fmt::format("Usage: {}\n\n{}\n{}\n\nFlags:\n", usage_of(command),
                                 command.answers, command.details);
  std::vector<Flag> listed = command.flags;
  listed.insert(listed.end(), {flags::quiet, flags::help});
  for (const Flag& flag : listed) {
    text += fmt::format("  {:<22}{}{}\n", fmt::format("{} {}", dashed(flag), flag.value), flag.help,
                        flag.repeats ? " (repeatable)" : "");
  }
  text += "\nExamples:\n";
  for (const std::string& example : split(command.examples, "\n")) text += "  " + example + '\n';
  return text;
}

}  // namespace sandtable::detail::cli
