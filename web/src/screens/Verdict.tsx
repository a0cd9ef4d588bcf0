// Whether an ancestry or a trait is fair, and the changes that would make it so.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Finished, jobNamed } from "../engine/job";
import type { FormKey, Quality } from "../engine/protocol";
import { keyIn, wordsInForce } from "../forms/keys";
import { type Answer, records } from "../report/answer";
import { BalanceDetails, Worths } from "../report/Balance";
import type { Rows } from "../report/rows.generated";
import { Findings, isLine, Numbers } from "../report/Summary";
import { MethodAndDownloads, Notes, Outcome, requestOf, Status, useJob } from "../shell/Jobs";
import { edit, putInForce } from "../study/editing";
import { contents, typedName, useForm, written } from "../study/inspection";
import { quoted } from "../study/toml";
import { Fold, Section } from "../ui/controls";
import { countOf } from "../ui/format";
import { groupBy } from "../ui/lists";
import { effortFlags } from "./Effort";

export type Table = "ancestries" | "qualities";

/** Each further point makes the search about five times as long. */
const pointsUnasked = 2;
const searchJob = "workshop.fixes";

export const readyTrait = (name: string): Quality | undefined =>
  contents.value.qualities.find((quality) => quality.name === name && quality.isReadyMade);

/** Those that the study's table `fixes` overrules. */
export const fixedKeys = (table: string, name: string): string[] =>
  contents.value.fixed.flatMap(([of, row, key]) => (of === table && row === name && key !== undefined ? [key] : []));

/** The engine speaks of an ancestry or a trait by its key. */
export function withTypedNames(answer: Answer): Answer {
  const tableOf = (word: string) =>
    ["ancestries", "qualities"].find((table) => written.value.has([table, word])) ?? (readyTrait(word) && "qualities");
  const asTyped = (text: string) =>
    text.replace(/[\p{L}\p{N}_]+/gu, (word) => {
      const table = tableOf(word);
      return table === undefined ? word : typedName(table, word);
    });
  return {
    ...answer,
    summary: answer.summary.map((block) =>
      isLine(block) && block.tone === "heading" ? { ...block, text: asTyped(block.text) } : block,
    ),
  };
}

/** One question of the engine. A price takes longer than a verdict, so it is left until the rest has been shown. */
interface Step {
  points: number;
  isPriced: boolean;
}
const firstStep: Step = { points: 0, isPriced: false };

/** The last search leaves `max_changes` alone: the engine goes on to larger fixes only if nothing sets it. */
function requestFor(table: Table, name: string, { points, isPriced }: Step, isLast = false) {
  const keys = [
    ...(table === "ancestries" && !isLast ? [`balance.max_changes=${points}`] : []),
    ...(isPriced ? [] : ["balance.price_battles=0"]),
  ];
  const subject = table === "ancestries" ? { ancestry: name } : { quality: name };
  return requestOf("balance", { ...subject, set: keys, ...effortFlags("workshop") });
}

const hasFixes = (answer: Answer) => records(answer, "balance_fixes.csv").length > 0;
const isUnfair = (answer: Answer) =>
  records(answer, "balance.csv").some((row) => row.decides && row.verdict !== "fair");

/** Each edit is one key of one way to make it fair. */
function apply(edits: Rows["edits"][]) {
  void edit(
    (document) => {
      // A ready trait is changed by way of a copy.
      for (const { table, name } of edits)
        if (table === "qualities" && readyTrait(name) && !document.has([table, name]))
          document.set([table, name], [["like", quoted(name)]]);
      return putInForce(document, edits);
    },
    { news: `Applied: ${edits[0]?.label ?? ""}.` },
  );
}

function Fixes({ answer, canApply }: { answer: Answer; canApply: boolean }) {
  return (
    <ul class="offers">
      {[...groupBy(records(answer, "edits"), (row) => row.way)].map(([way, edits]) => (
        <li key={way}>
          <span>
            {edits[0]?.label} <span class="aside">{edits[0]?.outcome}</span>
          </span>
          <button disabled={!canApply} aria-label={`Apply ${edits[0]?.label ?? ""}`} onClick={() => apply(edits)}>
            Apply
          </button>
        </li>
      ))}
    </ul>
  );
}

interface SearchProps {
  table: Table;
  name: string;
  verdict: Finished;
  /** Those of the table `balance`. */
  keys: FormKey[];
  hasPrice: boolean;
}

