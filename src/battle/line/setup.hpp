#pragma once

#include <vector>

#include "battle/line/forecast.hpp"
#include "battle/line/general.hpp"
#include "battle/line/state.hpp"
#include "rules/us3d6/fight.hpp"

namespace sandtable::detail::line {

/// A 3d6 battle, worked out once for all its trials. Units are numbered in the order of deployment,
/// through side a and then side b.
struct Setup {
  struct UnitParams {
    Side side;
    Doctrine doctrine;       ///< At the start.
    us3d6::UnitStats stats;  ///< With its army's leadership.
    int full;
    std::size_t kind;    ///< Its place in `effects`.
    std::size_t listed;  ///< Its place in the armies' lists, side a's and then side b's.
    Gold cost = 0;
    int arrives = 0;
    bool is_marked = false;       ///< The enemy wins once no copy of it stands.
    std::vector<int> priorities;  ///< By an enemy's kind. Empty if it has no preference.
    std::size_t ward = nobody;    ///< The kind that it guards.
  };

  Setup(const Rules& book, const BySide<Force>& forces, const Field& field, Terms meeting);

  void order_ranks(Side side, LineState& state) const;

  Us3d6Rules rules;
  us3d6::LossTable losses;
  Terms terms;
  int max_rounds;
  FightEffects effects;
  std::vector<UnitParams> unit_params;
  BySide<std::size_t> size{};
  BySide<std::vector<UnitGroup>> groups;  ///< Empty for a side with no general.
  BySide<Retreat> retreat;
  BySide<bool> hunts{};  ///< The side has a marked enemy to destroy.
  bool has_orders = false;
  LineState start;
  Forecast forecast;
};

}  // namespace sandtable::detail::line
