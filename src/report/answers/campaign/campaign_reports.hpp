#pragma once

#include "report/model/answer.hpp"
#include "sandtable/experiments/campaign.hpp"

namespace sandtable::detail {

Answer campaign_answer(const Study& study, const CampaignResult& result, std::int64_t ledger_trial);

}  // namespace sandtable::detail
