#include "sandtable/study/load.hpp"

#include "study/read/draft.hpp"

namespace sandtable {
namespace {

Study resolve_with(detail::Draft& draft, const std::vector<std::string>& settings) {
  for (const std::string& setting : settings) draft.set(setting);
  return draft.resolve();
}

}  // namespace

Study load_study(const std::filesystem::path& file, const std::vector<std::string>& settings) {
  const DiskFiles disk;
  detail::Draft draft(disk);
  draft.add_file(file);
  return resolve_with(draft, settings);
}

Study parse_study(std::string_view toml, const std::vector<std::string>& settings) {
  const DiskFiles disk;
  detail::Draft draft(disk);
  draft.add_toml(toml, detail::Origin::named("study"));
  return resolve_with(draft, settings);
}

}  // namespace sandtable
