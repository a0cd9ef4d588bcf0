#include "bridge.hpp"

#include <algorithm>
#include <new>
#include <set>

#include <fmt/format.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "commands/hooks.hpp"
#include "editing.hpp"
#include "game/game_file.hpp"
#include "report/writers/answer_json.hpp"
#include "report/writers/csv.hpp"
#include "report/writers/page.hpp"
#include "sandtable/commands/ask.hpp"
#include "vocabulary.hpp"

namespace sandtable::detail::web {
namespace {

using Emit = std::function<void(const std::string& channel, std::string_view text)>;

std::string command_line_of(const Request& request) {
  std::string operands;
  std::string flags;
  for (const std::string& operand : request.operands) operands += ' ' + shell_word(operand);
  for (const auto& [name, value] : request.flags)
    flags += " --" + name + (value.empty() ? "" : ' ' + shell_word(value));
  const bool looks_like_a_flag = std::ranges::any_of(
      request.operands, [](const std::string& operand) { return operand.starts_with('-'); });
  return "sandtable " + request.command +
         (looks_like_a_flag ? flags + " --" + operands : operands + flags);
}

std::string answer_to(const Request& request, const MemoryFiles& files, const Emit& emit) {
  emit("command", command_line_of(request));
  std::set<std::string> begun;
  const auto emit_rows = [&](const std::string& name, std::span<const Table> parts) {
    std::string text = begun.insert(name).second ? csv_header(parts.front()) : "";
    for (const Table& part : parts) text += csv_rows(part);
    emit("rows " + name, text);
  };
  const auto emit_progress = [&](const Progress& progress) {
    emit("progress", fmt::format("{}", progress.share_done));
  };
  const Hooks hooks{.on_text = [](const std::string&, std::string_view) {},
                    .on_find = [&](const std::string& text) { emit("find", printable(text)); },
                    .dialect = Dialect::keywords};
  const Answer answer =
      ask(request, files, {.on_progress = emit_progress, .on_rows = emit_rows, .hooks = &hooks});

  for (const auto& [name, table] : answer.tables) emit_rows(name, {&table, 1});
  Json written = Json::object();
  for (const auto& [path, text] : answer.files) written[path.string()] = text;
  return text_of({{"answer", page_json(answer)}, {"written", written}});
}

std::string reply_to(const Json& message, const char* bytes, const Emit& emit) {
  MemoryFiles files;
  for (const Json& file : message.at("files")) {
    const auto size = file.at("size").get<std::size_t>();
    files.write(file.at("name").get<std::string>(), {std::exchange(bytes, bytes + size), size});
  }
  const auto call = message.at("call").get<std::string>();
  if (call == "ask") {
    Request request{message.at("command").get<std::string>()};
    message.at("operands").get_to(request.operands);
    message.at("flags").get_to(request.flags);
    return answer_to(request, files, emit);
  }
  if (call == "vocabulary") return text_of(vocabulary());
  const auto file = message.at("file").get<std::string>();
  if (call == "open") return text_of(open_file(files, file));
  // A game's actions are no part of its study, and only the game's own screen minds if they are
  // damaged.
  if (files.has(file))
    files.write(file, std::string(GameFile(files.read(file, limits::file_bytes), {}).study_text()));
  if (call == "mentions")
    return text_of(mentions(files, file, message.at("table").get<std::string>(),
                            message.at("name").get<std::string>()));
  return text_of(inspect(files, file, message.at("tables").get<std::vector<KeyPath>>()));
}

std::string reply_or_failure(const char* message, const char* bytes, const Emit& emit) {
  std::string too_large = text_of({{"isTooLarge", true}});
  try {
    return reply_to(Json::parse(message), bytes, emit);
  } catch (const InputError& error) {
    return errors_json(error.problems(), error.notes());
  } catch (const std::bad_alloc&) {
    return too_large;
  } catch (const std::length_error&) {
    return too_large;
  } catch (const std::exception& error) {
    return errors_json(std::array{Problem{"", 0, error.what()}}, {});
  }
}

}  // namespace
}  // namespace sandtable::detail::web

void sandtable_serve(const char* message, const char* bytes, SandtableEmit emit) {
  const auto send = [emit](const std::string& channel, std::string_view text) {
    emit(channel.c_str(), text.data(), text.size());
  };
  send("reply", sandtable::detail::web::reply_or_failure(message, bytes, send));
}
