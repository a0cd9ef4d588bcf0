#pragma once

// The whole public API, which docs/library.md describes.

#include "sandtable/base/errors.hpp"
#include "sandtable/base/version.hpp"
#include "sandtable/commands/ask.hpp"
#include "sandtable/experiments/armies.hpp"
#include "sandtable/experiments/audit.hpp"
#include "sandtable/experiments/balance.hpp"
#include "sandtable/experiments/campaign.hpp"
#include "sandtable/experiments/encounter.hpp"
#include "sandtable/experiments/loadouts.hpp"
#include "sandtable/experiments/prices.hpp"
#include "sandtable/experiments/run.hpp"
#include "sandtable/experiments/sweep_findings.hpp"
#include "sandtable/study/load.hpp"
