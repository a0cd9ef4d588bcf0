#include "base/text.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <limits>
#include <memory>
#include <numeric>

#include <fmt/format.h>
#include <utf8proc.h>

namespace sandtable::detail {
namespace {

constexpr utf8proc_int32_t stray_byte = -1;

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

struct Character {
  utf8proc_int32_t code;
  std::string_view bytes;
};

Character take_character(std::string_view& text) {
  utf8proc_int32_t code = stray_byte;
  const auto length = utf8proc_iterate(bytes_of(text), std::ssize(text), &code);
  const std::string_view bytes = text.substr(0, length > 0 ? static_cast<std::size_t>(length) : 1);
  text.remove_prefix(bytes.size());
  return {code, bytes};
}

bool is_separator(utf8proc_int32_t code) {
  const utf8proc_category_t category = utf8proc_category(code);
  return code == '_' || code == '\t' || code == '\n' || code == '\r' ||
         category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_PD;
}

// Direction overrides count too: they reorder whatever follows them on the line. XML
// forbids the last two.
bool is_control(utf8proc_int32_t code) {
  return utf8proc_category(code) == UTF8PROC_CATEGORY_CC || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069) || code == 0xFFFE || code == 0xFFFF;
}

std::string without_case(std::string_view text) {
  utf8proc_uint8_t* mapped = nullptr;
  constexpr int flags = UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD;
  const auto options = static_cast<utf8proc_option_t>(flags);  // NOLINT(*EnumCastOutOfRange)
  const auto length = utf8proc_map(bytes_of(text), std::ssize(text), &mapped, options);
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(mapped, &std::free);
  return length < 0 ? std::string(text) : std::string(mapped, mapped + length);
}

// Levenshtein's distance, with two swapped letters as one slip.
std::size_t slips_between(std::string_view x, std::string_view y) {
  std::vector<std::size_t> row(y.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> last = row;
  std::vector<std::size_t> before_last = row;
  for (std::size_t i = 1; i <= x.size(); ++i) {
    std::swap(before_last, last);
    std::swap(last, row);
    row[0] = i;
    for (std::size_t j = 1; j <= y.size(); ++j) {
      row[j] =
          std::min({last[j - 1] + (x[i - 1] == y[j - 1] ? 0 : 1), last[j] + 1, row[j - 1] + 1});
      if (i > 1 && j > 1 && x[i - 1] == y[j - 2] && x[i - 2] == y[j - 1])
        row[j] = std::min(row[j], before_last[j - 2] + 1);
    }
  }
  return row.back();
}

/// Whether it begins one of the name's words, as "crossbow" does in light_crossbow, or has them in
/// another order.
bool is_part_of(const std::string& typed, const std::string& name) {
  return (typed.size() > 2 && ('_' + name).find('_' + typed) != std::string::npos) ||
         std::ranges::is_permutation(split(typed, "_"), split(name, "_"));
}

}  // namespace

std::string fold(std::string_view text) {
  const std::string lower = without_case(text);
  std::string folded;
  bool after_separator = false;
  for (std::string_view rest = lower; !rest.empty();) {
    const Character character = take_character(rest);
    const bool separates = character.code != stray_byte && is_separator(character.code);
    if (!separates) {
      if (after_separator && !folded.empty()) folded += '_';
      folded += character.bytes;
    }
    after_separator = separates;
  }
  return folded;
}

std::size_t valid_utf8_length(std::string_view text) {
  for (std::string_view rest = text; !rest.empty();) {
    if (take_character(rest).code == stray_byte) return text.size() - rest.size() - 1;
  }
  return text.size();
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const Character character = take_character(text);
    if (character.code == stray_byte) {
      shown += fmt::format("\\x{:02X}", static_cast<unsigned char>(character.bytes.front()));
    } else if (character.code == '\n') {
      shown += "\\n";
    } else if (is_control(character.code)) {
      shown += fmt::format("\\u{:04X}", character.code);
    } else {
      shown += character.bytes;
    }
  }
  return shown;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    width += static_cast<std::size_t>(utf8proc_charwidth(std::max(take_character(text).code, 0)));
  }
  return width;
}

std::string in_quotes(std::string_view text) {
  constexpr int longest = 100;
  std::string start;
  for (int i = 0; i < longest && !text.empty(); ++i) start += take_character(text).bytes;
  return '"' + start + (text.empty() ? "\"" : "...\"");
}

std::string shell_word(std::string_view text) {
  const auto is_safe = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
           std::string_view("_-./=,:+").find(c) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_safe)) return std::string(text);
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? R"('\'')" : std::string(1, c);
  return word + "'";
}

std::string_view trim(std::string_view text) {
  const auto is_blank = [](utf8proc_int32_t code) {
    return code != stray_byte &&
           ((code >= '\t' && code <= '\r') || utf8proc_category(code) == UTF8PROC_CATEGORY_ZS);
  };
  std::string_view kept;
  while (!text.empty()) {
    const Character character = take_character(text);
    if (is_blank(character.code)) continue;
    const char* const first = kept.empty() ? character.bytes.data() : kept.data();
    const char* const end = text.data();
    kept = {first, end};
  }
  return kept;
}

std::vector<std::string> split(std::string_view text, std::string_view separators) {
  std::vector<std::string> pieces;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(separators), text.size());
    if (const auto piece = trim(text.substr(0, end)); !piece.empty()) pieces.emplace_back(piece);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return pieces;
}

std::string join(std::span<const std::string> pieces, std::string_view separator) {
  std::string joined;
  for (const std::string& piece : pieces) {
    if (&piece != pieces.data()) joined += separator;
    joined += piece;
  }
  return joined;
}

std::string in_words(std::span<const std::string> items, std::string_view last) {
  if (items.size() < 2) return join(items, "");
  return fmt::format("{} {} {}", join(items.first(items.size() - 1), ", "), last, items.back());
}

std::string some_of(std::vector<std::string> items, std::size_t most) {
  if (items.size() > most) {
    items[most] = std::to_string(items.size() - most) + " more";
    items.resize(most + 1);
  }
  return in_words(items);
}

std::string with_commas(std::int64_t number) {
  std::string text = std::to_string(number);
  const std::size_t first_digit = number < 0 ? 1 : 0;
  for (std::size_t end = text.size(); end > first_digit + 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

std::string count_of(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string replaced;
  for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    replaced.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return replaced.append(text);
}

bool is_slip_for(std::string_view typed, std::string_view word) {
  const std::size_t allowed = word.size() > 4 ? 2 : 1;
  return typed != word && typed.size() <= word.size() + allowed &&
         slips_between(typed, word) <= allowed;
}

std::optional<std::string> nearest(std::string_view word, std::span<const std::string> candidates) {
  // The distance takes quadratic time, and a word's start tells enough.
  constexpr std::size_t compared = 64;
  constexpr std::size_t too_far = std::numeric_limits<std::size_t>::max();
  const std::string typed = fold(word.substr(0, compared));
  std::optional<std::string> best;
  std::size_t least = too_far;
  for (const std::string& candidate : candidates) {
    const std::string known = fold(candidate.substr(0, compared));
    const std::size_t length = std::max(typed.size(), known.size());
    const std::size_t allowed = length < 3 ? 0 : std::min<std::size_t>(1 + length / 7, 3);
    const std::size_t slips = slips_between(typed, known);
    const bool is_part = is_part_of(typed, known);
    const std::size_t distance =
        std::min(slips <= allowed ? 2 * slips : too_far, is_part ? 3 : too_far);
    if (distance < least) {
      least = distance;
      best = candidate;
    }
  }
  return best;
}

}  // namespace sandtable::detail
