import { shareAxis } from "../charts/axis";
import { Plot } from "../charts/Plot";
import { colours, ink } from "../charts/series";
import { Section } from "../ui/controls";
import { percent } from "../ui/format";
import { type Answer, records } from "./answer";

export function Review({ answer }: { answer: Answer }) {
  const name = records(answer, "sides")[0]?.name ?? "";
  const mistakes = new Set(records(answer, "review_mistakes.csv").map(({ number }) => number));
  const points = records(answer, "review.csv").map(({ number, round, action, a_score, a_score_low, a_score_high }) => ({
    x: number,
    y: a_score,
    span: [a_score_low, a_score_high] as [number, number],
    tip: `${number}, in round ${round}: ${action}. Then ${percent(a_score, 0)}.`,
  }));
  const costly = points.filter(({ x }) => mistakes.has(x)).map(({ x, y, tip }) => ({ x, y, tip, label: String(x) }));
  return (
    <Section title="The odds as it went">
      <Plot
        x={{ title: "after action", isWhole: true, domain: [1, Math.max(2, points.length)] }}
        y={shareAxis(`score of ${name}`)}
        guide="half"
        series={[
          { name: "the odds, with their 95% interval", kind: "line", colour: colours.a, shape: "tick", points },
          { name: "a choice that cost most", kind: "dots", colour: ink, points: costly },
        ]}
      />
    </Section>
  );
}
