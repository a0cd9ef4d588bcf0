// The files that a study asks for, and their paths.
import { type AST, getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import type { TextFile } from "../engine/protocol";

export const isBaseline = (name: string): boolean => name.endsWith(".baseline.toml");
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

/** Each try parses the list again. */
const mostTries = 100;

/** Undefined if the text is not TOML. */
function firstStatementOf(text: string): AST.TOMLKeyValue | AST.TOMLTable | undefined {
  try {
    return parseTOML(`${text}\n`).body[0].body[0];
  } catch {
    return undefined;
  }
}

/** Only its own lines are parsed, since the rest may be long or broken. */
function valueOfInclude(text: string): unknown {
  const lines = text.replace(/^\uFEFF/, "").split("\n");
  const isHeading = (line: string) => /^\s*\[/.test(line) && firstStatementOf(line) !== undefined;
  const first = lines.findIndex((line) => /^\s*["']?include["']?\s*=/i.test(line) || isHeading(line));
  // A string ends on its line, and a list on one with a bracket.
  for (let last = first, tries = 0; first >= 0 && last < lines.length && tries < mostTries; ++last) {
    if (last > first && !lines[last]?.includes("]")) continue;
    const statement = firstStatementOf(lines.slice(first, last + 1).join("\n"));
    if (statement) return statement.type === "TOMLKeyValue" ? getStaticTOMLValue(statement.value) : undefined;
    ++tries;
  }
  return undefined;
}

/** The paths that this file includes, as the engine will look for them. */
export function includesOf({ name, text }: TextFile): string[] {
  const paths = [valueOfInclude(text)].flat().filter((path) => typeof path === "string");
  return paths.map((path) => (path.startsWith("/") ? path : folderOf(name) + path));
}

/** The path by which one of these texts asks for the file of this bare name. */
export function nameWithin(texts: readonly TextFile[], name: string): string | undefined {
  return texts
    .filter((file) => file.name !== name)
    .flatMap(includesOf)
    .find((path) => path === name || path.endsWith(`/${name}`));
}
