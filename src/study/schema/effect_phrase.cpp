#include "study/schema/effect_phrase.hpp"

#include <algorithm>
#include <cctype>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "base/contains.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "rules/effects/grammar.hpp"
#include "sandtable/study/load.hpp"
#include "study/schema/hints.hpp"
#include "study/schema/spelling.hpp"

namespace sandtable::detail {
namespace {

using Takes = EffectGrammar::Takes;
using ConditionKind = EffectCondition::Kind;

std::vector<std::string> words_in(std::string_view phrase) {
  std::string text = replace_all(std::string(phrase), ":", " : ");
  for (const std::string_view minus : words("−", "–")) text = replace_all(text, minus, "-");
  text = replace_all(text, "\u00A0", " ");
  if (text.ends_with('.')) text.pop_back();

  std::vector<std::string> list;
  for (const std::string& word : split(text, " \t")) {
    if (!list.empty() && (list.back() == "+" || list.back() == "-")) {
      list.back() += word;
    } else {
      list.push_back(word);
    }
  }
  return list;
}

class PhraseReader {
 public:
  PhraseReader(std::string_view phrase, const Rules& rules, const Problems& problems)
      : words_(words_in(phrase)), rules_(rules), problems_(problems) {}

  Effect read() && {
    if (fold(typed()) == "allies" || fold(typed()) == "enemies") read_aura();
    effect_.for_enemy = accept("enemy");
    read_what();
    while (read_condition()) continue;
    read_chance();
    read_limit();
    if (!is_at_end()) refuse_leftover();
    return std::move(effect_);
  }

 private:
  [[nodiscard]] bool is_at_end() const { return next_ == words_.size(); }
  [[nodiscard]] std::string typed() const { return is_at_end() ? "" : words_[next_]; }
  [[nodiscard]] std::string example() const {
    return std::string(grammar_of(effect_.kind).example);
  }
  [[nodiscard]] std::string kind_in_quotes() const { return in_quotes(name_of(effect_.kind)); }

  bool accept(std::string_view word) {
    if (is_at_end() || fold(typed()) != word) return false;
    ++next_;
    return true;
  }

  [[noreturn]] static void refuse(const std::string& why, std::string_view example) {
    throw InputError(fmt::format("{}{} A phrase that works: \"{}\"", why,
                                 why.ends_with('?') ? "" : ".", example));
  }

  [[noreturn]] void refuse_for_lack_of(std::string_view wanted, std::string_view example) const {
    const std::string after = next_ > 0 ? " after " + in_quotes(words_[next_ - 1]) : "";
    refuse(is_at_end() ? fmt::format("{} is missing{}", wanted, after)
                       : fmt::format("{} stands where {} should{}", in_quotes(typed()), wanted,
                                     after.empty() ? "" : ',' + after),
           example);
  }

  int read_number(int least, std::string_view example, int most = limits::stat) {
    const std::optional<Decimal> number = Decimal::parse(typed());
    if (!number || typed().find_first_not_of("+-0123456789") != std::string::npos)
      refuse_for_lack_of("a whole number", example);
    if (*number < least || *number > most) {
      refuse(fmt::format("{} is past the limit; it must be from {} to {}", in_quotes(typed()),
                         with_commas(least), with_commas(most)),
             example);
    }
    ++next_;
    return static_cast<int>(number->floor());
  }

  /// "3 rounds" or "1 round".
  int read_time(const std::string& noun, std::string_view example) {
    const int count = read_number(1, example);
    if (!accept(noun) && !accept(noun + 's')) refuse_for_lack_of(in_quotes(noun + 's'), example);
    return count;
  }

  void read_aura() {
    const bool is_for_enemies = fold(words_[next_++]) == "enemies";
    const std::string_view example =
        is_for_enemies ? "enemies within 2: -2 morale" : "allies within 2: +2 morale";
    if (is_for_enemies && fold(typed()) != "within")
      refuse(R"(write "enemy", for the unit that it fights)", "enemy -2 morale");
    if (!accept("within")) refuse_for_lack_of("\"within\"", example);
    effect_.aura = Aura{read_number(1, example), is_for_enemies};
    if (!accept("tiles")) accept("tile");
    if (!accept(":")) refuse_for_lack_of("a colon", example);
  }

