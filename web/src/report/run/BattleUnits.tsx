import { shareAxis } from "../../charts/axis";
import { RowChart, stacked } from "../../charts/RowChart";
import { colours } from "../../charts/series";
import { number, percent } from "../../ui/format";
import { type Answer, sides } from "../answer";
import { type Matchup, rowsAbout, sideName, whatIsLost } from "./matchups";

const fates = [
  { name: "standing", colour: colours.good, shape: 1 },
  { name: "withdrew", colour: "var(--series-5)", shape: 1 },
  { name: "shattered", colour: "var(--series-4)", shape: 1 },
  { name: "destroyed", colour: "var(--series-3)", shape: 1 },
] as const;

export function BattleUnits({ answer, matchup }: { answer: Answer; matchup: Matchup }) {
  const units = rowsAbout(answer, "battle_units", matchup).map((row) => ({
    ...row,
    label: `${row.side}${row.number} ${row.unit}`,
  }));
  if (units.length === 0)
    return (
      <p class="warning">To keep the page small, this battle's units are left out. They are in battle_units.csv.</p>
    );
  return (
    <div class="side-by-side">
      <RowChart
        title={`Each unit's fate, in ${matchup.system}`}
        axis={shareAxis()}
        legend={[...fates]}
        rows={units.map((unit) => ({
          label: unit.label,
          tip: [unit.label, ...fates.map(({ name }) => `${name} ${percent(unit[name])}`)].join("\n"),
          marks: stacked(fates.map(({ name, colour }) => ({ colour, size: unit[name] }))),
        }))}
      />
      <RowChart
        title={`Damage that it deals, in ${whatIsLost(matchup.system)}`}
        axis={{ includesZero: true }}
        legend={sides.map((side) => ({ name: sideName(answer, matchup, side), colour: colours[side], shape: 1 }))}
        rows={units.map((unit) => ({
          label: unit.label,
          tip: `${unit.label}, doctrine ${unit.doctrine}\ndeals ${number(unit.mean_dealt)}\nloses ${number(unit.mean_lost)} of ${unit.full}, or ${number(unit.mean_troops_lost)} troops`,
          marks: [{ colour: colours[unit.side], span: [0, unit.mean_dealt] }],
        }))}
      />
    </div>
  );
}
