import { shareAxis } from "../charts/axis";
import { Plot } from "../charts/Plot";
import { RowChart } from "../charts/RowChart";
import { colours, styleOf } from "../charts/series";
import { Section } from "../ui/controls";
import { countOf, gold, number, percent } from "../ui/format";
import { type Answer, records } from "./answer";
import { BySystem } from "./BySystem";

const times = [
  { name: "baseline", value: "baseline", verdict: "was", ...styleOf(0, 2) },
  { name: "now", value: "current", verdict: "is", ...styleOf(1, 2) },
] as const;
const statuses = { pass: { name: "pass", ...styleOf(0, 2) }, fail: { name: "fail", ...styleOf(1, 2) } };
const mostShifts = 30;

export function Check({ answer }: { answer: Answer }) {
  // Verdicts and failures come first, and then the largest shifts. A chart has no place for what only one side has.
  const findings = records(answer, "check.csv").flatMap(({ system, baseline, current, allowed, ...row }) =>
    system === null || baseline === null || current === null
      ? []
      : [{ ...row, system, baseline, current, allowed: allowed ?? 0 }],
  );
  const counts = records(answer, "counts")[0];
  const worths = findings.filter((row) => row.kind === "worth" && row.metric === "worth");
  const prices = findings.filter((row) => row.kind === "fair_price" && row.metric === "price" && row.baseline > 0);
  const steps = findings
    .filter((row) => row.kind === "frontier")
    .map((row) => ({ ...row, price: Math.max(1, Number(row.matchup.replace(/[^-\d]/g, ""))) }))
    .sort((x, y) => x.price - y.price);
  const shifts = findings.filter((row) => row.kind === "share").slice(0, mostShifts);
  return (
    <>
      {worths.length > 0 && (
        <Section title="The tier that each ancestry fights like" about="Those that moved most come first.">
          <BySystem
            rows={worths}
            draw={(system, own) => (
              <RowChart
                title={system}
                axis={{ title: "tier" }}
                legend={[...times]}
                rows={own.map((row) => ({
                  label: row.matchup,
                  tip: times
                    .map((time) => `${time.name}: ${number(row[time.value], 2)}, ${row[time.verdict] ?? ""}`)
                    .join("\n"),
                  marks: times.map((time) => ({ ...time, at: row[time.value] })),
                }))}
              />
            )}
          />
        </Section>
      )}
      {prices.length > 0 && (
        <Section title="Each unit's price" about="The grey band is the move that is allowed.">
          <BySystem
            rows={prices}
            draw={(system, own) => (
              <RowChart
                title={system}
                axis={{ title: "change from the baseline", isShare: true }}
                legend={Object.values(statuses)}
                rows={own.map(({ matchup, status, baseline, current, allowed }) => ({
                  label: matchup,
                  tip: `${status}: ${gold(baseline)} to ${gold(current)}`,
                  marks: [
                    { colour: colours.neutral, span: [-allowed / baseline, allowed / baseline] },
                    { ...statuses[status], at: current / baseline - 1 },
                  ],
                }))}
              />
            )}
          />
        </Section>
      )}
      {steps.length > 0 && (
        <Section title="The cost frontier" about="The best score that each price buys.">
          <BySystem
            rows={steps}
            draw={(system, own) => (
              <Plot
                title={system}
                x={{ title: "total cost in gp", isLog: true }}
                y={shareAxis("score")}
                series={times.map((time) => ({
                  ...time,
                  kind: "steps",
                  points: own.map((row) => ({
                    x: row.price,
                    y: row[time.value],
                    tip: `${time.name}: ${row[time.verdict] ?? ""}\n${percent(row[time.value])} at ${row.matchup}`,
                  })),
                }))}
              />
            )}
          />
        </Section>
      )}
      {shifts.length > 0 && counts && (
        <Section
          title="The largest shifts"
          about={`${number(counts.failures)} of ${countOf(counts.findings, "number")} fail. These are the ${shifts.length} largest shifts, with failures first. The grey band is the move that is allowed.`}
        >
          <RowChart
            axis={{ title: "change from the baseline", isShare: true }}
            legend={Object.values(statuses)}
            rows={shifts.map((row) => ({
              label: `${row.system} ${row.matchup}: ${row.metric}`,
              tip: `${row.status}: ${percent(row.baseline)} to ${percent(row.current)}`,
              marks: [
                { colour: colours.neutral, span: [-row.allowed, row.allowed] },
                { ...statuses[row.status], at: row.current - row.baseline },
              ],
            }))}
          />
        </Section>
      )}
    </>
  );
}
