import { shareAxis } from "../charts/axis";
import { Plot } from "../charts/Plot";
import { RowChart } from "../charts/RowChart";
import { colours, namedStyles } from "../charts/series";
import { Section, Select, useChoice } from "../ui/controls";
import { percent } from "../ui/format";
import { distinct } from "../ui/lists";
import { type Answer, records } from "./answer";
import type { Rows } from "./rows.generated";

function Curves({ curves }: { curves: Rows["curves"][] }) {
  const setting = useChoice(distinct(curves.map((row) => row.others ?? "")));
  const rows = curves.filter((row) => (row.others ?? "") === setting.value);
  const names = rows.every((row) => typeof row.value === "number")
    ? undefined
    : distinct(rows.map((row) => String(row.value)));
  const styles = namedStyles(distinct(rows.map((row) => row.matchup)));
  const all = rows[0]?.matchups ?? 0;
  return (
    <Section
      title="Sweep curves"
      about="Only the listed values were fought. The lines between them just guide the eye."
    >
      {setting.options.length > 1 && <Select label="Other keys" {...setting} />}
      <Plot
        guide="half"
        height={320}
        x={{ title: rows[0]?.key, names, isWhole: rows.every((row) => Number.isInteger(row.value)) }}
        y={shareAxis("the first side's score")}
        series={styles.map((style) => ({
          ...style,
          kind: "line",
          points: rows
            .filter((row) => row.matchup === style.name)
            .map((row) => ({
              x: names?.indexOf(String(row.value)) ?? Number(row.value),
              y: row.score,
              span: [row.low, row.high] as [number, number],
              tip: `${row.matchup}\n${row.key} = ${row.value}: ${percent(row.score)}`,
            }))
            .sort((p, q) => p.x - q.x),
        }))}
      />
      {styles.length < all && (
        <p class="warning">
          These are the {styles.length} of {all} match-ups that move most. sweep.csv has them all.
        </p>
      )}
    </Section>
  );
}

export function Sweep({ answer }: { answer: Answer }) {
  if (answer.tables.curves) return <Curves curves={records(answer, "curves")} />;
  return (
    <Section title="Which rulings matter" about="The most that any match-up's score moves when one switch is flipped.">
      <RowChart
        axis={{ title: "largest shift in score", isShare: true, includesZero: true }}
        rows={records(answer, "sweep_effects.csv").map((row) => ({
          label: row.settings,
          tip:
            row.matchup === null
              ? "changes nothing"
              : `${percent(row.largest_shift)} in ${row.system ?? ""} ${row.matchup}`,
          marks: [{ colour: colours.a, span: [0, row.largest_shift] }],
        }))}
      />
    </Section>
  );
}
