#pragma once

#include <span>
#include <string>

#include "sandtable/experiments/run.hpp"
#include "sandtable/report/summary.hpp"
#include "sandtable/report/table.hpp"

namespace sandtable::detail {

Table plans_table(const Study& study, std::span<const MatchupResult> results);

/// "crown secures 96%: spearmen wait for the enemy; archers shoot and step back."
std::string plan_sentence(const Study& study, System system, const Matchup& matchup, Side side,
                          const SidePlan& plan);

/// Both sentences, if the result has plans.
void add_plans(Summary& summary, const Study& study, const MatchupResult& result);

/// The same without the match-up's name.
void add_plan_sentences(Summary& summary, const Study& study, const MatchupResult& result,
                        std::string_view indent);

/// What tactics may do to the battles that were fought as written.
/// Names the doctrines that its battles were fought by, if it has any.
void add_play(Summary& summary, const Study& study);

void add_probes(Summary& summary, const Study& study, const SystemResult& result);

}  // namespace sandtable::detail
