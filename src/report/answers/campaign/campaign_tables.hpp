#pragma once

#include "sandtable/experiments/campaign.hpp"
#include "sandtable/report/answer.hpp"

namespace sandtable::detail {

Tables campaign_tables(const Study& study, const CampaignResult& result);

/// The names of the units that an event befalls, or "the force".
std::string subject_of(const Study& study, const CampaignEvent& event);

}  // namespace sandtable::detail