  /// How many of a kind's words come next.
  [[nodiscard]] std::size_t words_matching(const std::vector<std::string>& wanted) const {
    std::size_t count = 0;
    while (count < wanted.size() && next_ + count < words_.size() &&
           standard_key(words_[next_ + count]) == standard_key(wanted[count]))
      ++count;
    return count;
  }

  std::optional<EffectKind> accept_kind() {
    std::vector<std::string> begun;
    std::optional<EffectKind> longest;
    std::size_t most = 0;
    for (const EffectKind kind : every<EffectKind>()) {
      const std::vector<std::string> wanted = split(name_of(kind), " ");
      if (wanted.size() > 1 && accept(fold(name_of(kind)))) return kind;
      const std::size_t count = words_matching(wanted);
      if (count > 0) begun.emplace_back(name_of(kind));
      if (count < wanted.size() || count <= most) continue;
      longest = kind;
      most = count;
    }
    next_ += most;
    if (longest) return longest;
    if (begun.empty()) return std::nullopt;
    refuse(fmt::format("{} begins only \"{}\"", in_quotes(typed()), join(begun, "\" or \"")),
           begun.front());
  }

  static bool is_dice(const std::string& word) {
    return word.find_first_of("dD") != std::string::npos &&
           word.find_first_of("0123456789") != std::string::npos &&
           word.find_first_not_of("+-0123456789dD") == std::string::npos;
  }

  void read_dice() {
    constexpr std::string_view example = "+2d6 damage";
    if (typed().starts_with('-')) refuse("dice are never subtracted", example);
    try {
      effect_.dice = parse_dice(typed().substr(typed().starts_with('+') ? 1 : 0));
    } catch (const InputError& error) {
      refuse(in_quotes(typed()) + ' ' + error.what(), example);
    }
    if (effect_.dice.sides < 2) refuse("a die has 2 sides or more", example);
    ++next_;
    effect_.amount = std::exchange(effect_.dice.bonus, 0);
    if (effect_.amount == 0 && typed().find_first_of("+-") == 0)
      effect_.amount = read_number(-limits::stat, example);
  }

  void read_what() {
    const std::string first = typed();
    const bool has_bonus = first.find_first_of("+-0123456789") == 0 || is_dice(first);
    if (is_dice(first)) {
      read_dice();
    } else if (has_bonus) {
      effect_.amount = read_number(-limits::stat, "+2 attack");
    }
    const std::optional<EffectKind> kind = accept_kind();
    if (!kind) refuse_unknown_kind(has_bonus);
    effect_.kind = *kind;

    const EffectGrammar grammar = grammar_of(*kind);
    if (has_bonus != (grammar.takes == Takes::bonus))
      refuse(kind_in_quotes() +
                 (has_bonus ? " takes no number before it" : " needs a bonus before it"),
             example());
    if (has_bonus && first.find_first_of("+-0") != 0)
      refuse(in_quotes(first) + " needs a sign", example());
    if ((is_dice(first) && kind != EffectKind::damage) || is_dice(typed()))
      refuse("only damage is rolled, so " + kind_in_quotes() + " takes a whole number", example());
    if (effect_.for_enemy && !grammar.may_be_for_enemy)
      refuse("\"enemy\" cannot go before " + kind_in_quotes(), example());
    if (grammar.takes == Takes::amount)
      effect_.amount = read_number(kind == EffectKind::splashes ? 1 : 0, example());
    if (grammar.takes == Takes::name) read_quality();
    if (kind == EffectKind::inflicts && accept("for")) effect_.turns = read_time("turn", example());
  }

