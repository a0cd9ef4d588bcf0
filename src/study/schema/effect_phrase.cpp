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

constexpr std::string_view a_breath = "cone of 3: suffers 2d6 instead of attacking";
constexpr std::string_view a_power = "one ally within 1: heals 4 instead of attacking";

class PhraseReader {
 public:
  PhraseReader(std::string_view phrase, const Rules& rules, const Problems& problems)
      : words_(words_in(phrase)), rules_(rules), problems_(problems) {}

  Effect read() && {
    if (contains(words("allies", "enemies", "all", "one"), fold(typed())))
      read_aura();
    else if (accept_all("cone of"))
      read_shape(Aura::Shape::cone);
    else if (accept_all("line of"))
      read_shape(Aura::Shape::line);
    effect_.for_enemy = accept("enemy");
    read_what();
    // A trigger says which conditions make sense, wherever it stands.
    read_trigger();
    while (read_condition()) continue;
    while (read_chance() || read_morale_check() || read_limit()) continue;
    if (!is_at_end()) refuse_leftover();
    check_whole();
    return std::move(effect_);
  }

 private:
  [[nodiscard]] bool is_at_end() const { return next_ == words_.size(); }
  [[nodiscard]] std::string typed() const { return is_at_end() ? "" : words_[next_]; }
  [[nodiscard]] std::string example() const {
    switch (effect_.kind) {
      using enum EffectKind;
      case is_pushed:
      case suffers:
      case takes_a_blow:
        return fmt::format("enemy {} when hit", grammar_of(effect_.kind).example);
      case is_shielded:
        return "allies within 1: is shielded";
      default:
        return std::string(grammar_of(effect_.kind).example);
    }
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
    const bool is_for_one = accept("one");
    Aura& aura =
        effect_.aura.emplace(Aura{.shape = is_for_one ? Aura::Shape::one : Aura::Shape::round});
    const std::string whom = fold(typed());
    if (whom == "all" && !is_for_one)
      aura.whom = Aura::Whom::all;
    else if (whom == "enemy" || whom == "enemies")
      aura.whom = Aura::Whom::enemies;
    else if (whom != "ally" && whom != "allies")
      refuse_for_lack_of(R"("ally" or "enemy")", a_power);
    ++next_;
    const std::string_view example = is_for_one ? a_power
                                     : aura.whom == Aura::Whom::allies
                                         ? "allies within 2: +2 morale"
                                         : "enemies within 2: -2 morale";
    if (whom == "enemies" && fold(typed()) != "within")
      refuse(R"(write "enemy", for the unit that it fights)", "enemy -2 morale");
    if (!accept("within")) refuse_for_lack_of("\"within\"", example);
    aura.tiles = read_tiles(example);
    if (is_for_one && accept_all("and all within")) aura.spread = read_tiles(example);
    if (!accept(":")) refuse_for_lack_of("a colon", example);
  }

  void read_shape(Aura::Shape shape) {
    effect_.aura = Aura{read_tiles(a_breath), Aura::Whom::enemies, shape};
    if (!accept(":")) refuse_for_lack_of("a colon", a_breath);
  }

  int read_tiles(std::string_view example, int most = limits::stat) {
    const int tiles = read_number(1, example, most);
    if (!accept("tiles")) accept("tile");
    return tiles;
  }

  bool accept_all(std::string_view phrase) {
    const std::vector<std::string> wanted = split(phrase, " ");
    if (words_matching(wanted) < wanted.size()) return false;
    next_ += wanted.size();
    return true;
  }

  /// It takes the trigger's words out of the phrase.
  void read_trigger() {
    const std::size_t from = next_;
    for (; !is_at_end(); ++next_) {
      for (const Trigger trigger : every<Trigger>()) {
        const std::size_t first = next_;
        if (trigger == Trigger::none || !accept_all(name_of(trigger))) continue;
        if (!may_have_trigger(effect_.kind))
          refuse(fmt::format("{} cannot come {}; give it to a quality that the unit gains",
                             kind_in_quotes(), in_quotes(name_of(trigger))),
                 fmt::format("gains frightened for 1 turn {}", name_of(trigger)));
        effect_.trigger = trigger;
        words_.erase(words_.begin() + static_cast<std::ptrdiff_t>(first),
                     words_.begin() + static_cast<std::ptrdiff_t>(next_));
        next_ = from;
        return;
      }
    }
    next_ = from;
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
    if (fold(typed()) == "takes" && next_ + 1 < words_.size() &&
        words_[next_ + 1].find_first_of("0123456789") == 0)
      refuse(R"(to lose health with no blow is to bleed, or by another's power to suffer)",
             "bleeds " + words_[next_ + 1]);
    refuse(fmt::format("{} begins only \"{}\"", in_quotes(typed()), join(begun, "\" or \"")),
           begun.front());
  }

