import { shareAxis } from "../charts/axis";
import { RowChart } from "../charts/RowChart";
import { colours } from "../charts/series";
import { Section, Select, useChoice } from "../ui/controls";
import { gold, number, percent } from "../ui/format";
import { type Answer, records } from "./answer";
import type { Rows } from "./rows.generated";

export const offTarget = "off target";
const labelOf = ({ units, on_target }: Rows["encounters.csv"]) => (on_target ? units : `${units} (${offTarget})`);

export function Encounter({ answer }: { answer: Answer }) {
  const armies = records(answer, "encounters.csv");
  const target = records(answer, "target")[0]?.score ?? undefined;
  const rank = useChoice(armies.map((army) => ({ value: String(army.rank), label: labelOf(army) })));
  return (
    <>
      <Section
        title="The armies"
        about={`Each with its 95% interval.${target === undefined ? "" : " The dashed line is the score that was asked for."}`}
      >
        <RowChart
          axis={shareAxis("the party's score")}
          guide={target}
          rows={armies.map((army) => ({
            label: labelOf(army),
            tip: `${gold(army.cost)}; the party scores ${percent(army.score)}`,
            marks: [{ colour: colours.a, at: army.score, span: [army.score_low, army.score_high] }],
          }))}
        />
      </Section>
      <Section title="What the party loses" about="The mean over all battles, won or lost.">
        <Select label="Against" {...rank} />
        <RowChart
          axis={shareAxis("mean share lost")}
          rows={records(answer, "encounter_losses.csv")
            .filter((loss) => String(loss.rank) === rank.value)
            .map((loss) => ({
              label: loss.unit,
              tip: `loses ${percent(loss.share_lost)}, or ${number(loss.troops_lost)} troops\nwithdraws ${percent(loss.withdrew)}, shatters ${percent(loss.shattered)}, is destroyed ${percent(loss.destroyed)}`,
              marks: [{ colour: colours.b, span: [0, loss.share_lost] }],
            }))}
        />
      </Section>
    </>
  );
}
