#pragma once

#include <string>
#include <vector>

#include "sandtable/report/answer.hpp"
#include "sandtable/study/study.hpp"

namespace sandtable::detail {

struct Card {
  const Unit* unit;
  std::string tag;  ///< Its place in an army, if it is for one.
};

Answer cards_answer(const Study& study, const std::vector<Card>& cards);

}  // namespace sandtable::detail
