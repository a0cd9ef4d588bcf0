// Putting what a sheet holds into a study, with no row of either lost by accident.
import { type AST, parseTOML } from "toml-eslint-parser";
import { call } from "../engine/pool";
import { type Inspection, isFailure, type Path, type TextFile } from "../engine/protocol";
import { renamedValue } from "../forms/keys";
import { Document, keysOf } from "./Document";
import { problemText } from "./editing";
import { complaintsIn, contenderNames } from "./inspection";
import { freeName } from "./study";
import { type Entries, quoted } from "./toml";

const tables = ["ancestries", "units", "armies"] as const;
export type Table = (typeof tables)[number];

/** A row of a sheet whose name the study has already. */
export interface Clash {
  table: Table;
  name: string;
  /** False if the namesake is of another table, or is given by an included file. */
  isReplaceable: boolean;
}

/** A study's files, with what the engine makes of them. */
export interface Known {
  files: readonly TextFile[];
  inspection: Inspection;
}

/** Throws, with the reason, if they cannot be parsed. */
export async function known(files: readonly TextFile[], forms: Path[] = []): Promise<Known> {
  const reply = await call("inspect", { file: files[0]?.name ?? "", tables: forms }, files);
  if (isFailure(reply)) throw new Error(complaintsIn(reply).errors.map(problemText).join(" "));
  return { files, inspection: reply };
}

export const documentOf = ({ files, inspection }: Known): Document =>
  new Document(files[0]?.text ?? "", inspection.respellings);

/** The rows of each table of a sheet's study. A Document would search the whole text again for each. */
export function rowsIn({ files, inspection }: Known): Record<Table, Map<string, Entries>> {
  const text = files[0]?.text ?? "";
  const respelled = inspection.respellings.filter(({ path }) => path.length === 2);
  const standardNames = new Map(respelled.map(({ path: [table, name], typed }) => [`${table ?? ""}.${typed}`, name]));
  const found = {
    ancestries: new Map<string, Entries>(),
    units: new Map<string, Entries>(),
    armies: new Map<string, Entries>(),
  };
  const add = (above: string[], node: AST.TOMLTable | AST.TOMLKeyValue) => {
    const path = [...above, ...keysOf(node.key)];
    const [table = "", typed, key] = path;
    const name = typed && (standardNames.get(`${table}.${typed}`) ?? typed);
    const rows = tables.filter((other) => other === table).map((other) => found[other])[0];
    const value = node.type === "TOMLTable" ? node : node.value;
    const entries: Entries = key === undefined ? [] : [[key, text.slice(...value.range)]];
    if (name !== undefined) rows?.set(name, [...(rows.get(name) ?? []), ...entries]);
    if (key === undefined && "body" in value) for (const inner of value.body) add(path, inner);
  };
  for (const node of parseTOML(`${text}\n`).body[0].body) add([], node);
  return found;
}

function namesTaken({ inspection: { contents } }: Known, table: Table): string[] {
  return table === "ancestries" ? contents.ancestries : contenderNames(contents);
}

export async function clashesOf(sheet: Known, study: Known): Promise<Clash[]> {
  const rows = rowsIn(sheet);
  const document = documentOf(study);
  const namesakes = tables.flatMap((table) => {
    const [taken, own] = [new Set(namesTaken(study, table)), new Set(document.keys([table]))];
    const isOwn = (name: string) => own.has(name) || (table === "ancestries" && document.has([table, name]));
    return [...rows[table].keys()]
      .filter((name) => taken.has(name))
      .map((name) => ({ table, name, isOwn: isOwn(name) }));
  });
  const hasCompanions = study.files.length > 1;
  const forms = hasCompanions
    ? (
        await known(
          study.files,
          namesakes.map(({ table, name }) => [table, name]),
        )
      ).inspection.forms
    : [];
  const companions = new Set(study.files.slice(1).map(({ name }) => name.replace(/.*\//, "")));
  return namesakes.flatMap(({ table, name, isOwn }, i) => {
    const isIncluded = forms[i]?.keys.some(({ file }) => companions.has(file?.replace(/.*\//, "") ?? "")) ?? false;
    // To give a built-in ancestry other numbers is what such a sheet is for.
    return table === "ancestries" && !isOwn && !isIncluded
      ? []
      : [{ table, name, isReplaceable: isOwn && !isIncluded }];
  });
}

/** The sheet with free names for these rows, which its other rows follow. */
async function renamed(sheet: Known, study: Known, clashes: Clash[], notes: string[]): Promise<Known> {
  const document = documentOf(sheet);
  const [file = { name: "", text: "" }] = sheet.files;
  const isRosterAlone = document.keys([]).join() === "units";
  const renamings = tables.map((table) => {
    const taken = new Set([...namesTaken(study, table), ...namesTaken(sheet, table)]);
    const freeFor = (name: string) => freeName(name, taken, table === "ancestries" ? "_" : " ");
    return {
      table,
      names: new Map(clashes.filter((clash) => clash.table === table).map(({ name }) => [name, freeFor(name)])),
    };
  });
  for (const { table, names } of isRosterAlone ? [] : renamings) {
    for (const name of names.keys()) {
      const reply = await call("mentions", { file: file.name, table, name }, sheet.files);
      if (isFailure(reply)) throw new Error(`${name} cannot be given another name.`);
      for (const { table: place, key } of reply.mentions) document.set([...place, key.key], renamedValue(key, names));
    }
  }
  for (const { table, names } of renamings) {
    document.rename([table], names);
    for (const [from, to] of names) notes.push(`There is a ${from} already, so the new one is ${to}.`);
  }
  return known([{ ...file, text: document.text }]);
}

/**
 * Adds a sheet to `document`, which is the study's own file. A row whose name is taken gets another, with a note,
 * unless it is to replace its namesake. It gives the name that the sheet's first battle has in the study.
 */
export async function merge(document: Document, study: Known, sheet: Known, replacing: Clash[], notes: string[]) {
  const agreed = new Set(replacing.map(({ table, name }) => `${table}.${name}`));
  const clashes = (await clashesOf(sheet, study)).filter(({ table, name }) => !agreed.has(`${table}.${name}`));
  const fitted = clashes.length > 0 ? await renamed(sheet, study, clashes, notes) : sheet;
  const rows = rowsIn(fitted);
  for (const table of tables) if (rows[table].size > 0) document.setAll([table], [...rows[table]]);

  const present = study.inspection.contents.matchups;
  const source = documentOf(fitted);
  return fitted.inspection.contents.matchups.map(({ name, a, b }) => {
    // The study's own battle of these two has its map and places.
    const same = present.find((other) => other.a === a && other.b === b);
    if (same) return same.name;
    const free = freeName(
      name,
      present.map((other) => other.name),
    );
    const entries = source.entries(["matchups", name]).filter(([key]) => key !== "name");
    document.append(["matchups"], [["name", quoted(free)], ...entries], free);
    return free;
  })[0];
}
