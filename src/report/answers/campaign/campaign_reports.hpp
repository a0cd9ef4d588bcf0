#pragma once

#include "sandtable/experiments/campaign.hpp"
#include "sandtable/report/answer.hpp"

namespace sandtable::detail {

Answer campaign_answer(const Study& study, const CampaignResult& result, std::int64_t ledger_trial);

}  // namespace sandtable::detail
