#pragma once

#include <span>
#include <string>

#include "sandtable/experiments/run.hpp"
#include "sandtable/report/summary.hpp"
#include "sandtable/report/table.hpp"

namespace sandtable::detail {

Table plans_table(const Study& study, std::span<const FoughtMatchup> results);

/// "crown scores 96% against the best reply, with this plan: have archers stay put."
std::string plan_sentence(const Study& study, System system, const Matchup& matchup, Side side,
                          const SidePlan& plan);

/// Both sentences, if the result has plans.
void add_plans(Summary& summary, const Study& study, const FoughtMatchup& result);

/// The same without the match-up's name.
void add_plan_sentences(Summary& summary, const Study& study, const FoughtMatchup& result,
                        std::string_view indent);

/// Names the doctrines that its battles were fought by, if it has any.
void add_play(Summary& summary, const Study& study);

/// What tactics may do to the battles that were fought as written.
void add_probes(Summary& summary, const Study& study, const SystemResult& result);

}  // namespace sandtable::detail
