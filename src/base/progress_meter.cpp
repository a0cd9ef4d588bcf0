#include "base/progress_meter.hpp"

#include <algorithm>
#include <exception>

namespace sandtable::detail {

void ProgressMeter::report(double part_of_stage, std::int64_t engagements) {
  const std::scoped_lock lock(mutex_);
  progress_.share_done = std::min(stage_.end, progress_.share_done + part_of_stage * stage_.width);
  progress_.engagements += engagements;
  if (on_progress_) on_progress_(progress_);
}

Stage::Stage(ProgressMeter& meter, double part)
    : meter_(meter), outer_(meter.stage_), exceptions_(std::uncaught_exceptions()) {
  const double width = part * outer_.width;
  meter.stage_ = {width, std::min(outer_.end, meter.progress_.share_done + width)};
}

Stage::~Stage() noexcept(false) {
  const double end = std::exchange(meter_.stage_, outer_).end;
  if (std::exchange(meter_.progress_.share_done, end) < end &&
      std::uncaught_exceptions() == exceptions_)
    meter_.report(0);
}

}  // namespace sandtable::detail
