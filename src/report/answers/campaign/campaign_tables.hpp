#pragma once

#include "report/model/answer.hpp"
#include "sandtable/experiments/campaign.hpp"

namespace sandtable::detail {

NamedTables campaign_files(const Study& study, const CampaignResult& result);

/// The names of the units that an event befalls, or "the force".
std::string subject_of(const Study& study, const CampaignEvent& event);

}  // namespace sandtable::detail
