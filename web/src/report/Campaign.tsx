import { type Axis, shareAxis } from "../charts/axis";
import { Plot, type Point } from "../charts/Plot";
import { namedStyles } from "../charts/series";
import { Section, Select, useChoice } from "../ui/controls";
import { number, percent } from "../ui/format";
import { distinct, groupBy } from "../ui/lists";
import { type Answer, records } from "./answer";
import type { Rows } from "./rows.generated";

const cycleAxis: Axis = { title: "cycle", isWhole: true };
/** More bands than this hide each other. */
const mostWithBands = 4;

function Veterancy({ ranks, step }: { ranks: Rows["ranks"][]; step: number }) {
  const plan = useChoice(distinct(ranks.map((row) => row.plan)));
  const rows = ranks.filter((row) => row.plan === plan.value);
  const heights = new Map<number, number>();
  const barOf = ({ cycle, units, veterancy }: Rows["ranks"]): Point => {
    const from = heights.get(cycle) ?? 0;
    heights.set(cycle, from + units);
    return {
      x: cycle,
      y: from + units,
      span: [from, from + units],
      tip: `cycle ${cycle}: ${number(units, 2)} ${veterancy}`,
    };
  };
  return (
    <Section title="Veterancy" about="The mean number of units of each veterancy.">
      {plan.options.length > 1 && <Select label="Plan" {...plan} />}
      <Plot
        height={220}
        x={cycleAxis}
        y={{ title: "units", includesZero: true }}
        series={namedStyles(distinct(rows.map((row) => row.veterancy))).map((style) => ({
          ...style,
          shape: 1,
          kind: "bars",
          barWidth: 0.85 * step,
          points: rows.filter((row) => row.veterancy === style.name).map(barOf),
        }))}
      />
    </Section>
  );
}

export function Campaign({ answer }: { answer: Answer }) {
  const cycles = records(answer, "cycles");
  const byPlan = groupBy(cycles, (row) => row.plan);
  const plans = namedStyles([...byPlan.keys()]);
  const [first, second] = cycles;
  const step = first && second?.plan === first.plan ? second.cycle - first.cycle : 1;
  const hasBattles = typeof first?.trials === "number";
  const hasBands = hasBattles && plans.length <= mostWithBands;

  const chart = (title: string, y: Axis, pointOf: (row: Rows["cycles"]) => Omit<Point, "x">) => (
    <Plot
      title={title}
      height={200}
      x={cycleAxis}
      y={y}
      series={plans.map((plan) => ({
        ...plan,
        kind: "line",
        points: (byPlan.get(plan.name) ?? []).map((row) => ({
          ...pointOf(row),
          x: row.cycle,
          tip: `${row.plan}, cycle ${row.cycle}\n${pointOf(row).tip}`,
        })),
      }))}
    />
  );
  const spread = (measure: "treasury" | "debt" | "victories" | "units", title: string) =>
    chart(title, { includesZero: true }, (row) => {
      const [y, low, high] = [row[`${measure}_mean`], row[`${measure}_p05`], row[`${measure}_p95`]];
      return {
        y,
        span: hasBands ? [low, high] : undefined,
        tip: hasBattles ? `mean ${number(y)}; 5% to 95%: ${number(low)} to ${number(high)}` : number(y),
      };
    });
  const chance = (measure: "broke" | "survives", title: string) =>
    chart(title, shareAxis(), (row) => ({ y: row[measure], tip: percent(row[measure]) }));
  const about = `${hasBattles ? "Means at" : "At"} the end of ${step > 1 ? `one cycle in ${step}` : "each cycle"}.${hasBands ? " Bands hold 90% of campaigns." : ""}`;
  const ranks = records(answer, "ranks");
  return (
    <>
      <Section title="Gold" about={about}>
        <div class="side-by-side">
          {spread("treasury", "Treasury, in gp")}
          {spread("debt", "Debt, in gp")}
        </div>
      </Section>
      {hasBattles && (
        <Section title="Fortunes" about={about}>
          <div class="side-by-side">
            {spread("victories", "Victories so far")}
            {spread("units", "Units in the force")}
            {chance("broke", "Has failed to pay its upkeep")}
            {chance("survives", "Has any unit")}
          </div>
        </Section>
      )}
      {ranks.length > 0 && <Veterancy ranks={ranks} step={step} />}
    </>
  );
}
