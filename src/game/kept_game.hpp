#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "game/match.hpp"
#include "sandtable/study/study.hpp"

namespace sandtable::detail {

/// One line of a game: an action, and each of its rolls as a total or a result.
struct Entry {
  Choice choice;
  std::vector<std::string> dice;

  bool operator==(const Entry&) const = default;
};

/// "a1 attack b2: 14 fails".
std::string words_of(const Entry& entry, const Tags& tags);
/// Throws InputError.
Entry parse_entry(std::string_view text, const Tags& tags);

/// What a roll is, as in "b2's morale check".
std::string purpose_of(const CalledRoll& roll, const Tags& tags);
/// "d20" or "2d6".
std::string dice_of(const CalledRoll& roll);

/// A battle that is played one action at a time. Whatever throws leaves it as it was.
class KeptGame {
 public:
  /// An entry as it was played.
  struct Played {
    const Entry& entry;
    const Moment& before;
    const AnyBattleLog& log;
    std::vector<std::string> stand_ins;  ///< Such as "hit as 12", for each result that was given.
  };

  enum class Rolling : bool { waits, rolls };

  /// The study has one system, and one match-up with a position. It waits to be begun.
  explicit KeptGame(std::shared_ptr<const Study> study);
  KeptGame(const KeptGame& other);
  KeptGame(KeptGame&&) = default;
  KeptGame& operator=(const KeptGame&) = delete;
  KeptGame& operator=(KeptGame&&) = default;
  ~KeptGame() = default;

  [[nodiscard]] const Study& study() const { return *study_; }
  [[nodiscard]] const Matchup& matchup() const { return study_->matchups.front(); }
  [[nodiscard]] System system() const { return study_->systems.front(); }
  [[nodiscard]] const Tags& tags() const { return tags_; }
  [[nodiscard]] const Unit& unit(int number) const;
  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
  /// While a roll is wanted, it is the moment before the last entry.
  [[nodiscard]] const Moment& now() const { return match_->now(); }
  [[nodiscard]] Match& match() const { return *match_; }
  [[nodiscard]] const std::optional<CalledRoll>& wanted_roll() const { return wanted_; }

  /// Throws InputError, with the rule that it breaks. The dice that it lacks are waited for, or
  /// rolled from the study's seed and the entry's number.
  void play(Entry entry, Rolling rolling = Rolling::waits);
  /// The same for more dice of the last entry.
  void roll(std::span<const std::string> dice, Rolling rolling = Rolling::waits);
  /// Back to just after so many entries.
  void keep_first(std::size_t entries);

  /// If set, it hears of each entry that is played, and again of one that gets more dice.
  std::function<void(std::size_t number, const Played&)> on_entry;

 private:
  void start();
  void play_as(std::size_t number, Entry entry, Rolling rolling);
  [[nodiscard]] Moment set_up(const BattlePosition& position, grid::Opening opening) const;

  std::shared_ptr<const Study> study_;
  Tags tags_;
  Moment first_;
  std::unique_ptr<Match> match_;
  std::vector<Entry> entries_;
  std::optional<CalledRoll> wanted_;
};

/// The coins for a game of that study, and the tempers in which the engine plays it.
grid::Opening opening_of(const Study& study, const Matchup& matchup);

}  // namespace sandtable::detail
