#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "battle/grid/board.hpp"
#include "battle/grid/policy/lanes.hpp"

namespace sandtable::detail::grid {

/// Amounts that range too widely for a lane are kept as logarithms, which add where they would
/// multiply. An amount that doubles gains this.
inline constexpr int doubling = 16;
inline constexpr int log_of_nothing = -4'000;

constexpr std::int16_t log_of(std::int64_t amount) {
  if (amount <= 0) return log_of_nothing;
  const auto whole_part = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(amount))) - 1;
  return static_cast<std::int16_t>(std::int64_t{doubling} * (whole_part - 1) +
                                   (amount * doubling >> whole_part));
}

/// A unit's present life, for shares of it that fit in a lane.
inline constexpr int whole_life_bits = 11;
inline constexpr int whole_life = 1 << whole_life_bits;

/// Both armies in lanes, so that a policy can ask one question of all units at once. A unit's
/// *place* is its number in its side's order of deployment. All of it follows from the board, and
/// is only worked out again for the units that have changed.
class Lineup {
 public:
  /// A bit for each thing that may keep shots off a unit.
  enum Shelter : std::uint8_t { none = 0, cover = 1, equipment = 2, melee = 4 };

  /// A unit that does not stand is nowhere. A flag is 0 or -1.
  struct Pack {
    TileLanes at;
    Lanes melee_reach{};  ///< How far off it could strike in its next turn, or 0.
    Lanes shot_reach{};
    Lanes is_held{};
    Lanes shelter{};
    Lanes draw{};  ///< How much it tempts an enemy to spend an attack on it. 16 is typical.
    // The draws of the enemies that are within each reach.
    Lanes melee_rivals{};
    Lanes shot_rivals{};
    Lanes log_lure{};
    Lanes log_life{};
    Lanes urgency = in_each(Ranking::left_out);  ///< To act before its friends do.
  };

  /// What a kind does to each of a pack of its enemies, as logarithms.
  struct Harms {
    Lanes melee, near_shot;
    Lanes falloff;     ///< For each 16 tiles.
    Lanes priority;    ///< What its orders add to any score.
    Lanes is_elusive;  ///< It can shoot, and then step out of that kind's reach.
  };

  enum class Standing : std::uint8_t { fallen, free, engaged };

  /// What has been worked out about one unit. The rest is as in its pack.
  struct Member {
    const UnitState* unit = nullptr;
    Tile tile = TileLanes::nowhere;
    std::int16_t id = 0;
    std::int16_t kind = 0;
    std::int16_t place = 0;
    std::int16_t draw = 0;
    std::int16_t melee_reach = 0;
    std::int16_t shot_reach = 0;
    std::int16_t near_reach = 0;  ///< Past this, its shots lose some of their harm.
    Side side = Side::a;
    Standing standing = Standing::fallen;
    std::uint16_t pace = 0;  ///< What its reaches were worked out for, as bits.
    bool is_held = false;
    bool sees_into_cover = false;

    int health = -1;            ///< The next four follow from it.
    int life = 1;               ///< In parts of health.
    int vigour = 0;             ///< That, as a share of its kind's at the start.
    int lure = 1;               ///< Its worth for each point of its life.
    std::int64_t per_life = 0;  ///< Turns parts of health into a share of its life, times 2^20.

    [[nodiscard]] int lane() const { return place & (lanes - 1); }
    /// Roughly, the worth that it loses to so much harm.
    [[nodiscard]] int loss_to(int harm) const {
      return static_cast<int>(std::int64_t{lure} * std::min(harm, life) / health_parts);
    }
  };

  /// Of a side's standing units.
  struct Totals {
    std::int64_t threat = 0;
    std::int64_t shots = 0;  ///< Of those that are free to shoot.
    int fighters = 0;
    int engaged = 0;
  };

  explicit Lineup(const Board& board);

  /// Must be called once the board has changed.
  void catch_up() {
    if (board_.has_changes()) take_changes();
  }
  /// Until then it keeps only tiles, shelters and urgencies, which are all that a script asks for.
  void appraise_all() {
    if (!appraises_) begin_to_appraise();
  }

  [[nodiscard]] std::span<const Pack> packs(Side side) const { return packs_[side]; }
  /// The shelters that keep this unit's shots from doing any harm to their target.
  [[nodiscard]] Lanes shelters_from(const UnitState& shooter) const {
    return in_each(equipment | melee | (board_.sees_into_cover(shooter) ? none : cover));
  }
  [[nodiscard]] const Totals& totals(Side side) const { return totals_[side]; }
  [[nodiscard]] const Member& of(const UnitState& unit) const {
    return *by_id_[static_cast<std::size_t>(unit.id)];
  }
  [[nodiscard]] const Pack& pack_of(const Member& member) const {
    return packs_[member.side][static_cast<std::size_t>(member.place) / lanes];
  }
  [[nodiscard]] const UnitState& unit(Side side, int place) const {
    return *members_[side][static_cast<std::size_t>(place)].unit;
  }
  [[nodiscard]] std::span<const Harms> harms_by(const UnitState& striker) {
    std::vector<Harms>& harms = harms_[static_cast<std::size_t>(striker.kind)];
    if (harms.empty()) list_harms(striker, harms);
    return harms;
  }

  /// Calls `visit` with each member of a side that passes a test of its pack.
  template <class Test, class Visit>
  void for_each(Side side, Test test, Visit visit) const {
    constexpr std::size_t at_once = 8;
    const std::span<const Pack> all = packs(side);
    for (std::size_t first = 0; first < all.size(); first += at_once) {
      std::uint64_t passed = 0;
      for (std::size_t pack = first; pack < std::min(all.size(), first + at_once); ++pack)
        passed |= std::uint64_t{bits_of(test(all[pack]))} << (pack - first) * lanes;
      for (; passed != 0; passed &= passed - 1)
        visit(members_[side][first * lanes + static_cast<std::size_t>(std::countr_zero(passed))]);
    }
  }

  /// The unit of a side whose pack gives it the highest score. Null if all are left out.
  template <class Score>
  const UnitState* best(Side side, Score score_of) {
    ranking_.rank(packs_[side].size(),
                  [&](std::size_t pack) { return score_of(packs_[side][pack]); });
    const int place = ranking_.best().place;
    return place != nobody ? &unit(side, place) : nullptr;
  }

  /// Of those that stand. There must be one.
  const UnitState& nearest(Side side, Tile tile) {
    return *best(side, [&](const Pack& pack) { return -pack.at.distance_to(tile); });
  }

 private:
  void take_changes();
  void take_order();
  void begin_to_appraise();
  void list_harms(const UnitState& striker, std::vector<Harms>& harms) const;
  void update(const UnitState& unit);
  void appraise_anew(Member& member, Tile from, Pack& pack);
  void appraise(Member& member, Pack& pack) const;
  void set_reaches(Member& member, Pack& pack) const;
  void count(const Member& member, int times);
  void count_rivals_of(const Member& member, Pack& pack) const;
  void move_draw(Side side, Tile from, std::int16_t was, Tile to, std::int16_t is);
  [[nodiscard]] int urgency_of(const UnitState& unit) const;

  const Board& board_;
  BySide<std::vector<Member>> members_;
  std::vector<Member*> by_id_;
  BySide<std::vector<Pack>> packs_;
  BySide<Totals> totals_{};
  BySide<std::int64_t> typical_lure_{};
  bool appraises_ = false;
  std::vector<std::vector<Harms>> harms_;  // By the striker's kind, once they are asked for.
  Ranking ranking_;
};

}  // namespace sandtable::detail::grid
