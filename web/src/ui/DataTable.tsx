import { useMemo, useState } from "preact/hooks";
import type { Cell, Table } from "../report/answer";
import { number } from "./format";

const rowsAtATime = 200;
const mostWithoutFilter = 12;
const alphabet = new Intl.Collator("en", { numeric: true });

const textOf = (cell: Cell | undefined) => (typeof cell === "number" ? number(cell, 4) : String(cell ?? ""));

/** A figure such as "1,250" or ">99.9%" sorts by the number in it. */
const sizeOf = (cell: Cell | undefined) =>
  typeof cell === "number" ? cell : parseFloat(textOf(cell).replace(/^[^-\d]*|,/g, ""));

interface Order {
  column: number;
  sign: number;
}

/** An empty cell is neither least nor greatest, so it comes last either way. */
function sorted(table: Table, { column, sign }: Order): Cell[][] {
  const isNumeric = table.numeric[column];
  const isEmpty = (row: Cell[]) => Number(isNumeric ? Number.isNaN(sizeOf(row[column])) : textOf(row[column]) === "");
  const compare = (x: Cell | undefined, y: Cell | undefined) =>
    isNumeric ? sizeOf(x) - sizeOf(y) || 0 : alphabet.compare(textOf(x), textOf(y));
  return [...table.rows].sort((x, y) => isEmpty(x) - isEmpty(y) || sign * compare(x[column], y[column]));
}

function matching(rows: Cell[][], filter: string): Cell[][] {
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return rows;
  return rows.filter((row) => {
    const text = row.join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

interface Props {
  table: Table;
  label: string;
  /** A button in each row. It is told the row's place in the table. */
  action?: { label: string; onRow: (index: number) => void };
}

export function DataTable({ table, label, action }: Props) {
  const [order, setOrder] = useState<Order>();
  const [filter, setFilter] = useState("");
  const [most, setMost] = useState(rowsAtATime);
  const ordered = useMemo(() => (order ? sorted(table, order) : table.rows), [table, order]);
  const rows = useMemo(() => matching(ordered, filter), [ordered, filter]);

  const classOf = (column: number) => (table.numeric[column] ? "number" : undefined);
  const sortBy = (column: number) => {
    const first = table.numeric[column] ? -1 : 1;
    setOrder({ column, sign: order?.column === column ? -order.sign : first });
  };
  const direction = order?.sign === 1 ? "ascending" : "descending";
  return (
    <div class="table">
      {(table.rows.length > mostWithoutFilter || filter) && (
        <div class="toolbar">
          <input
            type="search"
            placeholder="Filter"
            aria-label={`Filter ${label}`}
            value={filter}
            onInput={(event) => setFilter(event.currentTarget.value)}
          />
          <span class="aside" role="status">
            {rows.length < table.rows.length && `${number(rows.length)} of `}
            {number(table.rows.length)} rows
          </span>
        </div>
      )}
      <div class="scroll" tabIndex={0} role="group" aria-label={label}>
        <table>
          <thead>
            <tr>
              {table.columns.map((name, i) =>
                name === "" ? (
                  <td key={i} />
                ) : (
                  <th key={i} class={classOf(i)} aria-sort={order?.column === i ? direction : undefined}>
                    <button onClick={() => sortBy(i)}>{name}</button>
                  </th>
                ),
              )}
              {action && <td />}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, most).map((row, place) => (
              <tr key={place}>
                {row.map((cell, i) => (
                  <td key={i} class={classOf(i)}>
                    {textOf(cell)}
                  </td>
                ))}
                {action && (
                  <td>
                    <button class="link" onClick={() => action.onRow(table.rows.indexOf(row))}>
                      {action.label}
                    </button>
                  </td>
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {rows.length > most && (
        <p class="aside">
          These are the first {number(most)} of {number(rows.length)}.{" "}
          <button class="link" onClick={() => setMost(most * 3)}>
            Show more
          </button>
        </p>
      )}
      {table.rows.length < table.total && (
        <p class="warning">
          This page has only the first {number(table.rows.length)} of {number(table.total)} rows, and sorts and filters
          those. The CSV file has them all.
        </p>
      )}
    </div>
  );
}
