import { useMemo } from "preact/hooks";
import { range } from "../ui/lists";
import { columnName, type Ground, type Piece, sideOf, terrains, type Thing } from "./board";

const typeLetters = new Map([
  ["ranged", "R"],
  ["hybrid", "H"],
  ["cavalry", "C"],
  ["artillery", "A"],
]);

/** Each terrain has a mark as well as a colour. */
const hatchings = new Map([
  ["difficult", "M.2 .42q.15-.14 .3 0t.3 0M.2 .64q.15-.14 .3 0t.3 0"],
  ["cover", "M.28 .68L.5 .3l.22 .38z"],
  ["impassable", "M.3 .3l.4 .4m0-.4l-.4 .4"],
  ["wall", "M0 .5h1M.3 0v.5M.7 .5v.5"],
  ["gate", "M.25 0v1M.5 0v1M.75 0v1"],
]);

function Hatched({ name }: { name: string }) {
  return (
    <>
      <rect width={1} height={1} fill={`var(--${name})`} />
      <path class="hatching" d={hatchings.get(name)} />
    </>
  );
}

export function Swatch({ name }: { name: string }) {
  return (
    <svg class="swatch" viewBox="0 0 1 1" aria-hidden="true">
      <Hatched name={name} />
    </svg>
  );
}

/** One rectangle for each run of a terrain in a row. */
function pathOf(map: string, width: number, symbol: string): string {
  let path = "";
  for (let start = map.indexOf(symbol), end; start >= 0; start = map.indexOf(symbol, end)) {
    for (end = start + 1; end % width !== 0 && map[end] === symbol; ) ++end;
    path += `M${start % width} ${Math.floor(start / width)}h${end - start}v1h${start - end}z`;
  }
  return path;
}

export function GroundLayer({ ground, id }: { ground: Ground; id: string }) {
  const { x, y, width, depth, map, objective_x, objective_y } = ground;
  return useMemo(
    () => (
      <g>
        <rect x={x} y={y} width={width} height={depth} fill="var(--open)" />
        {terrains.slice(1).map(({ symbol, name }) => (
          <g key={name}>
            <pattern id={id + name} width={1} height={1} patternUnits="userSpaceOnUse">
              <Hatched name={name} />
            </pattern>
            <path class={name} d={pathOf(map ?? "", width, symbol)} fill={`url(#${id}${name})`} />
          </g>
        ))}
        <path
          class="ruling"
          d={[
            ...range(width + 1, x).map((at) => `M${at} ${y}v${depth}`),
            ...range(depth + 1, y).map((at) => `M${x} ${at}h${width}`),
          ].join("")}
        />
        {range(width, x).map((at) => (
          <text key={at} class="coordinate" x={at + 0.5} y={y - 0.35}>
            {columnName(at)}
          </text>
        ))}
        {range(depth, y).map((at) => (
          <text key={-1 - at} class="coordinate" x={x - 0.45} y={at + 0.5}>
            {at + 1}
          </text>
        ))}
        {objective_x !== null && objective_y !== null && (
          <text class="star" x={objective_x + 0.5} y={objective_y + 0.5}>
            ★
          </text>
        )}
      </g>
    ),
    [x, y, width, depth, map, objective_x, objective_y, id],
  );
}

export function ThingShape({ x, y, health }: Thing) {
  if (health === null) return <rect class="equipment" x={x + 0.04} y={y + 0.04} width={0.92} height={0.92} />;
  if (health === 0)
    return (
      <g transform={`translate(${x} ${y})`}>
        <Hatched name="difficult" />
      </g>
    );
  return (
    <text class="damaged" x={x + 0.5} y={y + 0.5}>
      {health}
    </text>
  );
}

export function PieceShape({ piece, isChosen }: { piece: Piece; isChosen: boolean }) {
  const { tag, type, x, y, facing, health, full, state } = piece;
  if (x === null || y === null) return null;
  return (
    <g
      class={`piece ${sideOf(piece)} ${state}${isChosen ? " chosen" : ""}`}
      style={{ transform: `translate(${x + 0.5}px, ${y + 0.5}px)` }}
    >
      <path d="M-.42 .42V-.28L0-.5 .42-.28V.42Z" transform={`rotate(${90 * facing})`} />
      <text y={-0.04}>
        {tag.slice(1)}
        {typeLetters.get(type)}
      </text>
      <rect x={-0.28} y={0.2} width={0.56} height={0.09} opacity={0.35} />
      <rect x={-0.28} y={0.2} width={(0.56 * health) / full} height={0.09} />
    </g>
  );
}
