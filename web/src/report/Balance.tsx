import { type Axis, shareAxis } from "../charts/axis";
import { Plot } from "../charts/Plot";
import { RowChart } from "../charts/RowChart";
import { ink, namedStyles } from "../charts/series";
import { Section } from "../ui/controls";
import { countOf, percent } from "../ui/format";
import { distinct, groupBy } from "../ui/lists";
import { type Answer, records } from "./answer";
import type { Rows } from "./rows.generated";

type Worth = Pick<Rows["balance.csv"], "worth" | "worth_low" | "worth_high">;

/** One mark in the row `name`. */
interface Dot {
  name: string;
  kind: string;
  at: number;
  text: string;
  tier?: number;
}

/** A worth that is off the scale is drawn at its bound. */
function dotOf(name: string, kind: string, { worth, worth_low, worth_high }: Worth, more = ""): Dot[] {
  const at = worth ?? worth_low ?? worth_high;
  const bound = worth_low === null ? "under " : "over ";
  return at === null ? [] : [{ name, kind, at, text: `${worth === null ? bound : ""}${at.toFixed(2)}${more}` }];
}

const standingDot = (row: Rows["balance.csv" | "balance_3d6.csv"], kind: string) =>
  dotOf(row.ancestry, kind, row, `, ${row.verdict} for tier ${row.tier}`).map((dot) => ({ ...dot, tier: row.tier }));

/** A row of marks for each name, with a colour and a shape for each kind. */
function Dots({ dots, axis, guide }: { dots: Dot[]; axis: Axis; guide?: number }) {
  if (dots.length === 0) return null;
  const kinds = namedStyles(distinct(dots.map((dot) => dot.kind)));
  const claimed = { name: "the tier that it claims", colour: ink, shape: "tick" as const };
  const rows = [...groupBy(dots, (dot) => dot.name)].map(([label, own]) => ({
    label,
    tip: [label, ...own.map((dot) => `${dot.kind}: ${dot.text}`)].join("\n"),
    marks: [
      ...(own[0]?.tier === undefined ? [] : [{ ...claimed, at: own[0].tier }]),
      ...own.map((dot) => ({ colour: ink, ...kinds.find(({ name }) => name === dot.kind), at: dot.at })),
    ],
  }));
  return (
    <RowChart
      axis={axis}
      guide={guide}
      rows={rows}
      legend={dots[0]?.tier === undefined ? kinds : [...kinds, claimed]}
    />
  );
}

export function Worths({ answer }: { answer: Answer }) {
  const standings = records(answer, "balance.csv");
  const worthOf = new Map(
    standings
      .filter((row) => row.decides)
      .map((row) => [row.ancestry, row.worth ?? row.worth_low ?? row.worth_high ?? 0]),
  );
  const dots = standings
    .flatMap((row) => standingDot(row, row.scenario))
    .sort((x, y) => (worthOf.get(y.name) ?? 0) - (worthOf.get(x.name) ?? 0));
  const qualities = records(answer, "balance_qualities.csv").flatMap((row) => dotOf(row.quality, row.scenario, row));
  return (
    <>
      <Dots dots={dots} axis={{ title: "the tier that it fights like, in d20" }} />
      <Dots dots={qualities} axis={{ title: "tiers that it adds to a human in d20", includesZero: true }} />
    </>
  );
}

function Origins({ answer }: { answer: Answer }) {
  const rungs = groupBy(records(answer, "balance_ladder.csv"), (row) => row.scenario);
  const kits = records(answer, "balance_kits.csv");
  return (
    <Section
      title="How its tier is measured"
      about="In d20. Its peers are given steps of veterancy or gear. It fights like tier 1 if one step brings its score to 50%."
    >
      <div class="side-by-side">
        <Plot
          guide="half"
          height={220}
          x={{ title: "steps given to its peers", isWhole: true }}
          y={shareAxis("score")}
          series={namedStyles([...rungs.keys()]).map((style) => ({
            ...style,
            kind: "line",
            points: (rungs.get(style.name) ?? []).map(({ scenario, points, score }) => ({
              x: points,
              y: score,
              tip: `${scenario}, ${countOf(points, "step")}: ${percent(score)}`,
            })),
          }))}
        />
        <Dots
          guide={0.5}
          axis={shareAxis("score at its own tier")}
          dots={kits.map((row) => ({
            name: row.kit,
            kind: row.scenario,
            at: row.score_at_tier,
            text: percent(row.score_at_tier),
          }))}
        />
      </div>
    </Section>
  );
}

/** What lies behind the worths. */
export function BalanceDetails({ answer }: { answer: Answer }) {
  const inD20 = records(answer, "balance.csv").filter((row) => row.decides);
  const in3d6 = records(answer, "balance_3d6.csv");
  const yardsticks = records(answer, "balance_yardsticks.csv").flatMap((row) =>
    dotOf(row.ancestry, row.yardstick, row),
  );
  const matchups = records(answer, "balance_matchups.csv").map((row) => ({
    name: row.ancestry,
    kind: row.lopsided ? "lopsided" : "close",
    at: row.score,
    text: `${percent(row.score)} as ${row.as} against ${row.peers_as}`,
  }));
  const rivals = records(answer, "balance_rivals.csv").flatMap((row) =>
    (
      [
        ["as they stand", row.score],
        ["with the fixes", row.fixed_score],
      ] as const
    ).flatMap(([kind, at]) => (at === null ? [] : [{ name: `${row.a} vs ${row.b}`, kind, at, text: percent(at) }])),
  );
  return (
    <>
      {inD20.length === 1 && <Origins answer={answer} />}
      {yardsticks.length > 0 && (
        <Section
          title="Veterancy or gear?"
          about="In d20 a step of gear is weaker than one of veterancy, so match-ups at equal rating can be far from even."
        >
          <div class="side-by-side">
            <Dots dots={yardsticks} axis={{ title: "the tier that it fights like, if tiers are of that kind alone" }} />
            <Dots dots={matchups} guide={0.5} axis={shareAxis("score at equal rating")} />
          </div>
        </Section>
      )}
      {rivals.length > 0 && (
        <Section title="Each against each" about="The first one's d20 score at equal rating.">
          <Dots dots={rivals} guide={0.5} axis={shareAxis("score")} />
        </Section>
      )}
      {in3d6.length > 0 && (
        <Section
          title={inD20.length > 0 ? "In both systems" : "In 3d6"}
          about={
            inD20.length > 0 && "Marks that are far apart mean a creature that is one thing in d20 and another in 3d6."
          }
        >
          <Dots
            axis={{ title: "the tier that it fights like" }}
            dots={[
              ...inD20.flatMap((row) => standingDot(row, "d20")),
              ...in3d6.flatMap((row) => standingDot(row, "3d6")),
            ]}
          />
        </Section>
      )}
    </>
  );
}

export function Balance({ answer }: { answer: Answer }) {
  const hasWorths = records(answer, "balance.csv").length + records(answer, "balance_qualities.csv").length > 0;
  return (
    <>
      {hasWorths && (
        <Section title="How strong each is" about="Each mark is one scenario. A tier is one step of veterancy or gear.">
          <Worths answer={answer} />
        </Section>
      )}
      <BalanceDetails answer={answer} />
    </>
  );
}
