import type { Listed } from "../../engine/protocol";
import { TableForm } from "../../forms/TableForm";
import { type Answer, enemyOf, records, type Side, sides } from "../../report/answer";
import { Encounter, offTarget } from "../../report/Encounter";
import { Findings, isLine } from "../../report/Summary";
import { AskButton, FullOutcome, requestOf, useJob } from "../../shell/Jobs";
import { edit } from "../../study/editing";
import { contenderNames } from "../../study/inspection";
import { freeName } from "../../study/study";
import { countsText } from "../../study/toml";
import { keptChoice } from "../../study/workspace";
import { Fold, Section, Select } from "../../ui/controls";
import { gold, percent } from "../../ui/format";
import { groupBy } from "../../ui/lists";
import { effortFlags, useSystems } from "../Effort";
import { takeSide } from "./Armies";

const difficulties = Object.entries({ Trivial: 0.95, Easy: 0.8, Fair: 0.65, Even: 0.5, Hard: 0.35, Deadly: 0.2 }).map(
  ([word, share]) => ({ value: String(share), label: `${word}: it scores ${percent(share, 0)}` }),
);

function take(answer: Answer, battle: Listed, side: Side, rank: number) {
  const byUnit = groupBy(
    records(answer, "rolls").filter((row) => row.rank === rank),
    (row) => row.unit,
  );
  const army = freeName("encounter", contenderNames());
  const counts = [...byUnit].map(([unit, copies]) => [unit, copies.length] as const);
  void edit(
    (document) => {
      document.set(["armies", army], [["units", countsText(counts)]]);
      return takeSide(document, battle, side, army);
    },
    {
      choices: { "battle.question": "odds" },
      refusal: "That army cannot take the field.",
      news: `It is on the table, as the army “${army}”.`,
    },
  );
}

export function FindEnemy({ battle }: { battle: Listed }) {
  const side = keptChoice(
    "encounter.party",
    sides.map((value) => ({ value, label: battle[value] })),
  );
  const party = side.value ?? "a";
  const score = keptChoice("encounter.score", difficulties, "0.65");
  const system = keptChoice("encounter.system", useSystems());
  const asker = useJob(
    "encounter",
    requestOf("encounter", {
      against: battle[party],
      matchup: battle.name,
      score: score.value,
      system: system.value,
      play: "as_written",
      ...effortFlags("battle"),
    }),
  );
  return (
    <>
      <div class="ask">
        <Select label="The party" {...side} />
        <Select label="Difficulty" {...score} />
        {system.options.length > 1 && <Select label="System" {...system} />}
        <AskButton asker={asker}>Find armies</AskButton>
      </div>
      <Fold title="Which units it may use, and its budget">
        <TableForm path={["encounter"]} omit={["against", "matchup", "score"]} />
        <TableForm path={["search"]} />
      </Fold>
      <FullOutcome asker={asker}>
        {({ answer }, isCurrent) => (
          <>
            <Findings answer={answer} only={isLine} />
            <Section title="Put one on the table">
              <ul class="offers">
                {records(answer, "encounters.csv").map(({ rank, units, cost, score: scored, on_target }) => (
                  <li key={rank}>
                    <span>
                      {units}{" "}
                      <span class="aside">
                        {gold(cost)}; the party scores {percent(scored)}
                      </span>
                      {!on_target && (
                        <>
                          {" "}
                          <b class="warning">{offTarget}</b>
                        </>
                      )}
                    </span>
                    <button
                      disabled={!isCurrent}
                      aria-label={`Use ${units}`}
                      onClick={() => take(answer, battle, enemyOf(party), rank)}
                    >
                      Use
                    </button>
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
