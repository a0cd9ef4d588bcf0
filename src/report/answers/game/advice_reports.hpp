#pragma once

#include "experiments/advice/advice.hpp"
#include "experiments/advice/review.hpp"
#include "game/kept_game.hpp"
#include "sandtable/report/answer.hpp"

namespace sandtable::detail {

Answer advice_answer(const KeptGame& game, const Advice& advice, RankingEffort effort);

Answer review_answer(const KeptGame& game, const Review& review, RankingEffort effort);

}  // namespace sandtable::detail
