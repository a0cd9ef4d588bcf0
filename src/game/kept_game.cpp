#include "game/kept_game.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include <fmt/format.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "game/by_hand.hpp"
#include "study/contenders.hpp"

namespace sandtable::detail {
namespace {

struct RollWanted : std::exception {};

/// Gives an entry's dice in turn, checks each against its roll, and spells it in the standard way.
class EntryDice {
 public:
  EntryDice(std::vector<std::string>& dice, const Tags& tags,
            std::optional<TrialDice<ScalarLanes>> roller)
      : dice_(dice), tags_(tags), roller_(roller) {}

  CalledTotal operator()(const CalledRoll& roll) {
    // Each roll draws, so that the later ones are the same whichever were typed.
    int rolled = 0;
    for (int die = 0; roller_ && die < roll.count; ++die) rolled += roller_->roll_die(roll.sides);
    if (next_ == dice_.size() && !roller_) {
      wanted = roll;
      throw RollWanted();
    }
    if (next_ == dice_.size()) dice_.push_back(std::to_string(rolled));
    return read(dice_[next_++], roll);
  }

  void require_all_used() const {
    if (next_ < dice_.size())
      throw InputError(fmt::format("it calls for {}, and {} is one too many",
                                   count_of(static_cast<std::int64_t>(next_), "roll"),
                                   in_quotes(dice_[next_])));
  }

  std::optional<CalledRoll> wanted;
  std::vector<std::string> stand_ins;

 private:
  CalledTotal read(std::string& word, const CalledRoll& roll) {
    std::vector<std::string> results;
    for (const auto& [result, least, most] : roll.results) {
      results.emplace_back(result);
      if (!is_word_for(word, result)) continue;
      word = result;
      const int total = (least + most + 1) / 2;
      stand_ins.push_back(fmt::format("{} as {}", result, total));
      return {total, true};
    }
    const int total = total_in(word, roll);
    if (total < roll.count || total > roll.count * roll.sides)
      throw InputError(
          fmt::format("{} is no roll of {}, for {}; that shows {} to {}{}", in_quotes(word),
                      dice_of(roll), purpose_of(roll, tags_), roll.count, roll.count * roll.sides,
                      results.empty() ? "" : ", or comes to " + in_words(results, "or")));
    word = std::to_string(total);
    return {total};
  }

  /// "pass" will do for "passes", and "crit" for "critical".
  static bool is_word_for(const std::string& typed, std::string_view result) {
    constexpr std::size_t least_letters = 3;
    const std::string word = fold(typed);
    return word == result || (word.size() >= least_letters && result.starts_with(word));
  }

  /// Of "11" or "3+4+4". It is 0 if that is no such roll.
  static int total_in(const std::string& word, const CalledRoll& roll) {
    const std::vector<std::string> parts = split(word, "+");
    int total = 0;
    for (const std::string& part : parts) {
      int face = 0;
      const char* const end = part.data() + part.size();
      if (std::from_chars(part.data(), end, face).ptr != end || face < 1) return 0;
      if (parts.size() > 1 && (face > roll.sides || std::ssize(parts) != roll.count)) return 0;
      total += face;
    }
    return total;
  }