  [[noreturn]] void refuse_unknown_kind(bool has_bonus) const {
    if (is_at_end()) refuse_for_lack_of("an effect", "+2 attack in melee");
    const std::string word = standard_key(typed());
    if (word == "health")
      refuse(fmt::format("{} cannot change in a fight; give the quality or ancestry the key {}",
                         in_quotes(typed()), word),
             "+2 attack in melee");
    if (word.starts_with("immun") || word.starts_with("resist"))
      refuse(in_quotes(typed()) +
                 R"( is no effect; "ignores" keeps off a quality, and "takes" changes damage)",
             word.starts_with("immun") ? "ignores poisoned" : "takes half damage against fire");
    if (const auto quality = match_word(typed(), rules_.qualities); quality && !has_bonus)
      refuse(fmt::format("{} is a quality, and no effect; write qualities = [\"{}\"]",
                         in_quotes(typed()), *quality),
             "heals 3 unless burning");

    std::vector<std::string> choices;
    for (const EffectKind kind : every<EffectKind>()) {
      if (has_bonus == (grammar_of(kind).takes == Takes::bonus))
        choices.emplace_back(name_of(kind));
    }
    const std::optional<std::string> meant = nearest(typed(), words_for<EffectKind>());
    refuse(in_quotes(typed()) + " is no effect" +
               problems_.suggest(typed(), meant ? std::vector{*meant} : choices),
           has_bonus ? "+2 attack in melee" : "heals 3 unless burning");
  }

  void read_quality() {
    if (is_at_end()) refuse_for_lack_of("a quality's name", example());
    const bool ignores = effect_.kind == EffectKind::ignores;
    std::optional<std::string> name;
    if (ignores) {
      name = match_name(typed(), [&](const std::string& word) {
        return rules_.qualities.contains(word) || rules_.ancestries.contains(word) ||
               rules_.terrain.contains(word);
      });
    } else {
      name = match_word(typed(), rules_.qualities);
    }
    if (!name) refuse_unknown_name("quality", rules_.qualities.names(), example());
    effect_.quality = *name;
    ++next_;
    if (name == difficult_word && !accept("ground")) accept("terrain");
  }

  /// The study's own names come before the library's.
  std::optional<std::string> match_name(
      std::string_view name, const std::function<bool(const std::string&)>& is_known) const {
    const auto is_own = [&](const std::string& word) {
      return is_known(word) &&
             !(rules_.qualities.contains(word) && rules_.qualities.at(word).is_ready_made);
    };
    if (is_known(fold(name))) return fold(name);
    const std::optional<std::string> own = match_word(name, is_own);
    return own ? own : match_word(name, is_known);
  }

  [[noreturn]] void refuse_unknown_name(std::string_view kinds, std::span<const std::string> names,
                                        std::string_view example) const {
    std::string hint = problems_.suggest(typed(), names);
    if (next_ + 1 < words_.size() && contains(names, fold(typed() + ' ' + words_[next_ + 1]))) {
      hint = "; join a name's words, as in " + fold(typed() + ' ' + words_[next_ + 1]);
    } else if (match_word(typed(), rules_.settings)) {
      hint = fmt::format("; it is a setting, so write \"in {}\"", fold(typed()));
    } else if (contains(words("wounded", "bloodied", "injured", "hurt"), fold(typed()))) {
      hint = "; a unit that has lost much of its health is \"diminished\"";
    } else if (fold(typed()) == "parting") {
      hint = R"(; to be safe from parting attacks, write "takes no damage against parting")";
    } else if (fold(typed()) == "against") {
      hint = R"(; the opposite of "against" is "except against")";
    } else if (hint.empty()) {
      hint = how_to_add_row("qualities", typed());
    }
    refuse(fmt::format("{} is no {}{}", in_quotes(typed()), kinds, hint), example);
  }

  std::optional<ConditionKind> accept_condition() {
    if (accept("while")) return ConditionKind::owner_is;
    if (accept("unless")) return ConditionKind::owner_is_not;
    if (accept("against")) return ConditionKind::other_is;
    if (accept("in")) return ConditionKind::fought_in;
    if (!accept("except")) return std::nullopt;
    if (!accept("against")) refuse_for_lack_of("\"against\"", "reduction 2 except against magic");
    return ConditionKind::other_is_not;
  }