  static bool is_dice(const std::string& word) {
    return word.find_first_of("dD") != std::string::npos &&
           word.find_first_of("0123456789") != std::string::npos &&
           word.find_first_not_of("+-0123456789dD") == std::string::npos;
  }

  void read_dice(std::string_view example) {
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
      read_dice("+2d6 damage");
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
    const bool is_of_health =
        kind == EffectKind::bleeds || kind == EffectKind::heals || kind == EffectKind::suffers;
    if ((is_dice(first) && kind != EffectKind::damage) || (is_dice(typed()) && !is_of_health))
      refuse("only damage, bleeding and healing are rolled, so " + kind_in_quotes() +
                 " takes a whole number",
             example());
    if (grammar.takes == Takes::amount) read_amount();
    if (kind == EffectKind::suffers) accept("damage");
    if (grammar.takes == Takes::modifier && accept("at"))
      effect_.amount = read_number(-limits::stat, std::string(name_of(*kind)) + " at -2");
    if (grammar.takes == Takes::name) read_quality();
    if (effect_.gives_quality() && accept("for")) effect_.turns = read_time("turn", example());
    if (effect_.gives_quality() && !effect_.turns && accept_all("until its next turn"))
      effect_.turns = 0;
  }

  void read_amount() {
    if (is_dice(typed())) return read_dice("heals 1d6");
    const EffectKind kind = effect_.kind;
    if (kind == EffectKind::natural_20_from) {
      effect_.amount = read_number(2, example(), 20);
    } else if (kind == EffectKind::splashes || kind == EffectKind::is_pushed) {
      effect_.amount = read_tiles(example());
    } else {
      effect_.amount = read_number(0, example());
    }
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
    if (word == "reach")
      refuse("a longer reach is a power", "one enemy within 2: is struck instead of attacking");
    if (const auto quality = match_word(typed(), rules_.qualities); quality && words_.size() == 1)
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
    std::optional<std::string> name;
    if (effect_.kind == EffectKind::passes_through || effect_.kind == EffectKind::summons) {
      name = match_name(typed(), [&](const std::string& word) { return is_a_name(word); });
    } else if (effect_.kind == EffectKind::ignores || effect_.kind == EffectKind::regains) {
      name = match_name(typed(), [&](const std::string& word) {
        return rules_.qualities.contains(word) || rules_.ancestries.contains(word) ||
               (effect_.kind == EffectKind::ignores && rules_.terrain.contains(word));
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
      hint = R"(; to be safe from parting attacks, write "enemy cannot attack against parting")";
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
    if (accept("within")) return ConditionKind::within;
    if (accept("beyond")) return ConditionKind::beyond;
    if (!accept("except")) return std::nullopt;
    if (!accept("against")) refuse_for_lack_of("\"against\"", "reduction 2 except against magic");
    return ConditionKind::other_is_not;
  }

  bool read_condition() {
    const std::optional<ConditionKind> kind = accept_condition();
    if (!kind) return false;
    const std::string opener = in_quotes(name_of(*kind));
    if (grammar_of(effect_.kind).occasion == Occasion::always)
      refuse(fmt::format("{} takes no condition, such as {}", kind_in_quotes(), opener), example());
    if (!has_other() && (kind == ConditionKind::other_is || kind == ConditionKind::other_is_not))
      refuse(fmt::format("{} has no other unit, so it cannot take {}", kind_in_quotes(), opener),
             example() + " while engaged");

    EffectCondition& condition = effect_.conditions.emplace_back(EffectCondition{*kind});
    if (kind == ConditionKind::within || kind == ConditionKind::beyond) {
      constexpr std::string_view works = "+2 attack within 3";
      if (!has_other() || !is_of_a_blow() || effect_.kind == EffectKind::roll ||
          effect_.kind == EffectKind::out_of_reach)
        refuse(fmt::format("{} is no d20 blow between two units, so it cannot take {}",
                           kind_in_quotes(), opener),
               works);
      condition.tiles = read_tiles(works);
      return true;
    }
    do {
      condition.any_of.push_back(kind == ConditionKind::fought_in ? read_setting()
                                                                  : read_description());
    } while (accept("or"));
    return true;
  }

  [[nodiscard]] bool is_a_tick() const {
    return grammar_of(effect_.kind).occasion == Occasion::begins_turn;
  }

  [[nodiscard]] bool has_other() const {
    return !is_a_tick() || (effect_.trigger != Trigger::none &&
                            effect_.trigger != Trigger::action && !effect_.aura);
  }

  [[nodiscard]] bool is_of_a_blow() const {
    return !is_a_tick() || follows_a_blow(effect_.trigger);
  }

  /// What follows "in".
  std::string read_setting() {
    if (is_at_end())
      refuse_for_lack_of("\"melee\", \"shots\" or a setting", example() + " in melee");
    const std::string word = fold(typed()) == "shot" ? "shots" : fold(typed());
    const std::optional<State> state = match_enum<State>(word);
    if (state && is_of_the_blow(*state)) {
      if (!is_of_a_blow())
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
      if (is_of_a_blow()) choices.insert(choices.begin(), {"melee", "shots"});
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
    if (tiles_moved_in(word) > 0) return true;
    if (word.starts_with("in_") && rules_.terrain.contains(word.substr(3))) return true;
    return std::ranges::any_of(every<State>(), [&](State state) {
      return !is_of_the_blow(state) && name_of(state) == word;
    });
  }

  /// Whether a number stands there that begins no limit or chance.
  [[nodiscard]] bool is_tiles_moved(std::size_t place) const {
    const std::string after = place + 1 < words_.size() ? fold(words_[place + 1]) : "";
    return Decimal::parse(words_[place]) && after != "times" && after != "time" &&
           (place + 1 == words_.size() || words_[place + 1] != "%");
  }

  /// What a unit may be: "cavalry", "undead" or "diminished".
  std::string read_description() {
    const std::string works = example() + (is_a_tick() ? " unless burning" : " against cavalry");
    if (next_ + 1 < words_.size() && (accept("in") || accept("on"))) words_[next_].insert(0, "in_");
    if (next_ + 1 < words_.size() && accept("at")) words_[next_].insert(0, "at_");
    if (is_at_end()) refuse_for_lack_of("a name", works);
    if (fold(typed()) == moved_word && next_ + 1 < words_.size() && is_tiles_moved(next_ + 1)) {
      ++next_;
      const std::string word =
          fmt::format("{}_{}", moved_word, read_tiles("+2 damage while moved 3", limits::moved));
      words_[--next_] = word;
    }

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
    all.emplace_back(moved_word);
    std::ranges::transform(rules_.terrain.names(), std::back_inserter(all), in_terrain);
    std::ranges::copy(sorts_of_unit_in(rules_), std::back_inserter(all));
    return all;
  }

  bool read_morale_check() {
    if (effect_.needs_failed_morale) return false;
    effect_.is_halved_on_a_pass = accept_all("halved by a morale check");
    if (!effect_.is_halved_on_a_pass) {
      if (!accept("on")) return false;
      if (!accept_all("a failed morale check"))
        refuse_for_lack_of("\"a failed morale check\"", "loses its turn on a failed morale check");
    }
    if (accept("at"))
      effect_.morale_modifier =
          read_number(-limits::stat, "loses its turn on a failed morale check at +5");
    return effect_.needs_failed_morale = true;
  }

  bool read_chance() {
    constexpr std::string_view example = "inflicts poisoned 30% of the time";
    if (!effect_.chance.is_certain()) return false;
    if (const std::vector<std::string> parts = split(typed(), "/"); parts.size() == 2) {
      words_[next_] = parts.back();
      effect_.chance.sides = read_number(2, "loses its turn 1/6 of the time", 100);
      words_[--next_] = parts.front();
    } else if (next_ + 1 < words_.size() && words_[next_ + 1] == "%") {
      words_.erase(words_.begin() + static_cast<std::ptrdiff_t>(next_) + 1);
    } else if (typed().ends_with('%')) {
      words_[next_].pop_back();
    } else {
      return false;
    }
    effect_.chance.faces = read_number(1, example, effect_.chance.sides);
    if (effect_.chance.is_certain()) effect_.chance = {};
    if (!accept("of") || !accept("the") || !accept("time"))
      refuse_for_lack_of("\"of the time\"", example);
    return true;
  }

  bool read_limit() {
    if (effect_.has_limit()) return false;
    const std::string opener = typed();
    if (accept("once")) {
      effect_.times = 1;
    } else if (accept("twice")) {
      effect_.times = 2;
    } else if (accept("every")) {
      effect_.every = read_time("round", "+6 damage every 3 rounds");
    } else if (accept("after")) {
      effect_.times = read_time("time", "cannot attack in shots after 6 times");
      effect_.is_late = true;
    } else if (opener.find_first_of("0123456789") == 0) {
      effect_.times = read_time("time", "+6 damage 3 times");
    }
    if (!effect_.has_limit()) return false;
    if (!grammar_of(effect_.kind).may_have_limit && effect_.trigger == Trigger::none &&
        !effect_.is_late)
      refuse(fmt::format("{} takes no limit, such as {}", kind_in_quotes(), in_quotes(opener)),
             example());
    if (effect_.aura && effect_.trigger == Trigger::none)
      refuse("an effect for other units takes no limit, such as " + in_quotes(opener),
             "allies within 2: " + example());
    if (effect_.is_late &&
        (effect_.aura || effect_.trigger == Trigger::action ||
         (!grammar_of(effect_.kind).may_have_limit && effect_.kind != EffectKind::bleeds)))
      refuse(R"(this cannot begin "after" some times)", "cannot attack in shots after 6 times");
    return true;
  }

  /// Refuses parts that are right by themselves, and do not go together.
  void check_whole() const {
    check_whom();
    check_kind();
    check_chance();
  }

  void check_whom() const {
    const bool has_trigger = effect_.trigger != Trigger::none;
    if (effect_.for_enemy && !grammar_of(effect_.kind).may_be_for_enemy &&
        !(has_trigger && has_other()))
      refuse("\"enemy\" cannot go before " + kind_in_quotes() +
                 (may_have_trigger(effect_.kind) ? ", unless a trigger says which" : ""),
             may_have_trigger(effect_.kind) ? "enemy bleeds 1 when hit in melee" : example());
    if (effect_.aura && effect_.aura->shape == Aura::Shape::one && !has_trigger)
      refuse("an effect for one other unit needs a trigger", a_power);
    if (effect_.aura && effect_.aura->shape > Aura::Shape::one &&
        effect_.trigger != Trigger::action)
      refuse(R"(this is aimed, and so comes only "instead of attacking")", a_breath);
    if (effect_.aura && effect_.aura->whom == Aura::Whom::all && !has_trigger)
      refuse(R"("all" needs a trigger; an aura is for "allies" or "enemies")",
             "all within 1: bleeds 3 when destroyed");
  }

  void check_kind() const {
    const bool has_trigger = effect_.trigger != Trigger::none;
    if (effect_.kind == EffectKind::is_pushed && (!has_trigger || (!effect_.aura && !has_other())))
      refuse("a push needs a trigger, and a unit that it is away from",
             "enemy is pushed 1 when it hits");
    if (effect_.trigger == Trigger::is_destroyed && !effect_.aura && !effect_.for_enemy &&
        effect_.kind != EffectKind::heals && effect_.kind != EffectKind::gains &&
        effect_.kind != EffectKind::summons)
      refuse("a unit that is destroyed can only heal, and so stay", "heals 6 when destroyed once");
    const bool is_for_another = has_trigger && (effect_.aura || effect_.for_enemy);
    if (effect_.kind == EffectKind::takes_a_blow && !is_for_another)
      refuse(R"("is struck" is for other units, and needs a trigger)",
             "one enemy within 2: is struck instead of attacking");
    if (effect_.kind == EffectKind::is_shielded &&
        (!effect_.aura || effect_.aura->whom != Aura::Whom::allies))
      refuse("a unit shields its allies", "allies within 1: is shielded while commander");
    if (effect_.kind == EffectKind::passes_through && effect_.aura)
      refuse(kind_in_quotes() + " is for the unit itself", example());
    if (effect_.kind == EffectKind::suffers && !is_for_another)
      refuse(R"("suffers" is for other units, and needs a trigger; else write "bleeds")", a_breath);
    if (effect_.kind == EffectKind::summons && (effect_.aura || effect_.for_enemy))
      refuse("a unit summons for its own side", example());
  }

  void check_chance() const {
    if (effect_.chance.is_certain() && !effect_.needs_failed_morale) return;
    if (effect_.is_halved_on_a_pass &&
        (effect_.kind != EffectKind::suffers || !effect_.chance.is_certain()))
      refuse("only what is suffered is halved, and it then takes no other chance",
             "cone of 3: suffers 2d6 instead of attacking halved by a morale check");
    if (!may_have_chance(effect_.kind)) refuse(kind_in_quotes() + " takes no chance", example());
    if (effect_.dice != no_dice &&
        (effect_.kind == EffectKind::bleeds || effect_.kind == EffectKind::heals))
      refuse(kind_in_quotes() + " takes dice or a chance, and not both", "heals 3 50% of the time");
    if (effect_.needs_failed_morale && effect_.kind == EffectKind::inflicts)
      refuse(R"("inflicts" takes no morale check)",
             fmt::format("enemy gains {} when it hits on a failed morale check", effect_.quality));
    if (effect_.needs_failed_morale && grammar_of(effect_.kind).takes == Takes::modifier)
      refuse(kind_in_quotes() + " has a morale check of its own", example());
  }

  static std::string triggers() {
    std::vector<std::string> all = words_for<Trigger>();
    all.erase(all.begin());
    return join(all, ", ");
  }

  [[noreturn]] void refuse_leftover() const {
    if (!effect_.chance.is_certain() || effect_.needs_failed_morale)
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
      refuse(in_quotes(typed()) + R"( begins no condition; write "while")" +
                 (may_have_trigger(effect_.kind) ? ", or a trigger: " + triggers() : ""),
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
