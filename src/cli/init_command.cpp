#include "base/embedded.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"

namespace sandtable::detail::cli {
namespace {

Exit init(Invocation& call) {
  const std::filesystem::path folder = call.operand().value_or("");
  const std::array<std::string, 2> names{"study.toml", "roster.csv"};
  for (const std::string& name : names) {
    if (!std::filesystem::exists(std::filesystem::symlink_status(folder / name))) continue;
    throw InputError((folder / name).string() +
                     " exists already, and is left as it is; name another folder");
  }
  StagedFiles& files = call.stage(folder);
  for (const std::string& name : names) files.append(name, embedded_file("starter/" + name));
  call.commit();

  Summary summary;
  summary.add(Tone::plain, "Wrote a study and a roster. Edit either, and run it:");
  for (const std::string& name : names)
    summary.add(Tone::plain, "  sandtable run {}", shell_word((folder / name).string()));
  if (!call.is_quiet()) print(summary);
  return Exit::done;
}

}  // namespace

Command init_command() {
  return {"init",
          "[DIR]",
          "Where do I start?",
          "Writes a commented study and a roster to DIR, or to this folder. It overwrites nothing.",
          "sandtable init my-army && sandtable run my-army/roster.csv",
          {},
          init};
}

}  // namespace sandtable::detail::cli