  bool read_condition() {
    const std::optional<ConditionKind> kind = accept_condition();
    if (!kind) return false;
    const std::string opener = in_quotes(name_of(*kind));
    if (effect_.kind == EffectKind::ignores)
      refuse("\"ignores\" takes no condition, such as " + opener, example());
    if (is_a_tick() && (kind == ConditionKind::other_is || kind == ConditionKind::other_is_not))
      refuse(fmt::format("{} has no other unit, so it cannot take {}", kind_in_quotes(), opener),
             example() + " while engaged");

    EffectCondition& condition = effect_.conditions.emplace_back(EffectCondition{*kind});
    do {
      condition.any_of.push_back(kind == ConditionKind::fought_in ? read_setting()
                                                                  : read_description());
    } while (accept("or"));
    return true;
  }

  [[nodiscard]] bool is_a_tick() const {
    return grammar_of(effect_.kind).occasion == Occasion::begins_turn;
  }

  /// What follows "in".
  std::string read_setting() {
    if (is_at_end())
      refuse_for_lack_of("\"melee\", \"shots\" or a setting", example() + " in melee");
    const std::string word = fold(typed()) == "shot" ? "shots" : fold(typed());
    const std::optional<State> state = match_enum<State>(word);
    if (state && is_of_the_blow(*state)) {
      if (is_a_tick())
        refuse(fmt::format("{} is no blow, so it cannot be in {}", kind_in_quotes(),
                           in_quotes(typed())),
               example() + " while engaged");
      ++next_;
      return std::string(name_of(*state));
    }
    const std::optional<std::string> setting = match_word(typed(), rules_.settings);
    if (!setting && rules_.terrain.contains(word))
      refuse(in_quotes(typed()) + " is terrain, and no setting",
             fmt::format("{} while in_{}", example(), word));
    if (!setting) {
      std::vector<std::string> choices = rules_.settings;
      if (!is_a_tick()) choices.insert(choices.begin(), {"melee", "shots"});
      refuse(in_quotes(typed()) + ' ' + unknown_setting(typed(), choices, problems_),
             example() + (is_a_tick() ? " while engaged" : " in melee"));
    }
    ++next_;
    return *setting;
  }

  [[nodiscard]] bool is_a_name(const std::string& word) const {
    return contains(Words<UnitType>::list, word) || word == magic_word ||
           rules_.ancestries.contains(word) || rules_.d20.veterancy.contains(word) ||
           rules_.qualities.contains(word);
  }

  [[nodiscard]] bool is_a_state(const std::string& word) const {
    if (word.starts_with("in_") && rules_.terrain.contains(word.substr(3))) return true;
    return std::ranges::any_of(every<State>(), [&](State state) {
      return !is_of_the_blow(state) && name_of(state) == word;
    });
  }

  /// What a unit may be: "cavalry", "undead" or "diminished".
  std::string read_description() {
    const std::string works = example() + (is_a_tick() ? " unless burning" : " against cavalry");
    if (next_ + 1 < words_.size() && (accept("in") || accept("on"))) words_[next_].insert(0, "in_");
    if (next_ + 1 < words_.size() && accept("at")) words_[next_].insert(0, "at_");
    if (is_at_end()) refuse_for_lack_of("a name", works);

    const std::optional<std::string> word = match_name(
        typed(), [&](const std::string& known) { return is_a_state(known) || is_a_name(known); });
    if (!word)
      refuse_unknown_name("type, ancestry, veterancy, quality or state", descriptions(), works);
    if (effect_.kind == EffectKind::roll && !is_a_name(*word)) {
      refuse(fmt::format("3d6 does not know {}: a roll's conditions name a type, ancestry, "
                         "veterancy, quality, setting or magic",
                         in_quotes(typed())),
             works);
    }
    ++next_;
    if (word == magic_word) accept("weapons");
    return *word;
  }

  [[nodiscard]] std::vector<std::string> descriptions() const {
    std::vector<std::string> all = words_for<State>();
    std::erase_if(
        all, [&](const std::string& word) { return !is_a_state(word) || word.starts_with("in_"); });
    std::ranges::transform(rules_.terrain.names(), std::back_inserter(all), in_terrain);
    std::ranges::copy(sorts_of_unit_in(rules_), std::back_inserter(all));
    return all;
  }

