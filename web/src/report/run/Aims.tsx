import { percent } from "../../ui/format";
import { distinct, groupBy } from "../../ui/lists";
import { type Answer, records } from "../answer";
import type { Rows } from "../rows.generated";
import { type Matchup, sideName } from "./matchups";

export function Aims({ answer, matchup }: { answer: Answer; matchup: Matchup }) {
  if (!answer.tables["aims.csv"]) return null;
  const all = records(answer, "aims.csv").filter((row) => row.matchup === matchup.matchup);
  // The row with no aims comes last.
  if (all.at(-1)?.a_aim !== null)
    return <p class="warning">To keep the page small, this match-up's aims are left out. They are in aims.csv.</p>;
  const aims = all.slice(0, -1);
  const isBest = (aim: Rows["aims.csv"]) => aim.a_best && aim.b_best;
  const hasBest = !aims.every(isBest);
  const [a, b] = [sideName(answer, matchup, "a"), sideName(answer, matchup, "b")];
  return (
    <div class="scroll" tabIndex={0} role="group" aria-label="Where to aim">
      <table class="aims">
        <caption>
          The score of {a}, by where it aims (rows) and where {b} does (columns).{" "}
          {hasBest ? "Bold marks where both aim best." : "No aim is better than another."}
        </caption>
        <thead>
          <tr>
            <td />
            {distinct(aims.map((aim) => aim.b_aim)).map((aim) => (
              <th key={aim} scope="col" class="number">
                {aim}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...groupBy(aims, (aim) => aim.a_aim)].map(([own, row]) => (
            <tr key={own}>
              <th scope="row">{own}</th>
              {row.map((aim) => (
                <td key={aim.b_aim} class={hasBest && isBest(aim) ? "number best" : "number"}>
                  {percent(aim.a_score)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
