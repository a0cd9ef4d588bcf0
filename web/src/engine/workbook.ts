// An .xlsx workbook's sheets, as their spreadsheet would show them. The engine reads the rest.
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import type { Cell, Sheet } from "hucre";
import { writeCsv } from "hucre/csv";
import { cellRef, readXlsx } from "hucre/xlsx";
import { type Calls, reasonOf, type TextFile } from "./protocol";

const mostNamed = 5;

/** A cell with only a style. One that the next cell counts its own place from must stay. */
const emptyCell = /<(?:\w+:)?c\s[^>]*?(?:\/>|><\/(?:\w+:)?c>)(?=\s*(?:<(?:\w+:)?c(?:\s[^>]*)?\sr=|<\/(?:\w+:)?row>))/g;

/**
 * The reader makes room for every cell up to the last that has a style, reads each picture, and fails at a tab that is a chart.
 * So it is given only the cells that hold something, and such a tab as a sheet with none.
 */
function cellsOnly(bytes: Uint8Array): { workbook: Uint8Array; isUncalculated: boolean } {
  const isNeeded = (name: string) =>
    /\.(xml|rels)$/.test(name) && !/sheets\/_rels\/|\/(drawings|pivot\w+)\//.test(name);
  const parts = unzipSync(bytes, { filter: ({ name }) => isNeeded(name) });
  let isUncalculated = false;
  for (const [name, part] of Object.entries(parts)) {
    const xml = strFromU8(part);
    isUncalculated ||= /<(\w+:)?calcPr\s[^>]*fullCalcOnLoad="(1|true)"/.test(xml);
    const isLinks = name.endsWith(".rels");
    parts[name] = strToU8(
      isLinks ? xml.replace(/\/(chart|dialog|xl\w*Macro)sheet"/g, '/worksheet"') : xml.replace(emptyCell, ""),
    );
  }
  return { workbook: zipSync(parts, { level: 0 }), isUncalculated };
}

/** 100% is stored as 1, which as health would be another thing. A % in quotes, or after a backslash, is only shown. */
function numberText(value: number, format = ""): string {
  const tokens = format.match(/"[^"]*"|\[[^\]]*\]|[\\_*]?./g) ?? [];
  const sections = tokens.reduce<string[][]>(
    (done, token) => (token === ";" ? [...done, []] : done.with(-1, [...(done.at(-1) ?? []), token])),
    [[]],
  );
  // A format has parts for what is above, below and at zero.
  const section = sections[value > 0 ? 0 : value < 0 ? 1 : 2] ?? sections[0] ?? [];
  const isShare = section.includes("%");
  const hasSign = isShare || section.some((token) => /^["\\].*%/.test(token));
  // A spreadsheet shows 15 digits.
  return `${Number((isShare ? 100 * value : value).toPrecision(15))}${hasSign ? "%" : ""}`;
}

/** Why a cell has no value. A program that writes formulas and cannot work them out stores nothing for them, or 0. */
function faultOf({ type, value, formula }: Cell, isUncalculated: boolean): string | undefined {
  if (type === "error") return `shows ${String(value)}`;
  const hasResult = value !== null && !(isUncalculated && (value === 0 || value === ""));
  return formula === undefined || hasResult ? undefined : "has a formula with no stored result";
}

/**
 * A merged cell speaks for each row that it spans, unless that has nothing else. It speaks for each headed column too,
 * unless it begins its row, as a title or "Total" does.
 */
function spreadMerged(rows: string[][], { merges = [] }: Sheet): string[][] {
  const spread = rows.map((row) => [...row]);
  const firstRows = new Map<number, number>();
  rows.forEach((row, y) =>
    row.forEach((text, x) => {
      if (text !== "" && !firstRows.has(x)) firstRows.set(x, y);
    }),
  );
  for (const { startRow, startCol, endRow, endCol } of merges) {
    const text = rows[startRow]?.[startCol] ?? "";
    const isLabel = rows[startRow]?.findIndex(Boolean) === startCol;
    const isHeaded = (x: number) => !isLabel && (firstRows.get(x) ?? startRow) < startRow;
    for (const row of text === ""
      ? []
      : spread.slice(startRow, endRow + 1).filter((_, i) => rows[startRow + i]?.some(Boolean))) {
      for (let x = startCol; x <= Math.min(endCol, row.length - 1); ++x)
        if (x === startCol || isHeaded(x)) row[x] = text;
    }
  }
  return spread;
}

/** `standIn` goes in the cells that have a fault. */
function csvOf(sheet: Sheet, faults: Map<string, string>, standIn: string): string {
  const rows = sheet.rows.map((row, y) =>
    row.map((value, x) => {
      if (faults.has(`${y},${x}`)) return standIn;
      if (typeof value === "number") return numberText(value, sheet.cells?.get(`${y},${x}`)?.style?.numFmt);
      return value instanceof Date ? value.toISOString().slice(0, 10) : String(value ?? "");
    }),
  );
  return writeCsv(spreadMerged(rows, sheet));
}

function faultsText(faults: Map<string, string>): string {
  const named = [...faults].slice(0, mostNamed).map(([place, fault]) => {
    const [y = 0, x = 0] = place.split(",").map(Number);
    return `${cellRef(y, x)} ${fault}`;
  });
  const rest = faults.size > mostNamed ? `, and ${faults.size - mostNamed} more cells have no value` : "";
  return `${named.join(", ")}${rest}; open the workbook in a spreadsheet, mend what shows an error, and save it`;
}

/**
 * Each sheet that is not hidden, as CSV. One that cannot be read does not hold the others up.
 * `rowsOf` is what the engine reads from a sheet, which tells whether a cell with no value matters.
 */
export async function sheetsOf(
  file: string,
  bytes: Uint8Array,
  rowsOf: (sheet: TextFile) => unknown,
): Promise<Calls["workbook"][1]> {
  const visible: { name: string; index: number }[] = [];
  await readXlsx(bytes, {
    sheets: (tab) => {
      if (!tab.hidden && !tab.veryHidden) visible.push(tab);
      return false;
    },
  });
  const { workbook, isUncalculated } = cellsOnly(bytes);
  const read: Calls["workbook"][1] = { sheets: [], refusals: [] };
  for (const tab of visible) {
    const title = `${file}, sheet ${tab.name}`;
    const {
      sheets: [sheet],
    } = await readXlsx(workbook, { readStyles: true, sheets: [tab.index] }).catch((error: unknown) => {
      // The reader's first sentence gives the cause, and the rest is for programmers.
      const [why = ""] = reasonOf(error).split(". ");
      read.refusals.push(`${title} cannot be read (${why}); copy its table to a new sheet`);
      return { sheets: [] };
    });
    if (!sheet || sheet.rows.length === 0) continue;
    const faults = new Map(
      [...(sheet.cells ?? [])].flatMap(([place, cell]) => {
        const fault = faultOf(cell, isUncalculated);
        return fault === undefined ? [] : [[place, fault] as const];
      }),
    );
    const fileWith = (standIn: string) => ({ name: `${title}.csv`, text: csvOf(sheet, faults, standIn) });
    const readWith = (standIn: string) => JSON.stringify(rowsOf(fileWith(standIn)) ?? standIn);
    if (faults.size === 0 || readWith("") === readWith("1")) read.sheets.push(fileWith(""));
    else read.refusals.push(`${title}: ${faultsText(faults)}`);
  }
  return read;
}
