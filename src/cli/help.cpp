#include "cli/help.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "sandtable/base/version.hpp"

namespace sandtable::detail::cli {

std::string general_help() {
  std::string text =
      "sandtable fights seeded engagements under two tabletop mass-combat systems, d20 and 3d6.\n\n"
      "Usage: sandtable COMMAND [flags]\n\nCommands:\n";
  for (const Command& command : commands::all_commands()) {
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
  for (const Flag& flag : flags_of(command)) {
    text += fmt::format("  {:<22}{}{}\n", fmt::format("{} {}", dashed(flag), flag.value), flag.help,
                        flag.repeats ? " (repeatable)" : "");
  }
  text += "\nExamples:\n";
  for (const std::string& example : split(command.examples, "\n")) text += "  " + example + '\n';
  return text;
}

std::string man_page() {
  const auto verbatim = [](const std::string& text) {
    std::string roff = ".nf\n";
    for (const char c : text) roff += c == '-' ? "\\-" : std::string(1, c);
    return roff + ".fi\n";
  };
  std::string page = fmt::format(
      ".TH SANDTABLE 1 \"\" \"sandtable {}\"\n.SH NAME\nsandtable \\- Monte Carlo battle outcome "
      "analyzer\n.SH DESCRIPTION\n{}.SH COMMANDS\n",
      version(), verbatim(general_help()));
  for (const Command& command : commands::all_commands())
    page += fmt::format(".SS {}\n{}", command.name, verbatim(help_for(command)));
  return page +
         ".SH EXIT STATUS\n0 done; 1 check found a change; 2 bad input or usage; 3 the environment "
         "failed; 130 interrupted.\n"
         ".SH SEE ALSO\nThe manual in share/doc/sandtable, and the studies in "
         "share/sandtable/examples.\n";
}

}  // namespace sandtable::detail::cli
