#pragma once

#include <string_view>
#include <vector>

#include "commands/call.hpp"

namespace sandtable::detail::commands {

/// What a command is run for, and so what the command line does with its answer.
enum class Product : std::uint8_t {
  reports,           ///< They go to a folder, and the summary only sums them up.
  summary,           ///< Any reports are written only with --out.
  summary_and_page,  ///< The page is written unless the answer goes out as JSON.
  files,             ///< The summary only says where they are.
};

struct Command {
  std::string_view name;
  std::string_view operands;  ///< Such as "STUDY"; an optional one is in brackets.
  std::string_view answers;   ///< One line.
  std::string_view details;
  std::string_view examples;
  std::vector<Flag> flags;  ///< Its own, and those common ones that have an effect on it.
  Product product;
  std::vector<std::string> reports;  ///< Every file that it may give to a report folder.
  Answer (*answer)(Call&);
  std::string_view use_of_page = "step through it";
};

/// In the order of the help.
const std::vector<Command>& all_commands();

/// Throws InputError if there is none.
const Command& command_named(std::string_view name);

/// The command's flags, and the common ones that it lacks.
std::vector<Flag> flags_accepted_by(const Command& command);

std::string usage_of(const Command& command);

/// `own`, and the common flags, all of which have an effect on a command that fights.
std::vector<Flag> fighting_flags(std::vector<Flag> own = {});

Command run_command();
Command duel_command();
Command units_command();
Command replay_command();
Command advise_command();
Command game_command();
Command review_command();
Command cards_command();
Command check_command();
Command balance_command();
Command prices_command();
Command loadouts_command();
Command encounter_command();
Command audit_command();
Command sweep_command();
Command campaign_command();
Command rules_command();
Command init_command();

}  // namespace sandtable::detail::commands
