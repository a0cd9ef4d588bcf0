import { type Answer, records, type Side } from "../report/answer";
import type { Rows } from "../report/rows.generated";
import { percent, spaced } from "../ui/format";

export interface Tile {
  x: number;
  y: number;
}

/** The part of the field that is shown. `map` is its rows end to end, or null for open ground. */
export type Ground = Rows["ground"];
/** Its `x` and `y` are null before it arrives, and once it has left the field. */
export type Piece = Rows["units"];
/** Equipment, or a wall or gate that has been damaged. */
export type Thing = Rows["things"];

export interface Terrain {
  terrain: string;
  /** Empty for a ready one whose letter the study has given to another. */
  letter: string;
  sort: string;
  does: string;
}

export interface Board {
  ground: Ground;
  /** The first is what a field with no map is made of, and the second what a fallen wall leaves. */
  terrain: Terrain[];
  /** The tiles to take, break or hold. */
  objectives: Tile[];
  pieces: Piece[];
  things: Thing[];
  armies: Record<Side, string>;
}

/** What a unit that is to act could do with a tile. */
export interface Mark extends Tile {
  kind: "reach" | "target" | "picked";
  /** The side's score if it does, and how that compares with the others, from 0 to 1. */
  score?: number;
  merit?: number;
}

export const columnName = (x: number): string =>
  (x >= 26 ? columnName(Math.floor(x / 26) - 1) : "") + String.fromCharCode(65 + (x % 26));
export const tileName = ({ x, y }: Tile): string => `${columnName(x)}${y + 1}`;
export function tileNamed(name: string): Tile {
  const [, letters = "", row = ""] = /^([A-Z]*)(\d*)$/.exec(name) ?? [];
  return {
    x: Array.from(letters).reduce((x, letter) => 26 * x + letter.charCodeAt(0) - 64, 0) - 1,
    y: Number(row) - 1,
  };
}
export const sideOf = (piece: Piece): Side => (piece.tag.startsWith("a") ? "a" : "b");
export const tileOf = ({ x, y }: Piece): Tile | undefined => (x === null || y === null ? undefined : { x, y });
export const pieceAt = (board: Board, { x, y }: Tile): Piece | undefined =>
  board.pieces.find((piece) => piece.x === x && piece.y === y);
const isObjective = ({ objectives }: Board, { x, y }: Tile) => objectives.some((tile) => tile.x === x && tile.y === y);
export const terrainAt = ({ ground: { map, width }, terrain }: Board, { x, y }: Tile): Terrain | undefined =>
  map === null ? terrain[0] : terrain.find(({ letter }) => letter === map[y * width + x]);
export const isOnMap = ({ letter }: Terrain, map: string): boolean => letter !== "" && map.includes(letter);
export const terrainInUse = ({ ground: { map }, terrain }: Board): Terrain[] =>
  map === null ? terrain.slice(0, 1) : terrain.filter((kind) => isOnMap(kind, map));

export const isAwaited = ({ state }: Piece): boolean => state === "awaited";
/** What follows its health, unless it simply stands. */
export const stateText = (piece: Piece): string =>
  piece.state === "standing" ? "" : `, ${isAwaited(piece) ? "yet to arrive" : piece.state}`;
export const describePiece = (piece: Piece): string =>
  `${piece.tag} ${piece.unit}, health ${piece.health} of ${piece.full}${stateText(piece)}`;

export function describeTile(board: Board, tile: Tile, marks: Mark[]): string {
  const mark = marks.find(({ x, y, kind }) => x === tile.x && y === tile.y && kind !== "picked");
  const terrain = terrainAt(board, tile);
  const piece = pieceAt(board, tile);
  const parts = [
    piece && describePiece(piece),
    ...board.things
      .filter(({ x, y }) => x === tile.x && y === tile.y)
      .map(({ thing, health }) => (health === null ? thing : `${thing} with ${health} health left`)),
    terrain && spaced(terrain.terrain),
    isObjective(board, tile) && "the objective",
    mark && `within reach${mark.score === undefined ? "" : `, for a score of ${percent(mark.score, 0)}`}`,
  ];
  return `${tileName(tile)}: ${parts.filter(Boolean).join("; ")}`;
}

const terrainsOfReplays = new WeakMap<Answer, Terrain[]>();

/** It is the same list in every round, so that the ground is drawn once. */
function terrainOf(replay: Answer): Terrain[] {
  const terrain =
    terrainsOfReplays.get(replay) ??
    records(replay, "terrain").map((row) => ({ ...row, letter: row.letter ?? "", does: row.does ?? "" }));
  terrainsOfReplays.set(replay, terrain);
  return terrain;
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
    terrain: terrainOf(replay),
    objectives: records(replay, "objectives"),
    pieces: pieces.filter(isNow),
    things: records(replay, "things").filter(isNow),
    armies: { a: a.name, b: b.name },
  };
}
