// Whether an ancestry or a trait is fair, and the changes that would make it so.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Finished } from "../engine/job";
import type { Quality } from "../engine/protocol";
import { wordsInForce } from "../forms/keys";
import { type Answer, records } from "../report/answer";
import { BalanceDetails, Worths } from "../report/Balance";
import type { Rows } from "../report/rows.generated";
import { Findings, isLine, Numbers } from "../report/Summary";
import { FullOutcome, requestOf, Status, useJob } from "../shell/Jobs";
import { edit } from "../study/editing";
import { contents, useForm } from "../study/inspection";
import { quoted } from "../study/toml";
import { Fold, Section } from "../ui/controls";
import { countOf } from "../ui/format";
import { groupBy } from "../ui/lists";
import { effortFlags } from "./Effort";

export type Table = "ancestries" | "qualities";

/** Each further point makes the search about five times as long. */
const pointsUnasked = 2;

export const readyTrait = (name: string): Quality | undefined =>
  contents.value.qualities.find((quality) => quality.name === name && quality.isReadyMade);

/** Those that the study's table `fixes` overrules. */
export const fixedKeys = (table: string, name: string): string[] =>
  contents.value.fixed.flatMap(([of, row, key]) => (of === table && row === name && key !== undefined ? [key] : []));

const searchOf = (ancestry: string, points: number) =>
  requestOf("balance", { ancestry, set: `balance.max_changes=${points}`, ...effortFlags("workshop") });
const hasFixes = (answer: Answer) => records(answer, "balance_fixes.csv").length > 0;

/** Each edit is one key of one way to make it fair. */
function apply(edits: Rows["edits"][]) {
  void edit(
    (document) => {
      for (const { table, name, key, value } of edits) {
        // The study's `fixes` win over its own numbers, and a ready trait is changed by way of a copy.
        const isOverruled = fixedKeys(table, name).includes(key);
        if (table === "qualities" && readyTrait(name) && !document.has([table, name]))
          document.set([table, name], [["like", quoted(name)]]);
        document.set([...(isOverruled ? ["fixes"] : []), table, name, key], value);
      }
    },
    { news: `Applied: ${edits[0]?.label ?? ""}.` },
  );
}

function Fixes({ answer, isCurrent }: { answer: Answer; isCurrent: boolean }) {
  return (
    <ul class="offers">
      {[...groupBy(records(answer, "edits"), (row) => row.way)].map(([way, edits]) => (
        <li key={way}>
          <span>
            {edits[0]?.label} <span class="aside">{edits[0]?.outcome}</span>
          </span>
          <button disabled={!isCurrent} aria-label={`Apply ${edits[0]?.label ?? ""}`} onClick={() => apply(edits)}>
            Apply
          </button>
        </li>
      ))}
    </ul>
  );
}

/** Small changes are sought first, and larger ones only if there are none, or on request. */
function Search({ name, verdict }: { name: string; verdict: Finished }) {
  const most = Number(wordsInForce(useForm(["balance"])?.keys, "max_changes")[0] ?? 0);
  const asker = useJob("workshop.fixes", undefined);
  const { job } = asker;
  const [{ found, points }, setSoFar] = useState<{ found?: Finished; points: number }>({ points: 0 });
  const goOn = async () => {
    const finished = await job.start({ request: searchOf(name, points + 1), files: verdict.question.files });
    if (finished) setSoFar({ found: finished, points: points + 1 });
    return finished;
  };

  const isDue = points < Math.min(most, pointsUnasked) && !(found && hasFixes(found.answer));
  const latest = useRef(goOn);
  latest.current = goOn;
  useEffect(() => {
    if (isDue) void latest.current();
  }, [isDue, points]);
  useEffect(() => () => job.clear(), [job]);

  return (
    <div aria-busy={job.running.value !== undefined}>
      <p class="hint">A point of change is 1 more or less in one of its numbers.</p>
      <Fixes answer={(found ?? verdict).answer} isCurrent />
      {found && !hasFixes(found.answer) && (
        <p>No change of up to {countOf(points, "point")} to its numbers makes it fair at its tier.</p>
      )}
      {job.running.value && <p class="aside">Trying changes of {countOf(points + 1, "point")}…</p>}
      <Status asker={{ ...asker, ask: goOn }} />
      {!job.running.value && !job.wasCancelled.value && found && points < most && (
        <p>
          <button onClick={() => void goOn()}>Try changes of {points + 1} points too</button>
        </p>
      )}
    </div>
  );
}

export function Verdict({ table, name }: { table: Table; name: string }) {
  const asker = useJob(
    `workshop.${table}`,
    table === "ancestries" ? searchOf(name, 0) : requestOf("balance", { quality: name, ...effortFlags("workshop") }),
    300,
  );
  return (
    <FullOutcome asker={asker}>
      {(finished, isCurrent) => {
        const { answer } = finished;
        const isUnfair = records(answer, "balance.csv").some((row) => row.decides && row.verdict !== "fair");
        return (
          <>
            <div aria-live="polite">
              <Findings answer={answer} only={(block) => isLine(block) && block.tone !== "plain"} />
            </div>
            <Worths answer={answer} />
            {(isUnfair || records(answer, "edits").length > 0) && (
              <Section title={table === "ancestries" ? "Ways to make it fair" : "A price to suit it"}>
                {isUnfair && isCurrent ? (
                  <Search key={finished.number} name={name} verdict={finished} />
                ) : (
                  <Fixes answer={answer} isCurrent={isCurrent} />
                )}
              </Section>
            )}
            <Fold title="The verdict in full">
              <Findings answer={answer} />
              <BalanceDetails answer={answer} />
              <Numbers answer={answer} />
            </Fold>
          </>
        );
      }}
    </FullOutcome>
  );
}
