import { shareAxis } from "../../charts/axis";
import { Plot, type Point } from "../../charts/Plot";
import { colours } from "../../charts/series";
import { Section } from "../../ui/controls";
import { number, percent } from "../../ui/format";
import { extent } from "../../ui/lists";
import { type Answer, records } from "../answer";
import { BySystem } from "../BySystem";

/** Dots, of which the five that are furthest from the diagonal keep their labels. */
function dotsOf(points: Point[]) {
  const named = new Set([...points].sort((p, q) => Math.abs(q.x - q.y) - Math.abs(p.x - p.y)).slice(0, 5));
  const labelled = points.map((point) => (named.has(point) ? point : { ...point, label: undefined }));
  return [{ name: "units", kind: "dots" as const, colour: colours.a, points: labelled.sort((p, q) => p.x - q.x) }];
}

export function Calibration({ answer }: { answer: Answer }) {
  const rows = records(answer, "calibration.csv");
  const rated = rows.flatMap(({ system, unit, rating, implied_rating }) =>
    rating === null || implied_rating === null
      ? []
      : [
          {
            system,
            x: rating,
            y: implied_rating,
            label: unit,
            tip: `${unit}\nrated ${rating}, plays like ${number(implied_rating)}`,
          },
        ],
  );
  const in3d6 = new Map(rows.filter((row) => row.system === "3d6").map((row) => [row.unit, row.mean_score]));
  const inBoth = rows.flatMap(({ system, unit, mean_score: x }) => {
    const y = in3d6.get(unit) ?? null;
    return system !== "d20" || x === null || y === null
      ? []
      : [{ x, y, label: unit, tip: `${unit}\nd20 ${percent(x)}, 3d6 ${percent(y)}` }];
  });
  const [least, most] = extent(rated.flatMap(({ x, y }) => [x, y]));
  const domain: [number, number] = [least - 0.5, most + 0.5];
  return (
    <>
      {rated.length > 0 && (
        <Section
          title="Does the rating predict it?"
          about="A unit above the line is stronger than its rating says. The furthest from it are named."
        >
          <BySystem
            rows={rated}
            draw={(system, points) => (
              <Plot
                title={system}
                guide="diagonal"
                height={300}
                x={{ title: "the book's rating", domain, isWhole: true }}
                y={{ title: "measured strength, as a rating", domain, isWhole: true }}
                series={dotsOf(points)}
              />
            )}
          />
        </Section>
      )}
      {inBoth.length > 2 && (
        <Section title="The two systems side by side" about="A unit above the line does better under the 3d6 rules.">
          <Plot
            guide="diagonal"
            height={340}
            x={shareAxis("mean score in d20")}
            y={shareAxis("mean score in 3d6")}
            series={dotsOf(inBoth)}
          />
        </Section>
      )}
    </>
  );
}
