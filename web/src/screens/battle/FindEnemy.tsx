import type { Listed } from "../../engine/protocol";
import { contenderNames } from "../../forms/RowPicker";
import { TableForm } from "../../forms/TableForm";
import { type Answer, enemyOf, records, type Side, sides } from "../../report/answer";
import { Encounter, offTarget } from "../../report/Encounter";
import { Findings } from "../../report/Summary";
import { AskButton, FullOutcome, requestOf, useJob } from "../../shell/Jobs";
import { edit } from "../../study/editing";
import { freeName } from "../../study/study";
import { countsText } from "../../study/toml";
import { choice, choose } from "../../study/workspace";
import { Fold, Section, Select } from "../../ui/controls";
import { gold, percent } from "../../ui/format";
import { chosenAmong, groupBy } from "../../ui/lists";
import { effortFlags, useSystems } from "../Effort";
import { takeSide } from "./Armies";

const difficulties = [[0.65, "Fair"], [0.95, "Trivial"], [0.8, "Easy"], [0.5, "Even"], [0.35, "Hard"], [0.2, "Deadly"]] as const;

function take(answer: Answer, battle: Listed, side: Side, rank: number) {
  const roll = groupBy(records(answer, "rolls").filter((row) => row.rank === rank), (row) => row.unit);
  const army = freeName("encounter", contenderNames());
  const counts = [...roll].map(([unit, copies]) => [unit, copies.length] as const);
  void edit((document) => {
    document.set(["armies", army], [["units", countsText(counts)]]);
    return takeSide(document, battle, side, army);
  }, { choices: { "battle.question": "odds" }, refusal: "That army cannot take the field.", news: `It is on the table, as the army “${army}”.` });
}

export function FindEnemy({ battle }: { battle: Listed }) {
  const party = chosenAmong(sides, choice("encounter.party") as Side | undefined) ?? "a";
  const score = chosenAmong(difficulties.map(([share]) => String(share)), choice("encounter.score"));
  const systems = useSystems();
  const system = chosenAmong(systems, choice("encounter.system"));
  const asker = useJob("encounter", requestOf("encounter", { against: battle[party], matchup: battle.name, score, system, play: "as_written", ...effortFlags("battle") }));
  return (
    <>
      <div class="ask">
        <Select label="The party" value={party} options={sides.map((side) => ({ value: side, label: battle[side] }))} onChange={(side) => { choose("encounter.party", side); }} />
        <Select label="Difficulty" value={score} onChange={(chosen) => { choose("encounter.score", chosen); }}
          options={[...difficulties].sort(([x], [y]) => y - x).map(([share, word]) => ({ value: String(share), label: `${word}: it scores ${percent(share, 0)}` }))} />
        {systems.length > 1 && <Select label="System" value={system} options={systems} onChange={(chosen) => { choose("encounter.system", chosen); }} />}
        <AskButton asker={asker}>Find armies</AskButton>
      </div>
      <Fold title="Which units it may use, and its budget">
        <TableForm path={["encounter"]} omit={["against", "matchup", "score"]} />
        <TableForm path={["search"]} />
      </Fold>
      <FullOutcome asker={asker}>
        {({ answer }, isCurrent) => (
          <>
            <Findings answer={{ ...answer, summary: answer.summary.filter((block) => "tone" in block) }} />
            <Section title="Put one on the table">
              <ul class="offers">
                {records(answer, "encounters.csv").map(({ rank, units, cost, score: scored, on_target }) => (
                  <li key={rank}>
                    <span>
                      {units} <span class="aside">{gold(cost)}; the party scores {percent(scored)}</span>
                      {!on_target && <> <b class="warning">{offTarget}</b></>}
                    </span>
                    <button type="button" disabled={!isCurrent} aria-label={`Use ${units}`} onClick={() => { take(answer, battle, enemyOf(party), rank); }}>Use</button>
                  </li>
                ))}
              </ul>
            </Section>
            <Encounter answer={answer} />
          </>
        )}
      </FullOutcome>
    </>
  );
}