/** Small changes are sought first, and larger ones only if there are none, or on request. Then comes the price. */
function Search({ table, name, verdict, keys, hasPrice }: SearchProps) {
  const needsFix = isUnfair(verdict.answer);
  const most = needsFix ? Number(wordsInForce(keys, "max_changes")[0] ?? 0) : 0;
  const asker = useJob(searchJob, undefined);
  const { job } = asker;
  const [{ answer, points, isPriced }, setSoFar] = useState({ ...firstStep, answer: verdict.answer });
  const [step, setStep] = useState(firstStep);
  const take = async (next: Step): Promise<unknown> => {
    setStep(next);
    const request = requestFor(table, name, next, next.points > 0 && next.points === most);
    const finished = await job.start({ request, files: verdict.question.files }, () => take(next));
    if (finished) setSoFar({ ...next, answer: finished.answer });
    return finished;
  };

  const isSeeking = points < Math.min(most, pointsUnasked) && !hasFixes(answer);
  const lacksPrice = hasPrice && !isPriced;
  const latest = useRef(take);
  latest.current = take;
  useLayoutEffect(() => {
    if (isSeeking) void latest.current({ points: points + 1, isPriced: false });
    else if (lacksPrice) void latest.current({ points, isPriced: true });
  }, [isSeeking, lacksPrice, points]);
  useLayoutEffect(() => () => job.clear(), [job]);

  const isRunning = job.running.value !== undefined;
  const hasNoFix = points > 0 && !hasFixes(answer);
  const mayGoFurther = (count: number) => count === most && keyIn(keys, "max_changes")?.given === undefined;
  const changes = (count: number) =>
    `changes of ${countOf(count, "point")}${hasNoFix && mayGoFurther(count) ? " or more" : ""}`;
  return (
    <div aria-busy={isRunning}>
      {needsFix && <p class="hint">A point of change is 1 more or less in one of its numbers.</p>}
      <Fixes answer={answer} canApply={!lacksPrice} />
      {hasNoFix && (
        <p>
          No change {mayGoFurther(points) ? "that was tried" : `of up to ${countOf(points, "point")} to its numbers`}{" "}
          makes it fair at its tier.
        </p>
      )}
      {!needsFix && !lacksPrice && records(answer, "edits").length === 0 && <p>There is nothing to change.</p>}
      {isRunning && (
        <p class="aside">{step.points > points ? `Trying ${changes(step.points)}…` : "Working out its price…"}</p>
      )}
      <Status asker={asker} />
      {!isRunning && !job.wasCancelled.value && points > 0 && points < most && (
        <p>
          <button onClick={() => void take({ points: points + 1, isPriced: true })}>
            Try {changes(points + 1)} too
          </button>
        </p>
      )}
    </div>
  );
}

export function Verdict({ table, name }: { table: Table; name: string }) {
  const asker = useJob(`workshop.${table}`, requestFor(table, name, firstStep), 300);
  const keys = useForm(["balance"])?.keys;
  const further = jobNamed(searchJob).finished.value;
  return (
    <Outcome asker={asker}>
      {(finished, isCurrent) => {
        const { answer } = finished;
        const fullest = (isCurrent && further) || finished;
        const isInD20 = records(answer, "balance.csv").length + records(answer, "balance_qualities.csv").length > 0;
        const hasPrice = isInD20 && wordsInForce(keys, "price_battles")[0] !== "0";
        const hasEdits = records(answer, "edits").length > 0;
        const isOfFixes = table === "ancestries" && (isUnfair(answer) || hasEdits);
        return (
          <>
            <Notes finished={finished} />
            <div aria-live="polite">
              <Findings answer={withTypedNames(answer)} only={(block) => isLine(block) && block.tone !== "plain"} />
            </div>
            <Worths answer={answer} />
            {(isOfFixes || hasEdits || hasPrice) && (
              <Section title={isOfFixes ? "Ways to make it fair" : "A price to suit it"}>
                {isCurrent && keys ? (
                  <Search key={finished.number} {...{ table, name, keys, hasPrice }} verdict={finished} />
                ) : (
                  <Fixes answer={answer} canApply={false} />
                )}
              </Section>
            )}
            <Fold title="The verdict in full">
              <Findings answer={withTypedNames(fullest.answer)} />
              <BalanceDetails answer={fullest.answer} />
              <Numbers answer={fullest.answer} />
            </Fold>
            <MethodAndDownloads finished={fullest} />
          </>
        );
      }}
    </Outcome>
  );
}
