import { type Answer, records, type Side } from "../report/answer";
import type { Rows } from "../report/rows.generated";

export interface Tile {
  x: number;
  y: number;
}

/** The part of the field that is shown. `map` is its rows end to end, or null for open ground. */
export type Ground = Rows["ground"];
/** Its `x` and `y` are null once it has left the field. */
export type Piece = Rows["units"];
/** Equipment, or a wall or gate that has been damaged. */
export type Thing = Rows["things"];

export interface Board {
  ground: Ground;
  pieces: Piece[];
  things: Thing[];
  armies: Record<Side, string>;
}

export const terrains = [
  { symbol: ".", name: "open" },
  { symbol: "~", name: "difficult" },
  { symbol: "^", name: "cover" },
  { symbol: "X", name: "impassable" },
  { symbol: "#", name: "wall" },
  { symbol: "=", name: "gate" },
];

export const columnName = (x: number): string =>
  (x >= 26 ? columnName(Math.floor(x / 26) - 1) : "") + String.fromCharCode(65 + (x % 26));
export const tileName = ({ x, y }: Tile): string => `${columnName(x)}${y + 1}`;
export const sideOf = (piece: Piece): Side => (piece.tag.startsWith("a") ? "a" : "b");
export const tileOf = ({ x, y }: Piece): Tile | undefined => (x === null || y === null ? undefined : { x, y });
export const pieceAt = (board: Board, { x, y }: Tile): Piece | undefined =>
  board.pieces.find((piece) => piece.x === x && piece.y === y);
export const isObjective = ({ ground }: Board, { x, y }: Tile): boolean =>
  ground.objective_x === x && ground.objective_y === y;
export const symbolAt = ({ map, width }: Ground, { x, y }: Tile): string => map?.[y * width + x] ?? ".";

export const describePiece = ({ tag, unit, health, full, state }: Piece): string =>
  `${tag} ${unit}, health ${health} of ${full}${state === "standing" ? "" : `, ${state}`}`;

export function describeTile(board: Board, tile: Tile): string {
  const { ground, things } = board;
  const piece = pieceAt(board, tile);
  const parts = [
    piece && describePiece(piece),
    ...things
      .filter(({ x, y }) => x === tile.x && y === tile.y)
      .map(({ thing, health }) => (health === null ? thing : `${thing} with ${health} health left`)),
    terrains.find(({ symbol }) => symbol === symbolAt(ground, tile))?.name,
    isObjective(board, tile) && "the objective",
  ];
  return `${tileName(tile)}: ${parts.filter(Boolean).join("; ")}`;
}

/** The field of a replay after a round, or after the last that it has. Undefined unless it is a d20 battle. */
export function boardOf(replay: Answer, wanted = Infinity): Board | undefined {
  const [ground] = records(replay, "ground");
  const pieces = records(replay, "units");
  const [a, b] = records(replay, "sides");
  if (!ground || !a || !b) return undefined;
  const round = Math.min(wanted, pieces.at(-1)?.round ?? 0);
  const isNow = (row: { round: number }) => row.round === round;
  return {
    ground,
    pieces: pieces.filter(isNow),
    things: records(replay, "things").filter(isNow),
    armies: { a: a.name, b: b.name },
  };
}
