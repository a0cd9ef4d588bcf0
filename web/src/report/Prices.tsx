import { type Axis, shareAxis } from "../charts/axis";
import { Plot } from "../charts/Plot";
import { RowChart } from "../charts/RowChart";
import { colours, styleOf } from "../charts/series";
import { Lines, Section } from "../ui/controls";
import { gold, number, percent } from "../ui/format";
import { extent } from "../ui/lists";
import { type Answer, records } from "./answer";
import { BySystem } from "./BySystem";
import type { Rows } from "./rows.generated";

type Listed = Rows["prices.csv"];

const times = [
  { name: "at today's cost", column: "score_at_cost", ...styleOf(1, 2) },
  { name: "at the price", column: "score", ...styleOf(0, 2) },
] as const;

function priceText({ price, price_low: low, price_high: high }: Listed): string {
  if (price === null) return "no price";
  if (low === null && high === null) return `price ${gold(price)}`;
  if (low === null || high === null) return `price ${gold(price)} or ${low === null ? "less" : "more"}`;
  return `price ${gold(price)}${low < high ? ` (${number(low, 0)} to ${number(high, 0)})` : ""}`;
}

const costAndPrice = (row: Listed) => `cost ${gold(row.cost)}, ${priceText(row)}`;

/** A log axis has no place for 0. */
const isPlotted = (row: Listed): row is Listed & { price: number } => row.cost > 0 && (row.price ?? 0) > 0;

function CostAgainstPrice({ system, list }: { system: string; list: Listed[] }) {
  const plotted = list.filter(isPlotted);
  // The axes are alike, so that the diagonal is where cost and price are equal.
  const [least, most] = extent(plotted.flatMap(({ cost, price }) => [cost, price]));
  const axis = (title: string): Axis => ({ title, isLog: true, domain: [least / 1.3, most * 1.3] });
  const points = plotted.map((row) => ({
    x: row.cost,
    y: row.price,
    label: row.unit,
    tip: `${row.unit}\n${costAndPrice(row)}`,
  }));
  return (
    <div>
      {points.length > 0 && (
        <Plot
          title={system}
          height={340}
          guide="diagonal"
          x={axis("today's cost in gp")}
          y={axis("price in gp")}
          series={[{ name: "units", kind: "dots", colour: colours.a, points }]}
        />
      )}
      <Lines
        tone="aside"
        texts={list
          .filter((row) => !isPlotted(row))
          .map((row) => `Not drawn in ${system}: ${row.unit}, with ${costAndPrice(row)}.`)}
      />
    </div>
  );
}

function scoresOf(row: Rows["prices_units.csv"]) {
  const scores = times.map((time) => ({
    ...time,
    at: row[time.column],
    low: row[`${time.column}_low`],
    high: row[`${time.column}_high`],
  }));
  return {
    label: scores.every(({ at }) => at === null) ? `${row.unit} (no score)` : row.unit,
    tip: [row.unit, ...scores.map(({ name, at }) => `${name}: ${at === null ? "no score" : percent(at)}`)].join("\n"),
    marks: scores.flatMap(({ colour, shape, at, low, high }) =>
      at === null ? [] : [{ colour, shape, at, span: [low ?? at, high ?? at] as [number, number] }],
    ),
  };
}

export function Prices({ answer }: { answer: Answer }) {
  return (
    <>
      <Section
        title="Cost against price"
        about="A unit above the line is worth more than it costs today, and one below it is worth less."
      >
        <BySystem
          rows={records(answer, "prices.csv")}
          draw={(system, list) => <CostAgainstPrice system={system} list={list} />}
        />
      </Section>
      <Section
        title="How each unit's armies do"
        about="The average score of the armies that have it, against others of equal gold, with its 95% interval. 50% is fair."
      >
        <BySystem
          rows={records(answer, "prices_units.csv")}
          draw={(system, units) => (
            <RowChart
              title={system}
              guide={0.5}
              axis={shareAxis("score")}
              legend={[...times]}
              rows={units.map(scoresOf)}
            />
          )}
        />
      </Section>
    </>
  );
}
