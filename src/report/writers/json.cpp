#include "report/writers/json.hpp"

#include <nlohmann/json.hpp>

#include "dice/stream.hpp"
#include "sandtable/base/version.hpp"
#include "study/schema/resolved.hpp"

namespace sandtable::detail {
namespace {

using Json = nlohmann::ordered_json;

constexpr int report_format = 1;

Json json_of(const Node& node) {
  if (node.kind == Node::Kind::text) return node.value;
  if (node.is_scalar()) return Json::parse(node.value);
  Json::array_t items;
  Json::object_t entries;
  for (const Node& child : node.children) {
    if (node.kind == Node::Kind::list) {
      items.push_back(json_of(child));
    } else {
      entries.emplace_back(child.key, json_of(child));  // Keys are unique, so skip the search.
    }
  }
  return node.kind == Node::Kind::list ? Json(std::move(items)) : Json(std::move(entries));
}

}  // namespace

std::string tree_json(const Node& tree) { return ascii_json(json_of(tree), 2); }

void write_run_json(const Study& study, const RunResult& run, const WriteText& write) {
  const Work& work = run.work;
  const double rate = work.seconds > 0 ? static_cast<double>(work.engagements) / work.seconds : 0;
  const Json record{
      {"version", version()},
      {"format", report_format},
      {"dice_layout", dice_layout_version},
      {"seed", study.seed},
      {"backend",
       name_of(work.backend == Backend::scalar || work.backend == Backend::cuda ? work.backend
                                                                                : Backend::simd)},
      {"instruction_set", name_of(work.backend)},
      {"threads", work.threads},
      {"method", name_of(work.effort.method.value_or(Method::sample))},
      {"precision", work.effort.precision ? Json(*work.effort.precision) : Json()},
      {"trials_cap",
       work.effort.precision && work.effort.trials ? Json(*work.effort.trials) : Json()},
      {"solved", work.solved},
      {"sampled", work.sampled},
      {"engagements", work.engagements},
      {"battles_tried", work.battles_tried},
      {"seconds", work.seconds},
      {"engagements_per_second", rate}};
  JsonStream out(write);
  out.add_members(record);
  out.open_object("study");
  out.add_members(json_of(study_tree(study)));
  out.open_list("matchups");
  for (const Matchup& matchup : study.matchups) {
    out.begin_item();
    write(ascii_json(json_of(matchup_tree(study, matchup))));
  }
  for (int depth = 0; depth < 3; ++depth) out.close();
}

}  // namespace sandtable::detail
