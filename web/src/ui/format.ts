/** Only a certainty shows as 0% or 100%. */
export function percent(share: number, decimals = 1): string {
  const least = 10 ** -decimals;
  const points = 100 * share;
  if (share <= 0 || share >= 1) return `${points.toFixed(0)}%`;
  if (points < least / 2) return `<${least.toFixed(decimals)}%`;
  if (points >= 100 - least / 2) return `>${(100 - least).toFixed(decimals)}%`;
  return `${points.toFixed(decimals)}%`;
}

const formats = [0, 1, 2, 3, 4].map((digits) => new Intl.NumberFormat("en-US", { maximumFractionDigits: digits }));
const compactFormat = new Intl.NumberFormat("en-US", { notation: "compact", maximumFractionDigits: 2 });

export const number = (value: number, decimals: 0 | 1 | 2 | 3 | 4 = 1): string =>
  formats[decimals]?.format(value) ?? "";
/** "25,000 gp" and "25k" are 25000. Any other text is left as it is. */
export function plainAmount(text: string): string {
  const [, digits, thousands] =
    /^([1-9]\d{0,2}(?:,\d{3})+|\d+(?:\.\d{1,3}(?= ?k))?) ?(k)? ?(?:gp|gold)?$/i.exec(text) ?? [];
  const plain = digits?.replaceAll(",", "");
  return plain === undefined ? text : thousands ? String(Math.round(1000 * Number(plain))) : plain;
}
export const compact = (value: number): string => compactFormat.format(value);
export const gold = (value: number): string => `${number(value, 0)} gp`;
export const countOf = (count: number, noun: string, plural = `${noun}s`): string =>
  `${number(count, 0)} ${count === 1 ? noun : plural}`;
export const spaced = (word: string): string => word.replaceAll("_", " ");
export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Long names often differ only at their ends, so the middle goes. */
export function shortened(name: string, most: number): string {
  const letters = Array.from(name);
  if (letters.length <= most) return name;
  const half = Math.floor((most - 1) / 2);
  return `${letters.slice(0, half).join("")}…${letters.slice(-half).join("")}`;
}
