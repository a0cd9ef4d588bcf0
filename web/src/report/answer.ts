// An answer as src/report/writers/page.cpp writes it.
import type { Rows } from "./rows.generated";

export type Cell = string | number | boolean | null;

export interface Table {
  columns: string[];
  numeric: boolean[];
  rows: Cell[][];
  /** More than there are rows, if the page has only the first of them. */
  total: number;
}

export interface Line {
  tone: "heading" | "plain" | "warning" | "aside";
  text: string;
}

export interface Answer {
  version: string;
  command: string;
  subject: string;
  notes: string[];
  summary: (Line | Table)[];
  /** A report is named as its CSV file. The others are for charts, and are never cut short. */
  tables: Partial<Record<keyof Rows, Table>>;
}

export type Side = "a" | "b";
export const sides: Side[] = ["a", "b"];
export const enemyOf = (side: Side): Side => (side === "a" ? "b" : "a");

const recordsOfTables = new WeakMap<Table, unknown[]>();

/** A table's rows as objects, by column name. It has none if the answer lacks it. */
export function records<Name extends keyof Rows>(answer: Answer, name: Name): Rows[Name][] {
  const table = answer.tables[name];
  if (!table) return [];
  if (!recordsOfTables.has(table))
    recordsOfTables.set(
      table,
      table.rows.map((row) => Object.fromEntries(table.columns.map((column, i) => [column, row[i]]))),
    );
  return recordsOfTables.get(table) as Rows[Name][];
}

/** A table of the page's own. The first `wordy` columns hold words, and the rest numbers. */
export function tableOf(columns: string[], wordy: number, rows: Cell[][]): Table {
  return { columns, numeric: columns.map((_, i) => i >= wordy), rows, total: rows.length };
}
