import { type ComponentChildren, Fragment } from "preact";
import { groupBy } from "../ui/lists";

/** A chart for each system, side by side, with d20 first. */
export function BySystem<Row extends { system: string }>({
  rows,
  draw,
}: {
  rows: Row[];
  draw: (system: string, rows: Row[]) => ComponentChildren;
}) {
  return (
    <div class="side-by-side">
      {[...groupBy(rows, (row) => row.system)]
        .sort(([x], [y]) => y.localeCompare(x))
        .map(([system, own]) => (
          <Fragment key={system}>{draw(system, own)}</Fragment>
        ))}
    </div>
  );
}
