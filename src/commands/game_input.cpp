#include "commands/game_input.hpp"

#include <array>

#include "base/limits.hpp"
#include "commands/matchup_flags.hpp"
#include "experiments/jobs.hpp"

namespace sandtable::detail::commands {
namespace {

namespace fs = std::filesystem;

/// Gives the study of a game in place of its whole file, which it keeps.
class WithoutActions : public FileSource {
 public:
  WithoutActions(const FileSource& files, fs::path file, GameFile& game)
      : files_(files), file_(std::move(file)), game_(game) {}

  [[nodiscard]] bool has(const fs::path& file) const override { return files_.has(file); }
  [[nodiscard]] fs::path identity_of(const fs::path& file) const override {
    return files_.identity_of(file);
  }
  [[nodiscard]] std::string read(const fs::path& file, std::size_t limit) const override {
    std::string text = files_.read(file, limit);
    if (file != file_ || text.size() > limit) return text;
    game_ = {std::move(text), Origin::named(file.string())};
    return std::string(game_.study_text());
  }

 private:
  const FileSource& files_;
  fs::path file_;
  GameFile& game_;
};

}  // namespace

GameInput::GameInput(Call& call) : call_(call), file_("", {}) {
  const WithoutActions source(call.files(), call.operands().front(), file_);
  const Draft draft = call.draft(call.operand(), source);
  study_ = call.resolve(draft);
  is_new_ = draft.tree().find("game") == nullptr && file_.actions() == 0;
  const Arguments& arguments = call.arguments();
  if (arguments.has(flags::system) && study_.systems.size() > 1)
    throw InputError("a game is of one system");
  if (!is_new_) GameFile::require_game(draft, study_);
  if (is_new_ && arguments.has(upto_flag))
    throw InputError(arguments.worded("--upto is for a game, and this is a study"));
  static_cast<void>(battle_named(study_, arguments.value(battle_flag), arguments));
}

KeptGame GameInput::set_up(const Machine& machine) {
  if (is_new_) {
    const Matchup& matchup =
        battle_named(study_, call_.arguments().value(battle_flag), call_.arguments());
    const System system = system_for(study_, matchup);
    const Stage unforeseen(call_.progress(), Stage::unforeseen);
    OddsFinder finder(machine, {}, Method::sample);
    file_ = GameFile::of(study_, matchup, system,
                         choose_plans(study_, system, std::array{&matchup}, finder).front(),
                         Origin::named("the new game"));
    // It is played from its own text, so that it cannot differ from what is saved.
    study_ = file_.study();
  }
  return KeptGame(std::make_shared<const Study>(study_));
}

void GameInput::follow(KeptGame& game, KeptGame::Rolling rolling) const {
  const Arguments& arguments = call_.arguments();
  const auto upto =
      arguments.number<std::size_t>(upto_flag, {0, static_cast<std::int64_t>(file_.actions())});
  try {
    file_.play(upto.value_or(file_.actions()), game);
  } catch (const InputError& error) {
    const std::size_t whole = game.entries().size();
    throw InputError(error.problems(),
                     {arguments.worded(fmt::format(
                         "all before it stands, and --upto={} goes on from there", whole))});
  }
  if (game.entries().empty()) game.play({{Verb::begin}}, rolling);
}

RankingEffort effort_for(const Arguments& arguments, const KeptGame& game, int usual) {
  return {static_cast<double>(
              arguments.number<int>(flags::trials, {1, limits::search_budget}).value_or(usual)),
          static_cast<std::uint64_t>(game.study().seed)};
}

}  // namespace sandtable::detail::commands
