import { signal } from "@preact/signals";
import type { Finished } from "../../engine/job";
import type { Listed, TextFile } from "../../engine/protocol";
import { TableForm } from "../../forms/TableForm";
import { enemyOf, records, type Side, sides } from "../../report/answer";
import { Encounter, offTarget } from "../../report/Encounter";
import { Findings, isLine } from "../../report/Summary";
import { AskButton, FullOutcome, requestOf, useJob } from "../../shell/Jobs";
import { edit } from "../../study/editing";
import { contenderNames } from "../../study/inspection";
import { freeName } from "../../study/study";
import { countsText } from "../../study/toml";
import { files, keptChoice } from "../../study/workspace";
import { Fold, Section, Select } from "../../ui/controls";
import { gold, percent } from "../../ui/format";
import { groupBy } from "../../ui/lists";
import { effortFlags, useSystems } from "../Effort";
import { takeSide } from "./Armies";

const difficulties = Object.entries({ Trivial: 0.95, Easy: 0.8, Fair: 0.65, Even: 0.5, Hard: 0.35, Deadly: 0.2 }).map(
  ([word, share]) => ({ value: String(share), label: `${word}: it scores ${percent(share, 0)}` }),
);

/** The offer that is on the table. The others still hold for as long as nothing else changes. */
const tried = signal<{ offers: Finished; rank: number; army: string; files: readonly TextFile[] } | undefined>(
  undefined,
);
const onTrial = (offers: Finished | undefined) =>
  tried.value?.offers === offers && tried.value?.files === files.value ? tried.value : undefined;

async function take(offers: Finished, battle: Listed, side: Side, rank: number) {
  const byUnit = groupBy(
    records(offers.answer, "rolls").filter((row) => row.rank === rank),
    (row) => row.unit,
  );
  const army = onTrial(offers)?.army ?? freeName("encounter", contenderNames());
  const counts = [...byUnit].map(([unit, copies]) => [unit, copies.length] as const);
  const isMade = await edit(
    (document) => {
      document.set(["armies", army, "units"], countsText(counts));
      return takeSide(document, battle, side, army);
    },
    { refusal: "That army cannot take the field.", news: `It is on the table, as the army “${army}”.` },
  );
  if (isMade) tried.value = { offers, rank, army, files: files.peek() };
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
  const trial = onTrial(asker.job.finished.value);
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
      <FullOutcome asker={{ ...asker, question: trial?.offers.question ?? asker.question }}>
        {(offers, isCurrent) => (
          <>
            <Findings answer={offers.answer} only={isLine} />
            <Section title="Put one on the table">
              <ul class="offers">
                {records(offers.answer, "encounters.csv").map(({ rank, units, cost, score: scored, on_target }) => (
                  <li key={rank}>
                    <span>
                      {units}{" "}
                      <span class="aside">
                        {gold(cost)}; the party scores {percent(scored)}
                      </span>
                      {!on_target && (
                        <>
                          <b class="warning">{offTarget}</b>
                        </>
                      )}
                    </span>
                    <button
                      disabled={!isCurrent || trial?.rank === rank}
                      aria-label={`Use ${units}`}
                      onClick={() => void take(offers, battle, enemyOf(party), rank)}
                    >
                      {trial?.rank === rank ? "On the table" : "Use"}
                    </button>
                  </li>
                ))}
              </ul>
            </Section>
            <Encounter answer={offers.answer} />
          </>
        )}
      </FullOutcome>
    </>
  );
}
