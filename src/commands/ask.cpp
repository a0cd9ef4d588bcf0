#include "sandtable/commands/ask.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "commands/command.hpp"

namespace sandtable {
namespace detail::commands {
namespace {

void require_operands(const Command& command, const std::vector<std::string>& given) {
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

// The system would take a path to end there, and so read or write another file.
void refuse_nul(std::string_view word) {
  if (word.find('\0') != std::string_view::npos)
    throw InputError(in_quotes(printable(word)) + " holds a NUL character");
}

}  // namespace
}  // namespace detail::commands

Answer ask(const Request& request, const FileSource& files, const Listener& listener) {
  using namespace detail::commands;
  const Command& command = command_named(request.command);
  for (const std::string& operand : request.operands) refuse_nul(operand);
  for (const auto& [name, value] : request.flags) refuse_nul(value);
  Call call(command, request, files, listener);
  require_operands(command, request.operands);
  for (const Flag& flag : flags::common) {
    if (call.arguments().has(flag) && find_flag(flag.name, command.flags) == nullptr)
      call.note(
          fmt::format("{} has no effect on {}", call.arguments().name_of(flag), command.name));
  }
  return call.complete(command.answer(call));
}

}  // namespace sandtable
