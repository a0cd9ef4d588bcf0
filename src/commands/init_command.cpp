#include "base/embedded.hpp"
#include "base/text.hpp"
#include "commands/command.hpp"
#include "report/model/wording.hpp"

namespace sandtable::detail::commands {
namespace {

Answer init(Call& call) {
  const std::filesystem::path folder = call.operand().value_or("");
  Answer answer;
  add_line(answer.summary, Tone::plain, "Wrote a study and a roster. Edit either, and run it:");
  for (const std::string name : {"study.toml", "roster.csv"}) {
    call.outline().files.push_back({folder / name, Outline::Replaces::nothing});
    answer.files.push_back({folder / name, std::string(embedded_file("starter/" + name))});
    add_line(answer.summary, Tone::plain, "  sandtable run {}",
             shell_word((folder / name).string()));
  }
  return answer;
}

}  // namespace

Command init_command() {
  return {"init",
          "[DIR]",
          "Where do I start?",
          "Writes a commented study and a roster to DIR, or to this folder. It overwrites nothing.",
          "sandtable init my-army && sandtable run my-army/roster.csv",
          {},
          Product::files,
          {},
          init};
}

}  // namespace sandtable::detail::commands