  void read_chance() {
    constexpr std::string_view example = "inflicts poisoned 30% of the time";
    if (next_ + 1 < words_.size() && words_[next_ + 1] == "%") {
      words_.erase(words_.begin() + static_cast<std::ptrdiff_t>(next_) + 1);
    } else if (typed().ends_with('%')) {
      words_[next_].pop_back();
    } else {
      return;
    }
    if (effect_.kind != EffectKind::inflicts) refuse(R"(only "inflicts" takes a chance)", example);
    effect_.percent = read_number(1, example, 100);
    if (!accept("of") || !accept("the") || !accept("time"))
      refuse_for_lack_of("\"of the time\"", example);
  }

  void read_limit() {
    const std::string opener = typed();
    if (accept("once")) {
      effect_.times = 1;
    } else if (accept("twice")) {
      effect_.times = 2;
    } else if (accept("every")) {
      effect_.every = read_time("round", "+6 damage every 3 rounds");
    } else if (opener.find_first_of("0123456789") == 0) {
      effect_.times = read_time("time", "+6 damage 3 times");
    }
    if (!effect_.has_limit()) return;
    if (!grammar_of(effect_.kind).may_have_limit)
      refuse(fmt::format("{} takes no limit, such as {}", kind_in_quotes(), in_quotes(opener)),
             example());
    if (effect_.aura)
      refuse("an effect for other units takes no limit, such as " + in_quotes(opener),
             "allies within 2: " + example());
  }

  [[noreturn]] void refuse_leftover() const {
    if (effect_.percent < 100)
      refuse(in_quotes(typed()) + " follows the chance, which must come last",
             "inflicts poisoned in melee 30% of the time");
    if (effect_.has_limit())
      refuse(in_quotes(typed()) + " follows the limit, which must come last",
             "+3 damage in melee once");
    const std::vector<std::string> openers{"while", "unless", "against", "except against",
                                           "in",    "or",     "once",    "every"};
    if (fold(typed()) == "vs")
      refuse(R"("vs" begins no condition; write "against")", example() + " against cavalry");
    if (fold(typed()) == "when" || fold(typed()) == "if")
      refuse(in_quotes(typed()) + R"( begins no condition; write "while")",
             example() + " while diminished");
    const bool may_be_two = fold(typed()) == "and" || typed().find_first_of("+-,") == 0;
    const std::string_view names = effect_.conditions.empty() ? "" : R"(, and two names with "or")";
    refuse(in_quotes(typed()) + " begins no condition or limit" +
               (may_be_two ? fmt::format("; part two effects with a semicolon{}", names)
                           : problems_.suggest(typed(), openers)),
           effect_.kind == EffectKind::ignores
               ? example()
               : example() + (is_a_tick() ? " unless burning" : " against cavalry"));
  }

  std::vector<std::string> words_;
  std::size_t next_ = 0;
  const Rules& rules_;
  const Problems& problems_;
  Effect effect_;
};

}  // namespace

std::vector<Node> phrases_in(const Node& effects) {
  std::vector<Node> phrases;
  for (const Node& item :
       effects.kind == Node::Kind::list ? std::span(effects.children) : std::span(&effects, 1)) {
    if (item.kind != Node::Kind::text) {
      phrases.push_back(item);
      continue;
    }
    for (std::string& phrase : split(item.value, ";\n"))
      phrases.push_back(Node::text("", std::move(phrase), item.origin));
  }
  return phrases;
}

Effect read_effect(std::string_view phrase, const Rules& rules, const Problems& problems) {
  if (phrase.size() > limits::phrase_bytes)
    throw InputError(fmt::format("is past the limit of {} letters for a phrase",
                                 with_commas(limits::phrase_bytes)));
  if (phrase.find(',') != std::string_view::npos) {
    throw InputError(
        R"("," has no place in a phrase; part two effects with a semicolon, and two names with "or". A phrase that works: "+2 damage against cavalry or charging")");
  }
  return PhraseReader(phrase, rules, problems).read();
}

}  // namespace sandtable::detail

sandtable::Effect sandtable::parse_effect(const Rules& rules, std::string_view phrase) {
  return detail::read_effect(phrase, rules, {});
}
