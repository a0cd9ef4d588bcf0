// The values of a form's keys.
import type { FormKey, Value } from "../engine/protocol";
import { countsText, listText, quoted } from "../study/toml";

export type Counts = readonly (readonly [string, number])[];

const itemsOf = (value: Value | undefined) => [value ?? []].flat();

export const keyIn = (keys: FormKey[] | undefined, name: string): FormKey | undefined =>
  keys?.find(({ key }) => key === name);
export const wordsOf = (value: Value | undefined): string[] =>
  itemsOf(value).filter((item) => typeof item === "string");
export const wordsInForce = (keys: FormKey[] | undefined, name: string): string[] =>
  wordsOf(keyIn(keys, name)?.inForce);
export const countsOf = (key: FormKey | undefined): Counts =>
  itemsOf(key?.inForce)
    .filter((item) => typeof item !== "string")
    .map(({ name, count }) => [name, Number(count)]);

/** As TOML, with the new names of the rows that it mentions. */
export function renamedValue(key: FormKey, names: ReadonlyMap<string, string>): string {
  const renamed = (name: string) => names.get(name) ?? name;
  if (key.kind === "counts") return countsText(countsOf(key).map(([name, count]) => [renamed(name), count]));
  return typeof key.inForce === "string" ? quoted(renamed(key.inForce)) : listText(wordsOf(key.inForce).map(renamed));
}
