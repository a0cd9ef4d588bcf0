// The edits of a battle's map, whose rows are the letters of the study's terrain.
import type { FormKey, Path } from "../../engine/protocol";
import { isOnMap, type Tile } from "../../field/board";
import { wordsInForce } from "../../forms/keys";
import type { Document } from "../../study/Document";
import { filesNow, inspectChanged, matchupsNow, newErrorsIn, put, Refusal } from "../../study/editing";
import { contents, inspect, type Inspected } from "../../study/inspection";
import { mapText } from "../../study/toml";
import { spaced } from "../../ui/format";
import { range } from "../../ui/lists";
import { boardNow, bringStartsAlong, positionOf } from "./placing";

export const rowsIn = (keys: FormKey[] | undefined): string[] => wordsInForce(keys, "map");

/** Of open ground, or of the next plain terrain if the study has taken that one's letter. */
export const blankRow = (width: number): string =>
  (contents.peek().terrain.find(({ sort, letter }) => sort === "open" && letter !== "")?.letter ?? "").repeat(width);
export const blankMap = (width = 12, depth = 10): string[] => range(depth).map(() => blankRow(width));

export function painted(rows: string[], tiles: Tile[], letter: string): string[] {
  const changed = [...rows];
  for (const { x, y } of tiles)
    changed[y] = `${changed[y]?.slice(0, x) ?? ""}${letter}${changed[y]?.slice(x + 1) ?? ""}`;
  return changed;
}

/** A map that was typed with spaces between its tiles keeps them. */
function writeRows(document: Document, battle: Path, rows: string[]) {
  const isSpaced = /\S \S/.test(String(document.read([...battle, "map"])));
  put(document, [...battle, "map"], mapText(rows.map((row) => (isSpaced ? Array.from(row).join(" ") : row))));
}

export async function putMap(document: Document, battle: Path, rows: string[]): Promise<void> {
  writeRows(document, battle, rows);
  if (document.has(positionOf(battle)) && (await newErrorsIn(document)).length > 0)
    bringStartsAlong(document, battle, await boardNow(battle));
}

/** After a change of the terrain's letters, every tile of every map stays the terrain that it was. */
export async function followLetters(document: Document): Promise<void> {
  const battles = matchupsNow().map(({ name }) => ["matchups", name]);
  const before = await inspect(filesNow(), battles);
  const after = await inspectChanged(document, battles);
  for (const battle of battles) {
    const rowsOf = ({ forms }: Inspected) => rowsIn(forms.get(JSON.stringify(battle))?.keys);
    const rows = rowsOf(before);
    const letters = new Map<string, string>();
    for (const old of before.inspection?.contents.terrain.filter((kind) => isOnMap(kind, rows.join(""))) ?? []) {
      const letter = after.inspection?.contents.terrain.find(({ terrain }) => terrain === old.terrain)?.letter ?? "";
      if (letter === "")
        throw new Refusal(
          `The map of ${battle[1] ?? ""} has ${spaced(old.terrain)} on it, as ${old.letter}. Paint over that first.`,
        );
      letters.set(old.letter, letter);
    }
    const wanted = rows.map((row) => Array.from(row, (letter) => letters.get(letter) ?? letter).join(""));
    if (wanted.join() !== rowsOf(after).join()) writeRows(document, battle, wanted);
  }
}
