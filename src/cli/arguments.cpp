#include "cli/arguments.hpp"

#include <algorithm>

#include <boost/program_options.hpp>

#include "base/text.hpp"

namespace sandtable::detail::cli {
namespace {

namespace po = boost::program_options;

std::vector<po::option> parse(std::span<const std::string> words, std::span<const Flag> flags) {
  po::options_description known;
  std::vector<std::string> names;
  for (const Flag& flag : flags) {
    const std::string name = flag.name == "help" ? "help,h" : std::string(flag.name);
    known.add_options()(name.c_str(), new po::untyped_value(flag.value.empty()));
    names.push_back(dashed(flag));
  }
  try {
    // With guessing on, a script's --tri would break on the day that a second flag began so.
    return po::command_line_parser(std::vector(words.begin(), words.end()))
        .options(known)
        .style(po::command_line_style::unix_style & ~po::command_line_style::allow_guessing)
        .run()
        .options;
  } catch (const po::unknown_option& error) {
    const std::string typed = error.get_option_name();
    throw InputError("unknown flag " + in_quotes(typed) + "; did you mean " +
                     nearest(typed.substr(0, typed.find('=')), names) + "?");
  } catch (const po::error& error) {
    throw InputError(error.what());
  }
}

}  // namespace

Arguments::Arguments(std::span<const std::string> words, std::span<const Flag> flags) {
  for (const po::option& option : parse(words, flags)) {
    const std::string value = option.value.empty() ? "" : option.value.front();
    if (option.position_key >= 0) {
      operands_.push_back(value);
      continue;
    }
    const Flag& flag = *std::ranges::find(flags, option.string_key, &Flag::name);
    if (!flag.value.empty() && (value.empty() || value.starts_with("--"))) {
      throw InputError(dashed(flag) + " needs a value: " + dashed(flag) + " " +
                       std::string(flag.value));
    }
    if (has(flag) && !flag.repeats && value != this->value(flag)) {
      throw InputError(dashed(flag) + " is given twice, with different values");
    }
    values_[option.string_key].push_back(value);
  }
}

std::vector<std::string> Arguments::values(const Flag& flag) const {
  const auto found = values_.find(flag.name);
  return found != values_.end() ? found->second : std::vector<std::string>();
}

std::optional<std::string> Arguments::value(const Flag& flag) const {
  return has(flag) ? std::optional(values(flag).back()) : std::nullopt;
}

std::string Arguments::flags_except(std::initializer_list<Flag> flags) const {
  std::string text;
  for (const auto& [name, values] : values_) {
    if (std::ranges::count(flags, name, &Flag::name) == 0)
      text += " --" + name + ' ' + join(values, " ");
  }
  return text;
}

void Arguments::read(const Flag& flag, const std::function<void(Reader&)>& read_value) const {
  Node table;
  if (const auto text = value(flag)) {
    table.children.push_back(
        Node::text(std::string(flag.name), *text, Origin::named(dashed(flag))));
  }
  Problems problems;
  Reader field(table, "", problems);
  read_value(field);
  problems.throw_if_any();
}

std::string dashed(const Flag& flag) { return "--" + std::string(flag.name); }

}  // namespace sandtable::detail::cli
