#include "battle/grid/policy/formation.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <optional>
#include <tuple>
#include <utility>

#include "base/contains.hpp"
#include "battle/grid/policy/gap.hpp"

namespace sandtable::detail::grid {
namespace {

class FormationChooser {
 public:
  FormationChooser(Side side, const Force& force, const Setup& setup, int gap,
                   const Opening& opening)
      : side_(side),
        force_(force),
        setup_(setup),
        gap_(gap),
        opening_(opening),
        ways_(ways_of(side, setup.field, opening.left_handed[side])) {}

  std::vector<Tile> choose() {
    Formation formation = plain_formation_of(force_);
    std::vector<Tile> tiles = place(formation);
    if (!tiles_given_to(side_, setup_.field).empty() || !is_valued() || formation.ranks.empty())
      return tiles;
    // Each step is kept only if the army then still fits.
    formation.ranks = with_supports_behind(formation.ranks);
    const auto try_it = [&] {
      if (std::vector<Tile> better = place(formation); !better.empty()) tiles = std::move(better);
    };
    try_it();
    if (setup_.is_open) return tiles;
    formation.centre = place_to_hold(tiles[formation.ranks.front().front()]);
    if (formation.centre) try_it();
    put_shooters_in_cover(tiles);
    return tiles;
  }

 private:
  [[nodiscard]] std::vector<Tile> place(const Formation& formation) const {
    return deploy(side_, formation, setup_.field, setup_.ground, gap_, opening_);
  }
  [[nodiscard]] int id_of(std::size_t listed) const {
    return static_cast<int>(listed + (side_ == Side::a ? 0 : setup_.size_of(Side::a)));
  }
  [[nodiscard]] const Appraisal::Of& appraisal_of(std::size_t listed) const {
    return setup_.appraisal.of(setup_.params(id_of(listed)).kind);
  }
  [[nodiscard]] int rows_behind(Tile tile) const {
    return rows_behind_front(tile, side_, setup_.field, setup_.ground, gap_, opening_);
  }
  [[nodiscard]] bool is_valued() const {
    return std::ranges::any_of(setup_.unit_params, [&](const UnitParams& unit) {
      return setup_.kind(unit.kind).side == side_ && unit.orders.doctrine != Doctrine::nearest;
    });
  }

  [[nodiscard]] std::vector<Rank> with_supports_behind(std::vector<Rank> ranks) const {
    const auto supports = [&](std::size_t listed) { return appraisal_of(listed).supports(); };
    Rank behind;
    std::ranges::copy_if(ranks.front(), std::back_inserter(behind), supports);
    if (behind.empty() || behind.size() == ranks.front().size()) return ranks;
    std::erase_if(ranks.front(), supports);
    if (ranks.size() == 1) ranks.emplace_back();
    ranks[1].insert(ranks[1].begin(), behind.begin(), behind.end());
    return ranks;
  }

  /// The sum over a side's units.
  template <class Count>
  [[nodiscard]] int total(Side side, Count count) const {
    int sum = 0;
    for (const Kind& kind : setup_.kinds)
      sum += kind.side == side ? kind.count * count(setup_.appraisal.of(kind.number)) : 0;
    return sum;
  }

  // An army that is outnumbered forms on a gap in its own half, or as near it as it may, and a
  // garrison behind its gate. Of several it takes the one nearest to where it would have stood.
  [[nodiscard]] std::optional<Tile> place_to_hold(Tile usual) const {
    const auto fighters = [&](Side side) {
      return total(side, [](const Appraisal::Of& its) { return its.fights ? 1 : 0; });
    };
    const bool is_outnumbered = fighters(side_) > 0 && fighters(side_) < fighters(enemy_of(side_));
    const bool is_garrison = setup_.field.objective && side_ == setup_.field.defender;
    if (!is_outnumbered && !is_garrison) return std::nullopt;

    const Ground& ground = setup_.ground;
    const auto is_free = [&](Tile tile) { return is_walkable(ground[tile]); };
    const auto rank_of = [&](Tile tile) {
      return std::tuple(distance(tile, usual), rows_behind(tile), progress(tile, usual, ways_[1]));
    };
    DistanceField scratch;
    std::optional<Tile> best;
    ground.for_each_tile([&](Tile tile) {
      if (2 * rows_behind(tile) <= -gap_ || (best && rank_of(tile) >= rank_of(*best)) ||
          !is_free(tile))
        return;
      const bool is_behind_gate =
          side_ == setup_.field.defender && is_gate(ground[step(tile, ways_[0])]);
      if (is_behind_gate || lies_in_gap(tile, setup_, is_free, scratch)) best = tile;
    });
    return best;
  }

  // A shooter takes free cover beside its place if that is no further from the enemy, so it keeps
  // its line of fire and cannot be shot at.
  void put_shooters_in_cover(std::vector<Tile>& tiles) const {
    if (total(enemy_of(side_), [](const Appraisal::Of& its) { return its.threat_from_afar; }) == 0)
      return;
    const std::vector<Tile> taken = tiles_given_to(enemy_of(side_), setup_.field);
    for (const std::size_t listed : force_.deployment_order()) {
      Tile& tile = tiles[listed];
      if (!is_shooter(force_.units[listed]->build.type)) continue;
      for (const Direction way : {ways_[0], ways_[1], ways_[2]}) {
        const Tile next = step(tile, way);
        if (!setup_.ground[tile].is_cover && setup_.ground[next].is_cover &&
            (setup_.ground[next].admits_army & bit_of(side_)) != 0 && rows_behind(next) >= 0 &&
            !contains(tiles, next) && !contains(taken, next))
          tile = next;
      }
    }
  }

  Side side_;
  const Force& force_;
  const Setup& setup_;
  int gap_;
  Opening opening_;
  std::array<Direction, 4> ways_;
};

}  // namespace

std::vector<Tile> form_up(Side side, const Force& force, const Setup& setup, int gap,
                          const Opening& opening) {
  return FormationChooser(side, force, setup, gap, opening).choose();
}

}  // namespace sandtable::detail::grid
