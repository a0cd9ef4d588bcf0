#include "report/answers/game/game_reports.hpp"

#include <algorithm>

#include "base/contains.hpp"
#include "base/text.hpp"
#include "report/answers/game/game_words.hpp"
#include "report/answers/small_print.hpp"
#include "report/model/mission_text.hpp"
#include "report/model/wording.hpp"
#include "report/transcripts/field_picture.hpp"
#include "report/transcripts/transcript.hpp"
#include "study/schema/position_keys.hpp"

namespace sandtable::detail {
namespace {

std::vector<Transcript::Event> events_in(const KeptGame& game, const KeptGame::Played& played) {
  const Trial trial{game.study(), game.matchup(), game.system(), 0};
  if (const auto* const log = std::get_if<line::BattleLog>(&played.log))
    return log->rounds.empty() ? std::vector<Transcript::Event>() : tell(trial, *log).events;
  const auto& log = std::get<grid::BattleLog>(played.log);
  if (log.setup == nullptr) return {};
  return tell_events(trial, log, std::get<grid::BattleState>(played.before.state));
}

std::vector<std::string> enemies_of(int unit, const BattlePosition& position, const Tags& tags) {
  const Side side = tags.side_of(unit);
  std::vector<std::string> enemies;
  for (int other = 0; other < tags.count(); ++other) {
    if (tags.side_of(other) != side &&
        (contains(position.units[side][tags.listed(unit)].engaged, tags.listed(other)) ||
         contains(position.units[enemy_of(side)][tags.listed(other)].engaged, tags.listed(unit))))
      enemies.push_back(tags[other]);
  }
  return enemies;
}

std::string_view state_of(const UnitPosition& given, bool is_to_come) {
  if (contains(given.conditions, BattleCondition::escaped)) return "escaped";
  if (contains(given.conditions, BattleCondition::broken)) return "broken";
  return is_to_come ? "awaited" : name_of(given.fate);
}

Table actions_table(const KeptGame& game, const Chronicle& chronicle) {
  Table actions({"number", "round", "side", "action", "dice", "text"});
  for (std::size_t place = 0; const Entry& entry : game.entries()) {
    const Chronicle::Told& told = chronicle[place++];
    actions.add({place, told.round,
                 entry.choice.unit || entry.choice.verb == Verb::end ? name_of(told.side) : "",
                 words_of(entry.choice, game.tags()), join(entry.dice, " "),
                 telling_of(entry.choice, game)});
  }
  return actions;
}

Table events_table(const KeptGame& game, const Chronicle& chronicle) {
  Table events({"number", "text"});
  for (std::size_t place = 0; place < game.entries().size(); ++place) {
    for (const std::vector<std::string>& lines : chronicle[place].events)
      events.add({place + 1, join(lines, " ")});
  }
  return events;
}

Table turn_table(const KeptGame& game, const std::optional<Odds>& odds) {
  const Moment& now = game.now();
  const std::optional<CalledRoll>& roll = game.wanted_roll();
  Table turn({"system", "round", "to_act", "outcome", "text", "roll", "roll_for", "least", "most",
              "a_wins", "b_wins", "trials"});
  turn.add({name_of(game.system()), now.round, now.choosers.empty() ? "" : name_of(now.to_act),
            now.outcome ? name_of(*now.outcome) : "", state_of(game)});
  roll ? turn.add({dice_of(*roll), purpose_of(*roll, game.tags()), roll->count,
                   roll->count * roll->sides})
       : turn.add({{}, {}, {}, {}});
  odds ? turn.add({odds->chance[Outcome::a_win], odds->chance[Outcome::b_win], odds->trials})
       : turn.add({{}, {}, {}});
  return turn;
}

Table results_table(const CalledRoll& roll) {
  Table results({"result", "least", "most"});
  for (const auto& [word, least, most] : roll.results) results.add({word, least, most});
  return results;
}

Table choices_table(const KeptGame& game, const std::vector<LegalChoice>& offers) {
  Table choices(
      {"unit", "action", "to", "target", "words", "dealt", "breaks", "taken", "prospect"});
  for (const auto& [choice, prospect] : offers) {
    add_choice(choice, game, choices);
    choices.add({words_of(choice, game.tags())});
    prospect ? choices.add({prospect->dealt, prospect->breaks, prospect->taken,
                            telling_of(*prospect, game)})
             : choices.add({{}, {}, {}, {}});
  }
  return choices;
}

void add_news(Summary& summary, const KeptGame& game, const Chronicle& chronicle,
              std::size_t first) {
  for (std::size_t place = first; place < game.entries().size(); ++place) {
    add_line(summary, Tone::plain, "{}. {}", place + 1,
             words_of(game.entries()[place], game.tags()));
    for (const std::vector<std::string>& lines : chronicle[place].events) {
      for (const std::string& line : lines)
        add_line(summary, Tone::plain, "{}{}", &line == lines.data() ? "  " : "    ", line);
    }
  }
}

void add_field(Summary& summary, const KeptGame& game, const Table& forces) {
  add_gap(summary);
  if (const auto* const state = std::get_if<grid::BattleState>(&game.now().state)) {
    for (const std::string& line :
         picture_of(*state, std::get<grid::Setup>(game.now().battle->setup)))
      add_line(summary, Tone::plain, "  {}", line);
    add_gap(summary);
  }
  Table units({"unit", "at", "left", "engaged with", "also"});
  for (std::size_t row = 0; row < forces.rows(); ++row) {
    const auto text = [&](std::string_view column) { return forces.at(row, column).text(); };
    std::vector<std::string> also{
        text("state"), game.now().outcome ? "" : text("conditions"),
        contains(game.now().choosers, static_cast<int>(row)) ? "may act" : ""};
    std::erase_if(also, [](const std::string& word) {
      return word.empty() || word == name_of(Fate::standing);
    });
    units.add({name_in(static_cast<int>(row), game), text("at"),
               Figure{text("left") + " of " + text("full")}, text("engaged"), join(also, ", ")});
  }
  add_table(summary, std::move(units));
}

void add_offers(Summary& summary, const KeptGame& game, const std::vector<LegalChoice>& offers) {
  std::vector<std::string> deeds;
  for (const auto& [choice, prospect] : offers) {
    if (const std::string verb(name_of(choice.verb));
        !is_aimed(choice.verb) && !contains(deeds, verb))
      deeds.push_back(verb);
    if (prospect)
      add_line(summary, Tone::plain, "  {}: {}", words_of(choice, game.tags()),
               telling_of(*prospect, game));
  }
  if (offers.empty()) add_line(summary, Tone::plain, "That unit cannot act now.");
  if (!deeds.empty())
    add_line(summary, Tone::plain, "It can {}. The table choices has all {}.",
             in_words(deeds, "or"), count_of(std::ssize(offers), "action"));
}

void add_wanted_roll(Summary& summary, const CalledRoll& roll, const Tags& tags) {
  std::vector<std::string> results;
  for (const auto& [word, least, most] : roll.results)
    results.push_back(least < most ? fmt::format("{} {} to {}", word, least, most)
                                   : fmt::format("{} {}", word, least));
  add_line(summary, Tone::heading, "Roll {} for {}{}{}.", dice_of(roll), purpose_of(roll, tags),
           results.empty() ? "" : ": ", join(results, ", "));
  add_advice(summary, "Give it with --dice=ROLL, or have it rolled with --roll=.");
}

Page game_page(const KeptGame& game) {
  constexpr int room_for_a_run = 14;
  Page page{.subject = game.matchup().name};
  Table& sides =
      page.tables.emplace("sides", Table({"side", "name", "full", "left"})).first->second;
  Table& opening = page.tables.emplace("opening", Table({"text"})).first->second;
  for (const Side side : every<Side>()) {
    sides.add({name_of(side), name_in(side, game), {}, {}});
    if (const Field& field = *game.matchup().field; field.missions[side].is_set())
      opening.add({mission_text(name_in(side, game), side, field, game.system()) + '.'});
  }
  if (const auto* const state = std::get_if<grid::BattleState>(&game.now().state)) {
    const grid::BattleLog::Round round{state->round, {}, *state};
    page.tables.merge(
        field_tables({&round, 1}, std::get<grid::Setup>(game.now().battle->setup), room_for_a_run));
  }
  return page;
}

}  // namespace

void Chronicle::hear(const KeptGame& game, std::size_t number, const KeptGame::Played& played) {
  told_.resize(number);
  Told& told = told_.back() = {played.before.round, played.before.to_act};
  // A turn may have ended by itself just before, and then this ends the next.
  if (played.entry.choice.verb == Verb::end)
    told.events.push_back(
        {fmt::format("{} ends its turn, in which {} could still act.", name_in(told.side, game),
                     count_of(std::ssize(played.before.choosers), "unit"))});
  for (Transcript::Event& event : events_in(game, played))
    told.events.push_back(std::move(event.lines));
  if (!played.stand_ins.empty())
    told.events.push_back(
        {fmt::format("(Results are played as a roll: {}.)", join(played.stand_ins, ", "))});
}

Table forces_table(const KeptGame& game) {
  const Moment& now = game.now();
  const Tags& tags = game.tags();
  const BattlePosition position = position_in(now);
  const std::vector<Plight> plights = plights_in(now);
  Table forces({"tag", "unit", "side", "at", "facing", "left", "full", "state", "engaged",
                "conditions", "may_act"});
  for (int unit = 0; unit < tags.count(); ++unit) {
    const UnitPosition& given = position.units[tags.side_of(unit)][tags.listed(unit)];
    const auto place = static_cast<std::size_t>(unit);
    std::vector<std::string> words = conditions_of(given);
    std::erase_if(words, [&](const std::string& word) { return word == state_of(given, false); });
    if (const std::optional<int> aim = plights[place].aim) words.push_back("aims at " + tags[*aim]);
    forces.add({tags[unit], game.unit(unit).name, name_of(tags.side_of(unit)),
                given.tile ? grid::name_of_tile(*given.tile) : "",
                given.facing ? name_of(*given.facing) : "", plights[place].left,
                now.battle->stakes[place].full, state_of(given, plights[place].is_awaited),
                join(enemies_of(unit, position, tags), " "), join(words, ", "),
                contains(now.choosers, unit) && !game.wanted_roll()});
  }
  return forces;
}

Answer game_answer(const KeptGame& game, const Chronicle& chronicle, const GameView& view) {
  Answer answer{.tables = {{"forces", forces_table(game)},
                           {"actions", actions_table(game, chronicle)},
                           {"happenings", events_table(game, chronicle)},
                           {"turn", turn_table(game, view.odds)}},
                .page = game_page(game)};
  if (view.offers) answer.tables.emplace("choices", choices_table(game, *view.offers));
  if (game.wanted_roll()) answer.tables.emplace("results", results_table(*game.wanted_roll()));

  Summary& summary = answer.summary;
  add_news(summary, game, chronicle, view.first_news);
  if (const std::optional<CalledRoll>& roll = game.wanted_roll()) {
    add_wanted_roll(summary, *roll, game.tags());
    return answer;
  }
  add_field(summary, game, answer.tables.at("forces"));
  add_line(summary, Tone::heading, "{}.", state_of(game));
  if (view.offers) add_offers(summary, game, *view.offers);
  if (view.odds && !game.now().outcome)
    add_line(summary, Tone::plain,
             "From here {} wins {} of the time, and {} {}, in {} played on by the tactics.",
             name_in(Side::a, game), percent(view.odds->chance[Outcome::a_win], 0),
             name_in(Side::b, game), percent(view.odds->chance[Outcome::b_win], 0),
             count_of(view.odds->trials, "battle"));
  add_small_print(summary, game.study(), {});
  return answer;
}

}  // namespace sandtable::detail
