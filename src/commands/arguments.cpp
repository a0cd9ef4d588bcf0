#include "commands/arguments.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/contains.hpp"
#include "base/text.hpp"

namespace sandtable::detail::commands {

const Flag* find_flag(std::string_view name, std::span<const Flag> flags) {
  const auto found = std::ranges::find(flags, name, &Flag::name);
  return found != flags.end() ? &*found : nullptr;
}

void refuse_unknown_flag(std::string_view typed, std::span<const Flag> accepted, Dialect dialect) {
  std::vector<std::string> names;
  for (const Flag& flag : accepted) names.push_back(in_dialect(dialect, dashed(flag)));
  const std::optional<std::string> meant = nearest(typed.substr(0, typed.find('=')), names);
  const bool is_flag = dialect == Dialect::flags;
  throw InputError(fmt::format("unknown {} {}{}", is_flag ? "flag" : "keyword", in_quotes(typed),
                               meant     ? "; did you mean " + *meant + "?"
                               : is_flag ? "; --help lists them"
                                         : ""));
}

void refuse_value_of(const Flag& flag, Dialect dialect) {
  const std::string name = in_dialect(dialect, dashed(flag));
  if (flag.value.empty()) throw InputError(name + " takes no value");
  throw InputError(name + " is missing its value" +
                   (dialect == Dialect::flags ? fmt::format(": {} {}", name, flag.value) : ""));
}

Arguments::Arguments(const GivenFlags& given, std::span<const Flag> accepted, Dialect dialect)
    : dialect_(dialect) {
  for (const auto& [name, text] : given) {
    const Flag* const flag = find_flag(name, accepted);
    if (flag == nullptr)
      refuse_unknown_flag(dialect == Dialect::flags ? "--" + name : name, accepted, dialect);
    if (flag->value.empty() != text.empty()) refuse_value_of(*flag, dialect);
    if (has(*flag) && !flag->repeats && text != value(*flag))
      throw InputError(name_of(*flag) + " is given twice, with different values");
    values_[name].push_back(text);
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
    if (!contains(flags, name, &Flag::name)) text += " --" + name + ' ' + join(values, " ");
  }
  return text;
}

void Arguments::read(const Flag& flag, const std::function<void(Reader&)>& read_value) const {
  Node table;
  if (has(flag)) {
    table.children.push_back(
        Node::text(std::string(flag.name), join(values(flag), ","), Origin::named(name_of(flag))));
  }
  Problems problems;
  Reader field(table, "", problems);
  read_value(field);
  problems.throw_if_any();
}

}  // namespace sandtable::detail::commands
