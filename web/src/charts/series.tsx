const namedColours = 7;
const shapes = [
  "m-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
  "m-.9-.9h1.8v1.8h-1.8z",
  "m0-1.15l1.15 2h-2.3z",
  "m0-1.25l1.25 1.25l-1.25 1.25l-1.25-1.25z",
  "m0 1.15l1.15-2h-2.3z",
];

export const ink = "var(--ink)";
export const colours = {
  a: "var(--series-0)",
  b: "var(--series-1)",
  good: "var(--series-2)",
  neutral: "var(--neutral)",
};

export interface Style {
  colour: string;
  shape?: number | "tick";
}

/** No two of `count` series share a colour, and neighbours differ in shape too. */
export function styleOf(index: number, count: number): Style {
  const colour =
    count <= namedColours
      ? `var(--series-${index})`
      : `oklch(${index % 2 ? 0.72 : 0.56} 0.16 ${(250 + (360 * index) / count) % 360})`;
  return { colour, shape: index % shapes.length };
}

/** The path of a mark, which begins with a move from its centre. */
export function shapePath(shape: Style["shape"], radius: number): string {
  const path = shape === "tick" ? "m-.25-1.6h.5v3.2h-.5z" : (shapes[shape ?? 0] ?? "");
  // An arc's three flags are no lengths.
  return path.replace(/a1 1 0 1 0|\d*\.?\d+/g, (part) =>
    part.startsWith("a") ? `a${radius} ${radius} 0 1 0` : (Number(part) * radius).toFixed(2),
  );
}

export function Mark({ colour, shape }: Style) {
  return (
    <svg class="mark" viewBox="-8 -8 16 16" aria-hidden="true">
      <path d={`M0 0${shapePath(shape, 5)}`} fill={colour} />
    </svg>
  );
}

export type Named = Style & { name: string };

export const namedStyles = (names: readonly string[]): Named[] =>
  names.map((name, i) => ({ name, ...styleOf(i, names.length) }));

export function Legend({ entries }: { entries: readonly Named[] }) {
  if (entries.length < 2) return null;
  return (
    <ul class="legend">
      {entries.map((entry) => (
        <li key={entry.name}>
          <Mark {...entry} />
          {entry.name}
        </li>
      ))}
    </ul>
  );
}
