import { Fold } from "../../ui/controls";
import { capitalised } from "../../ui/format";
import { type Answer, records } from "../answer";

/** A unit of a duel, with the working behind its numbers. */
export function StatCard({ answer, unit }: { answer: Answer; unit: string }) {
  const stats = records(answer, "stats").filter((row) => row.unit === unit);
  const numbers = stats.filter((row) => row.value !== null);
  return (
    <div class="stat-card">
      <dl>
        {numbers.map(({ stat, value }) => (
          <div key={stat}>
            <dt>{stat}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {stats
        .filter((row) => row.value === null)
        .map(({ stat, working }, i) => (
          <p key={i} class="aside">
            {capitalised(stat)}: {working}
          </p>
        ))}
      <Fold title="Where these come from">
        {numbers.map(({ stat, value, working }) => (
          <p key={stat} class="aside">
            <b>
              {stat} {value}
            </b>{" "}
            = {working}
          </p>
        ))}
      </Fold>
    </div>
  );
}
