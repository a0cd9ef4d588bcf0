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

/** The engine takes "Cave Troll" and cave_troll for one name, and spells it the second way. */
export const asWord = (name: string): string => name.toLowerCase().replace(/[\s-]+/g, "_");

/** In a phrase, a name follows one of these words. A terrain's has "in" before it. */
const namesInPhrase =
  /(?<=\b(?:while|unless|against|or|inflicts|gains|regains|ignores|summons|as|of|through)\s+)((?:in|on)[ _])?([\p{L}\p{N}_-]+)/giu;

function renamedPhrase(phrase: string, names: ReadonlyMap<string, string>): string {
  return phrase.replace(
    namesInPhrase,
    (whole, place: string | undefined, word: string) =>
      names.get(asWord(whole)) ?? (place ?? "") + (names.get(asWord(word)) ?? word),
  );
}

/** As TOML, with the new names of the rows that it mentions. */
export function renamedValue(key: FormKey, names: ReadonlyMap<string, string>): string {
  const renamed = (name: string) => names.get(name) ?? name;
  if (key.kind === "effects") return listText(wordsOf(key.inForce).map((phrase) => renamedPhrase(phrase, names)));
  if (key.kind === "counts") return countsText(countsOf(key).map(([name, count]) => [renamed(name), count]));
  return typeof key.inForce === "string" ? quoted(renamed(key.inForce)) : listText(wordsOf(key.inForce).map(renamed));
}
