#include "base/embedded.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"

namespace sandtable::detail::cli {
namespace {

Exit init(Invocation& call) {
  const std::filesystem::path folder = call.operand().value_or("");
  const std::filesystem::path study = folder / "study.toml";
  if (std::filesystem::exists(std::filesystem::symlink_status(study))) {
    throw InputError(study.string() + " exists already, and is left as it is; name another folder");
  }
  call.stage(folder).append("study.toml", embedded_file("starter/study.toml"));
  call.commit();

  Summary summary;
  summary.add(Tone::plain, "Wrote {}. Next: sandtable run {}", study.string(),
              shell_word(study.string()));
  if (!call.is_quiet()) print(summary);
  return Exit::done;
}

}  // namespace

Command init_command() {
  return {"init",
          "[DIR]",
          "Where do I start?",
          "Writes a commented starter study to DIR, or to this folder. It overwrites nothing.",
          "sandtable init my-army && sandtable run my-army/study.toml",
          {},
          init};
}

}  // namespace sandtable::detail::cli
