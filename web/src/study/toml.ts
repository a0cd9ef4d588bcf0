// Values as TOML text.

/** A table's keys, each with its value as TOML. */
export type Entries = readonly (readonly [string, string])[];

// The tests run this in Debian's Node.js, which lacks toWellFormed.
export const quoted = (text: string): string =>
  JSON.stringify(text.replace(/\p{Surrogate}/gu, "\uFFFD")).replaceAll("\x7f", "\\u007F");
export const keyText = (key: string): string => (/^[\w-]+$/.test(key) ? key : quoted(key));
export const dotted = (keys: readonly string[]): string => keys.map(keyText).join(".");
export const listText = (items: readonly string[]): string => `[${items.map(quoted).join(", ")}]`;
export const pairText = ([key, value]: Entries[number]): string => `${keyText(key)} = ${value}`;
export const inlineText = (entries: Entries): string =>
  entries.length === 0 ? "{}" : `{ ${entries.map(pairText).join(", ")} }`;

/** What someone typed. Anything but a plain number goes in quotes, for the engine to make of it what it can. */
export const typedText = (typed: string): string =>
  /^-?(0|[1-9]\d{0,14})(\.\d{1,9})?$/.test(typed) ? typed : quoted(typed);

export const mapText = (rows: readonly string[]): string => `"""\n${rows.join("\n")}\n"""`;

/** Units as an army lists them: "3 x guard". */
export const countsText = (counts: readonly (readonly [string, number])[]): string =>
  listText(counts.map(([name, count]) => (count === 1 ? name : `${count} x ${name}`)));
