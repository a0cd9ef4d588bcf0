import { shareAxis } from "../charts/axis";
import { Plot, type Series } from "../charts/Plot";
import { RowChart } from "../charts/RowChart";
import { colours, ink, namedStyles } from "../charts/series";
import { Section } from "../ui/controls";
import { DataTable } from "../ui/DataTable";
import { gold, percent } from "../ui/format";
import { distinct } from "../ui/lists";
import { type Answer, records, tableOf } from "./answer";
import type { Rows } from "./rows.generated";
import { BySystem } from "./BySystem";

function Armies({ armies }: { armies: Rows["armies.csv"][] }) {
  const kinds = namedStyles(["one build", "mixed"]);
  return (
    <Section
      title="Few or many?"
      about="Each dot is an army within the budget, scored against the army that was named, or else against all the others."
    >
      <BySystem
        rows={armies}
        draw={(system, own) => (
          <Plot
            title={system}
            x={{ title: "units in the army", isWhole: true }}
            y={shareAxis("score")}
            series={kinds.map((kind, i) => ({
              ...kind,
              kind: "dots",
              points: own
                .filter((army) => Number(army.mixed) === i)
                .map(({ army, units, score }) => ({
                  x: units,
                  y: score ?? 0,
                  tip: `${army}\nscore ${percent(score ?? 0)}`,
                })),
            }))}
          />
        )}
      />
    </Section>
  );
}

export function Loadouts({ answer, onTake }: { answer: Answer; onTake?: (build: Rows["frontier"]) => void }) {
  const armies = records(answer, "armies.csv").filter((army) => army.score !== null);
  const [frontier, beaten] = [records(answer, "frontier"), records(answer, "beaten")];
  const step = records(answer, "sample")[0]?.step ?? 1;
  const options = records(answer, "options.csv")
    .map((row) => ({ ...row, regret: row.regret ?? 0 }))
    .filter((row) => row.regret > 0)
    .sort((x, y) => y.regret - x.regret);
  const types = namedStyles(distinct([...frontier, ...beaten].map((build) => build.type)).sort());

  const pointOf = ({ build, total_cost, score }: Rows["beaten"]) => ({
    x: Math.max(1, total_cost),
    y: score,
    tip: `${build}\n${gold(total_cost)}, score ${percent(score)}`,
  });
  const byType = (kind: Series["kind"], builds: Rows["beaten"][]) =>
    types.map((type) => ({ ...type, kind, points: builds.filter((build) => build.type === type.name).map(pointOf) }));
  return (
    <>
      {armies.length > 0 && <Armies armies={armies} />}
      <Section
        title="The cost frontier"
        about={`Each dot is a build. The line joins those that nothing as cheap beats, and the table lists them all.${step > 1 ? ` Of the others, one in ${step} is drawn.` : ""}`}
      >
        <BySystem
          rows={frontier}
          draw={(system, best) => (
            <div>
              <Plot
                title={system}
                height={320}
                legend={types}
                x={{ title: "total cost in gp", isLog: true }}
                y={shareAxis("score")}
                series={[
                  { name: "frontier", kind: "steps", colour: ink, shape: "tick", points: best.map(pointOf) },
                  ...byType(
                    "faint",
                    beaten.filter((build) => build.system === system),
                  ),
                  ...byType("dots", best),
                ]}
              />
              <DataTable
                label={`the frontier in ${system}`}
                table={tableOf(
                  [`on the frontier in ${system}`, "gp", "score"],
                  1,
                  best.map((build) => [build.build, build.total_cost, percent(build.score)]),
                )}
                action={
                  onTake && {
                    label: "Add as a unit",
                    onRow: (i) => {
                      if (best[i]) onTake(best[i]);
                    },
                  }
                }
              />
            </div>
          )}
        />
      </Section>
      {options.length > 0 && (
        <Section
          title="What is not worth its price"
          about="How much less each option's best build scores than the best build that is as cheap."
        >
          <BySystem
            rows={options}
            draw={(system, own) => (
              <RowChart
                title={system}
                axis={{ title: "score given up", isShare: true, includesZero: true }}
                rows={own.map(({ option, verdict, best_build, regret }) => ({
                  label: option,
                  tip: `${option}: ${verdict}, giving up ${percent(regret)}\nits best build is ${best_build ?? "none"}`,
                  marks: [{ colour: colours.b, span: [0, regret] }],
                }))}
              />
            )}
          />
        </Section>
      )}
    </>
  );
}
