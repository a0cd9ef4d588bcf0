#include "study/read/read_expectations.hpp"

#include <algorithm>

#include "study/contenders.hpp"
#include "study/schema/study_schema.hpp"

namespace sandtable::detail {
namespace {

class ExpectationReader {
 public:
  ExpectationReader(const Node& root, const Study& study, Pairing pairing)
      : study_(study), knows_matchups_(pairing == Pairing::all_if_none || !study.matchups.empty()) {
    for (std::size_t i = 0; i < study.matchups.size(); ++i) matchups_[study.matchups[i].name] = i;
    const Node* systems = root.find("systems");
    is_narrowed_by_flag_ = systems != nullptr && systems->origin.line == 0;
  }

  void read(Reader& field) {
    field.require({"matchup", "metric"});
    Expectation expected;
    const Node* name = field.take("matchup");
    schema::expectation(field, expected);
    check_bounds(field, expected);
    if (name == nullptr || !knows_matchups_) return;
    if (!matchups_.contains(name->value)) {
      return field.complain(*name, "there is no such match-up" +
                                       field.problems().suggest(name->value, matchups_.names()));
    }
    expected.matchup = matchups_.at(name->value);

    const Node* named_system = field.node().find("system");
    const std::size_t before = expectations.size();
    for (const System system : study_.systems) {
      if ((named_system != nullptr && system != expected.system) ||
          !is_fought_in(system, study_.matchups[expected.matchup].between))
        continue;
      expectations.push_back(expected);
      expectations.back().system = system;
    }
    if (named_system != nullptr && expectations.size() == before && !is_narrowed_by_flag_) {
      field.complain(
          *named_system,
          "is not one of the study's systems for this match-up, so this could never fail");
    }
  }

  std::vector<Expectation> expectations;

 private:
  static void check_bounds(Reader& field, const Expectation& expected) {
    const auto forbid = [&](bool is_wrong, const char* key, const char* why) {
      const Node* bound = field.node().find(key);
      if (is_wrong && bound != nullptr) field.complain(*bound, why);
    };
    if (field.node().find("min") == nullptr && field.node().find("max") == nullptr)
      field.complain("needs min, max or both");
    forbid(expected.max && expected.min > expected.max, "min", "is above max");
    const bool is_share = !expected.metric.empty() && metrics().at(expected.metric).is_share();
    forbid(is_share && expected.min > 1.0, "min", "is a share from 0 to 1; write 45% as 0.45");
    forbid(is_share && expected.max > 1.0, "max", "is a share from 0 to 1; write 70% as 0.7");
  }

  const Study& study_;
  bool knows_matchups_;
  bool is_narrowed_by_flag_ = false;
  Rows<std::size_t> matchups_;
};

}  // namespace

std::vector<Expectation> read_expectations(Reader& top, const Study& study, Pairing pairing) {
  if (top.take("expect") == nullptr) return {};
  ExpectationReader reader(top.node(), study, pairing);
  top.each(
      "expect", [&](Reader& field) { reader.read(field); }, Node::Kind::list);
  return std::move(reader.expectations);
}

}  // namespace sandtable::detail
