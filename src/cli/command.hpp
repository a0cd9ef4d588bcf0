#pragma once

#include <string_view>
#include <vector>

#include "cli/invocation.hpp"

namespace sandtable::detail::cli {

enum class Exit : std::uint8_t { done = 0, check_failed = 1, bad_input = 2, environment = 3 };

struct Command {
  std::string_view name;
  std::string_view operands;  ///< Such as "STUDY"; an optional one is in brackets.
  std::string_view answers;   ///< One line.
  std::string_view details;
  std::string_view examples;
  std::vector<Flag> flags;  ///< Its own, and those common ones that have an effect on it.
  Exit (*run)(Invocation&);
};

/// `own`, and the common flags of a command that fights.
inline std::vector<Flag> fighting_flags(std::vector<Flag> own = {}) {
  own.insert(own.end(), {flags::out, flags::method, flags::trials, flags::precision, flags::seed,
                         flags::system, flags::set, flags::threads, flags::backend, flags::mpi,
                         flags::resume});
  return own;
}

Command run_command();
Command duel_command();
Command units_command();
Command replay_command();
Command check_command();
Command balance_command();
Command loadouts_command();
Command audit_command();
Command sweep_command();
Command campaign_command();
Command rules_command();
Command init_command();

}  // namespace sandtable::detail::cli
