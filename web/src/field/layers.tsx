import { useMemo } from "preact/hooks";
import { range } from "../ui/lists";
import {
  type Board,
  columnName,
  type Ground,
  isOnMap,
  type Mark,
  type Piece,
  sideOf,
  type Terrain,
  type Thing,
  type Tile,
} from "./board";
import { TerrainTile } from "./looks";

const typeLetters = new Map([
  ["ranged", "R"],
  ["hybrid", "H"],
  ["cavalry", "C"],
  ["artillery", "A"],
]);

/** One rectangle for each run of a terrain in a row. */
function pathOf(map: string, width: number, letter: string): string {
  let path = "";
  for (let start = map.indexOf(letter), end; start >= 0; start = map.indexOf(letter, end)) {
    for (end = start + 1; end % width !== 0 && map[end] === letter; ) ++end;
    path += `M${start % width} ${Math.floor(start / width)}h${end - start}v1h${start - end}z`;
  }
  return path;
}

export function GroundLayer({ board, id }: { board: Board; id: string }) {
  const { x, y, width, depth, map } = board.ground;
  const { terrain } = board;
  return useMemo(
    () => (
      <g>
        <rect x={x} y={y} width={width} height={depth} fill="var(--open)" />
        {map !== null &&
          terrain.map(
            (kind, i) =>
              isOnMap(kind, map) && (
                <g key={kind.terrain}>
                  <pattern id={`${id}-${i}`} width={1} height={1} patternUnits="userSpaceOnUse">
                    <TerrainTile terrain={kind} />
                  </pattern>
                  <path data-terrain={kind.terrain} d={pathOf(map, width, kind.letter)} fill={`url(#${id}-${i})`} />
                </g>
              ),
          )}
        <path
          class="ruling"
          d={[
            ...range(width + 1, x).map((at) => `M${at} ${y}v${depth}`),
            ...range(depth + 1, y).map((at) => `M${x} ${at}h${width}`),
          ].join("")}
        />
      </g>
    ),
    [x, y, width, depth, map, terrain, id],
  );
}

/** They stay in view as the field is scrolled. */
export function Rulers({
  ground: { x, y, width, depth },
  gutter,
  scrolled,
}: {
  ground: Ground;
  gutter: number;
  scrolled: Tile;
}) {
  const columns = useMemo(
    () =>
      range(width, x).map((at) => (
        <text key={at} class="coordinate" x={at + 0.5} y={y - 0.35}>
          {columnName(at)}
        </text>
      )),
    [x, y, width],
  );
  const rows = useMemo(
    () =>
      range(depth, y).map((at) => (
        <text key={at} class="coordinate" x={x - 0.45} y={at + 0.5}>
          {at + 1}
        </text>
      )),
    [x, y, depth],
  );
  return (
    <g class="rulers">
      <g transform={`translate(0 ${scrolled.y})`}>
        <rect x={x - gutter} y={y - gutter} width={width + gutter} height={gutter - 0.02} />
        {columns}
      </g>
      <g transform={`translate(${scrolled.x} 0)`}>
        <rect x={x - gutter} y={y - gutter} width={gutter - 0.02} height={depth + gutter} />
        {rows}
      </g>
    </g>
  );
}

export function MarkShape({ x, y, kind, score, merit = 0 }: Mark) {
  return (
    <g class={`mark ${kind}`}>
      <rect x={x + 0.03} y={y + 0.03} width={0.94} height={0.94} fill-opacity={0.16 + 0.42 * merit} />
      {kind === "reach" && score !== undefined && (
        <text x={x + 0.5} y={y + 0.5}>
          {Math.round(100 * score)}
        </text>
      )}
    </g>
  );
}

/** Its frame shows round a unit that stands on the star. */
export function ObjectiveShape({ x, y }: Tile) {
  return (
    <g class="objective">
      <rect x={x + 0.04} y={y + 0.04} width={0.92} height={0.92} />
      <text x={x + 0.5} y={y + 0.5}>
        ★
      </text>
    </g>
  );
}

export function ThingShape({ thing: { x, y, health }, rubble }: { thing: Thing; rubble: Terrain | undefined }) {
  if (health === null) return <rect class="equipment" x={x + 0.04} y={y + 0.04} width={0.92} height={0.92} />;
  if (health === 0) return <g transform={`translate(${x} ${y})`}>{rubble && <TerrainTile terrain={rubble} />}</g>;
  return (
    <text class="damaged" x={x + 0.5} y={y + 0.5}>
      {health}
    </text>
  );
}

export function PieceShape({ piece, isChosen }: { piece: Piece; isChosen: boolean }) {
  const { tag, type, x, y, facing, health, full, state } = piece;
  if (x === null || y === null) return null;
  const label = tag.slice(1) + (typeLetters.get(type) ?? "");
  return (
    <g
      class={`piece ${sideOf(piece)} ${state}${isChosen ? " chosen" : ""}`}
      style={{ transform: `translate(${x + 0.5}px, ${y + 0.5}px)` }}
    >
      <path d="M-.42 .42V-.28L0-.5 .42-.28V.42Z" transform={`rotate(${90 * facing})`} />
      <text y={-0.04} font-size={Math.min(0.4, 0.95 / label.length)}>
        {label}
      </text>
      <rect x={-0.28} y={0.2} width={0.56} height={0.09} opacity={0.35} />
      <rect x={-0.28} y={0.2} width={(0.56 * health) / full} height={0.09} />
    </g>
  );
}