  std::vector<std::string>& dice_;
  std::size_t next_ = 0;
  const Tags& tags_;
  std::optional<TrialDice<ScalarLanes>> roller_;
};

}  // namespace

std::string words_of(const Entry& entry, const Tags& tags) {
  return words_of(entry.choice, tags) + (entry.dice.empty() ? "" : ": " + join(entry.dice, " "));
}

Entry parse_entry(std::string_view text, const Tags& tags) {
  const std::size_t colon = std::min(text.find(':'), text.size());
  return {parse_choice(text.substr(0, colon), tags),
          split(text.substr(std::min(colon + 1, text.size())), " \t,")};
}

std::string purpose_of(const CalledRoll& roll, const Tags& tags) {
  constexpr auto purposes = words("attack", "second attack die", "damage", "morale check", "chance",
                                  "health", "stray shot", "initiative", "round");
  return fmt::format("{} {}{}", roll.unit >= 0 ? tags[roll.unit] + "'s" : "the",
                     purposes.at(static_cast<std::size_t>(roll.purpose)),
                     roll.source.empty() ? "" : " (" + roll.source + ')');
}

std::string dice_of(const CalledRoll& roll) {
  return fmt::format("{}d{}", roll.count > 1 ? std::to_string(roll.count) : "", roll.sides);
}

grid::Opening opening_of(const Study& study, const Matchup& matchup) {
  TrialDice<ScalarLanes> coins(stream_of(static_cast<std::uint64_t>(study.seed), "game", "opening"),
                               0);
  return grid::opening_in(matchup.field ? *matchup.field : Field(), matchup.terms.first,
                          coins.draw(grid::openings));
}

KeptGame::KeptGame(std::shared_ptr<const Study> study) : study_(std::move(study)) {
  for (const Side side : every<Side>())
    tags_.sizes[side] = static_cast<int>(study_->armies[matchup().unit(side)].units.size());
  first_ = set_up(matchup().field->position.value(), opening_of(*study_, matchup()));
  start();
}

KeptGame::KeptGame(const KeptGame& other)
    : study_(other.study_),
      tags_(other.tags_),
      first_(other.first_),
      match_(match_at(other.now())),
      entries_(other.entries_),
      wanted_(other.wanted_) {}

const Unit& KeptGame::unit(int number) const {
  return study_
      ->units[study_->armies[matchup().unit(tags_.side_of(number))].units[tags_.listed(number)]];
}

void KeptGame::start() {
  bring_to(first_, match_);
  entries_.clear();
  wanted_.reset();
}

// With every tile given, the coin for the spare row has nothing to decide but where late units come
// on.
Moment KeptGame::set_up(const BattlePosition& position, grid::Opening opening) const {
  Field field = *matchup().field;
  field.position = position;
  opening.roomier = Side::a;
  return first_moment(
      std::make_shared<const Battle>(system(), study_->rules, forces_in(*study_, matchup()), field,
                                     matchup().terms),
      opening);
}

void KeptGame::play(Entry entry, Rolling rolling) {
  if (wanted_)
    throw InputError(fmt::format("action {} still waits for {}, for {}", entries_.size(),
                                 dice_of(*wanted_), purpose_of(*wanted_, tags_)));
  if (std::ssize(entries_) == limits::actions)
    throw InputError(fmt::format("that is past the limit of {} actions in a game",
                                 with_commas(limits::actions)));
  if (entries_.empty() != (entry.choice.verb == Verb::begin))
    throw InputError(R"(a game has "begin" as its first action, and nowhere else)");
  play_as(entries_.size() + 1, std::move(entry), rolling);
}

void KeptGame::roll(std::span<const std::string> dice, Rolling rolling) {
  if (!wanted_) throw InputError("no roll is called for");
  Entry entry = entries_.back();
  entry.dice.insert(entry.dice.end(), dice.begin(), dice.end());
  play_as(entries_.size(), std::move(entry), rolling);
}

void KeptGame::play_as(std::size_t number, Entry entry, Rolling rolling) {
  std::unique_ptr<Match> afresh;
  Choice choice = entry.choice;
  if (choice.verb == Verb::set) {
    if (now().outcome) throw InputError("the battle is over; take back its last action first");
    const auto* const on_grid = std::get_if<grid::BattleState>(&now().state);
    afresh = match_at(set_up(set_by_hand(position_in(now()), choice.text, *study_, tags_),
                             on_grid != nullptr ? on_grid->opening : grid::Opening()));
    choice = {Verb::begin};
  } else if (const std::string foul = choice.verb != Verb::begin ? match_->foul_in(choice) : "";
             !foul.empty()) {
    throw InputError(foul);
  }

  const Stream stream = stream_of(static_cast<std::uint64_t>(study_->seed), "game", "dice");
  EntryDice dice(entry.dice, tags_,
                 rolling == Rolling::rolls ? std::optional(TrialDice<ScalarLanes>(stream, number))
                                           : std::nullopt);
  AnyBattleLog log;
  std::optional<Moment> next;
  try {
    next = (afresh ? afresh : match_)->after(choice, std::ref(dice), on_entry ? &log : nullptr);
    dice.require_all_used();
  } catch (const RollWanted&) {
    next.reset();
  }
  entries_.resize(number);
  entries_.back() = std::move(entry);
  wanted_ = dice.wanted;
  if (on_entry) on_entry(number, {entries_.back(), now(), log, dice.stand_ins});
  if (next) bring_to(std::move(*next), match_);
}

void KeptGame::keep_first(std::size_t entries) {
  std::vector<Entry> kept = entries_;
  kept.resize(std::min(entries, kept.size()));
  start();
  for (Entry& entry : kept) play(std::move(entry));
}

}  // namespace sandtable::detail
