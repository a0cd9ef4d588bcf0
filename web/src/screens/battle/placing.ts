// The edits that put units on a battle's map. The engine says whether the result is legal.
import { isSameQuestion, type Job, jobNamed } from "../../engine/job";
import { call } from "../../engine/pool";
import { type FormKey, isFailure, type Path, type Request } from "../../engine/protocol";
import {
  type Board,
  boardOf,
  isAwaited,
  type Piece,
  sideOf,
  terrainAt,
  type Tile,
  tileName,
  tileOf,
} from "../../field/board";
import { type Counts, wordsInForce } from "../../forms/keys";
import { enemyOf, type Side, sides } from "../../report/answer";
import { requestOf } from "../../shell/Jobs";
import type { Document } from "../../study/Document";
import { filesNow, keysNow, put, Refusal, requireOwn } from "../../study/editing";
import { contents } from "../../study/inspection";
import { listText, quoted } from "../../study/toml";
import { range } from "../../ui/lists";

export const placingKeys = ["a_at", "b_at", "position"];
export const positionOf = (battle: Path): Path => [...battle, "position"];
/** An army's units in the order of their tags. */
export const namesOf = (counts: Counts): string[] => counts.flatMap(([name, count]) => Array<string>(count).fill(name));
export const boardJob = (battle: Path): Job => jobNamed(`board of ${battle.join()}`);

/** The board as it stands is a replay that stops before its first round. */
export function boardRequest(battle: Path, position: FormKey[] | undefined): Request | undefined {
  const round = Number(wordsInForce(position, "round")[0]);
  return round > 0
    ? requestOf("replay", { matchup: battle[1], system: "d20", play: "as_written", "stop-after": String(round - 1) })
    : undefined;
}

export async function requireOwnPlaces(battle: Path): Promise<void> {
  requireOwn((await keysNow(battle)).filter(({ key }) => placingKeys.includes(key)));
}

/** A board, with the edge that side a has at its back. */
export type BoardInPlay = Board & { edgeOfA: string };

/** For an edit, which must not go by a board that is out of date. */
export async function boardNow(battle: Path): Promise<BoardInPlay> {
  await requireOwnPlaces(battle);
  const request = boardRequest(battle, await keysNow(positionOf(battle)));
  const shown = boardJob(battle).finished.peek();
  const files = filesNow();
  const reply =
    request &&
    (shown && isSameQuestion(shown.question, { request, files }) ? shown : await call("ask", request, files));
  const board = reply && !isFailure(reply) ? boardOf(reply.answer) : undefined;
  if (!board) throw new Refusal("Mend the study's errors first.");
  return { ...board, edgeOfA: wordsInForce(await keysNow(battle), "a_edge")[0] ?? "" };
}

const isTile = (entry: unknown) => typeof entry === "string" && /\d/.test(entry);
const wordsIn = (value: unknown): string[] =>
  Array.isArray(value) ? value.map(String) : typeof value === "string" ? value.split(/[\s,;]+/).filter(Boolean) : [];
const piecesOf = (board: Board, side: Side) => board.pieces.filter((piece) => sideOf(piece) === side);

/** An entry may be just a tile or a fate. It becomes a table, so that it can take other keys. */
export function spellOut(document: Document, entry: Path): void {
  const short = document.read(entry);
  if (typeof short === "string") document.set(entry, [[isTile(short) ? "at" : "fate", quoted(short)]]);
}

function entriesIn(document: Document, battle: Path, side: Side): Path[] {
  return document
    .keys(positionOf(battle))
    .filter((key) => new RegExp(`^${side}\\d+$`, "i").test(key))
    .map((tag) => [...positionOf(battle), tag.toLowerCase()]);
}

/** The position then has a tile for each of the side's units that stands, and `a_at` counts for little. */
const hasTiles = (document: Document, battle: Path, side: Side) =>
  entriesIn(document, battle, side).some((entry) => isTile(document.read(entry)) || document.has([...entry, "at"]));
export const positionHasTiles = (document: Document, battle: Path): boolean =>
  sides.some((side) => hasTiles(document, battle, side));

export const isPlaced = (document: Document, battle: Path, side: Side): boolean =>
  document.has([...battle, `${side}_at`]) || document.has(positionOf(battle));

/** Gives each enemy's list of those that it is engaged with their new tags, or drops them. */
function retagEngaged(document: Document, battle: Path, side: Side, retag: (tag: string) => string | undefined) {
  for (const entry of entriesIn(document, battle, enemyOf(side))) {
    const before = wordsIn(document.read([...entry, "engaged"])).map((tag) => tag.toLowerCase());
    const after = before.flatMap((tag) => retag(tag) ?? []);
    if (after.join() !== before.join())
      put(document, [...entry, "engaged"], after.length > 0 ? listText(after) : undefined);
    // Its angle is to the first of them.
    if (before[0] !== undefined && retag(before[0]) === undefined) document.remove([...entry, "angle"]);
  }
}

function disengage(document: Document, battle: Path, piece: Piece) {
  for (const key of ["engaged", "angle"]) document.remove([...positionOf(battle), piece.tag, key]);
  retagEngaged(document, battle, sideOf(piece), (tag) => (tag === piece.tag ? undefined : tag));
}

/** Tiles with none of `pieces` on them, the nearest to a place first. Any unit can stand on open ground, so that is preferred. */
function freeTilesAround(board: Board, { x, y }: Tile, pieces: { x: number | null; y: number | null }[]): Tile[] {
  const { ground } = board;
  const taken = new Set(pieces.map((piece) => `${piece.x ?? ""} ${piece.y ?? ""}`));
  const distance = (tile: Tile) => Math.abs(tile.x - x) + 2 * Math.abs(tile.y - y);
  const free = range(ground.width * ground.depth)
    .map((i) => ({ x: ground.x + (i % ground.width), y: ground.y + Math.floor(i / ground.width) }))
    .filter((tile) => !taken.has(`${tile.x} ${tile.y}`))
    .sort((p, q) => distance(p) - distance(q));
  const open = free.filter((tile) => terrainAt(board, tile) === board.terrain[0]);
  return open.length >= board.pieces.length
    ? open
    : free.filter((tile) => ["open", "difficult", "cover"].includes(terrainAt(board, tile)?.sort ?? ""));
}

const freeTilesNear = (board: Board, side: Side, pieces = board.pieces) =>
  freeTilesAround(board, piecesOf(board, side).map(tileOf).findLast(Boolean) ?? board.ground, pieces);

/** A late unit comes on at its tile in `a_at`. These are for those that have none yet: by the middle of their own edge. */
function entrancesOf(board: BoardInPlay, side: Side, pieces = board.pieces): string[] {
  const { width, depth } = board.ground;
  const isFar = ["south", "east"].includes(board.edgeOfA) === (side === "a");
  const middle = ["north", "south"].includes(board.edgeOfA)
    ? { x: Math.floor(width / 2), y: isFar ? depth - 1 : 0 }
    : { x: isFar ? width - 1 : 0, y: Math.floor(depth / 2) };
  return freeTilesAround(board, middle, pieces).map(tileName);
}

/** A side's `a_at`, in which the units that are yet to arrive keep their tiles. */
function startsOf(
  document: Document,
  battle: Path,
  board: BoardInPlay,
  side: Side,
  tileFor: (piece: Piece) => Tile | undefined,
  taken: Piece[],
) {
  const listed = wordsIn(document.read([...battle, `${side}_at`]));
  const entrances = piecesOf(board, side).some(isAwaited) ? entrancesOf(board, side, taken) : [];
  return listText(
    piecesOf(board, side).map((piece, i) => {
      const tile = tileFor(piece);
      return tile ? tileName(tile) : (listed[i] ?? entrances.shift() ?? tileName(board.ground));
    }),
  );
}

/** A unit that is given a tile has not escaped. */
function callBack(document: Document, entry: Path) {
  const conditions = wordsIn(document.read([...entry, "conditions"]));
  const others = conditions.filter((word) => word.toLowerCase() !== "escaped");
  if (others.length < conditions.length)
    put(document, [...entry, "conditions"], others.length > 0 ? listText(others) : undefined);
}

function setTile(document: Document, entry: Path, tile: Tile) {
  const isTable = document.has(entry) && typeof document.read(entry) !== "string";
  document.set(isTable ? [...entry, "at"] : entry, quoted(tileName(tile)));
}

/** Units that deployed by themselves are given the tiles that they have. */
export function moveUnit(document: Document, battle: Path, board: BoardInPlay, moved: Piece, to: Tile): void {
  const entry = [...positionOf(battle), moved.tag];
  if (positionHasTiles(document, battle)) {
    for (const piece of board.pieces.filter((other) => !hasTiles(document, battle, sideOf(other)))) {
      const tile = tileOf(piece);
      if (tile) setTile(document, [...positionOf(battle), piece.tag], tile);
    }
    setTile(document, entry, to);
  } else {
    if (board.ground.map === null) throw new Refusal("Lay out a map first, to place units on.");
    const taken = board.pieces.map((piece) => (piece.tag === moved.tag ? { ...piece, ...to } : piece));
    const spare = board.pieces.every(tileOf) ? [] : freeTilesNear(board, sideOf(moved), taken);
    const tileFor = (piece: Piece) =>
      piece.tag === moved.tag ? to : isAwaited(piece) ? undefined : (tileOf(piece) ?? spare.pop() ?? to);
    for (const side of sides)
      put(document, [...battle, `${side}_at`], startsOf(document, battle, board, side, tileFor, taken));
    spellOut(document, entry);
  }
  for (const key of ["fate", "began_at", "equipment_at"]) document.remove([...entry, key]);
  if (moved.state === "escaped") callBack(document, entry);
  disengage(document, battle, moved);
}

/** Once a position has tiles, nothing shows `a_at` and `b_at`. They move to where the units are, so that they stand in no map's way. */
export function bringStartsAlong(document: Document, battle: Path, board: BoardInPlay): void {
  if (!positionHasTiles(document, battle)) return;
  const taken = [...board.pieces];
  for (const side of sides.filter((either) => document.has([...battle, `${either}_at`]))) {
    const spare = freeTilesNear(board, side, taken);
    const tileFor = (piece: Piece) => {
      if (isAwaited(piece)) return undefined;
      const tile = tileOf(piece) ?? spare.shift() ?? { x: 0, y: 0 };
      taken.push({ ...piece, ...tile });
      return tile;
    };
    document.set([...battle, `${side}_at`], startsOf(document, battle, board, side, tileFor, taken));
  }
}

/** A unit keeps its wounds and orders whatever its fate. One that stands again comes back beside its fellows. */
export function setFate(
  document: Document,
  battle: Path,
  board: BoardInPlay,
  piece: Piece,
  fate: string | undefined,
): void {
  const entry = [...positionOf(battle), piece.tag];
  if (fate !== undefined && fate !== quoted("standing")) {
    disengage(document, battle, piece);
    for (const key of ["at", "began_at"]) document.remove([...entry, key]);
    put(document, document.keys(entry).some((key) => key !== "fate") ? [...entry, "fate"] : entry, fate);
  } else if (positionHasTiles(document, battle) && !tileOf(piece) && !isAwaited(piece)) {
    moveUnit(document, battle, board, piece, freeTilesNear(board, sideOf(piece))[0] ?? board.ground);
  } else {
    spellOut(document, entry);
    document.remove([...entry, "fate"]);
  }
}

export function deployAfresh(document: Document, battle: Path): void {
  for (const key of placingKeys) put(document, [...battle, key], undefined);
}

/** Takes an army's places, wounds and engagements away, so that another deploys by itself. The other side stays as it stands. */
export function clearSide(document: Document, battle: Path, side: Side): void {
  document.remove([...battle, `${side}_at`]);
  document.removeAll(
    positionOf(battle),
    entriesIn(document, battle, side).flatMap((entry) => entry.slice(-1)),
  );
  retagEngaged(document, battle, side, () => undefined);
}

/** Tags are places in an army's list. When that changes, each unit keeps its tile and wounds, and a new one stands beside the others. */
export function followUnits(document: Document, battle: Path, board: BoardInPlay, side: Side, names: string[]): void {
  const before = piecesOf(board, side);
  const unclaimed = [...before];
  const free = freeTilesNear(board, side);
  const entrances = entrancesOf(board, side);
  const units = names.map((name, i) => {
    const place = unclaimed.findIndex(({ unit }) => unit === name);
    const [old] = place < 0 ? [] : unclaimed.splice(place, 1);
    const isLate = contents.peek().lateUnits.includes(name);
    const entrance = isLate && !old ? entrances.shift() : undefined;
    return {
      tag: `${side}${i + 1}`,
      old,
      isLate,
      tile: entrance ?? tileName((old && tileOf(old)) ?? free.shift() ?? board.ground),
    };
  });

  const starts = [...battle, `${side}_at`];
  const listed = wordsIn(document.read(starts));
  if (listed.length > 0)
    document.set(starts, listText(units.map(({ old, tile }) => (old && listed[before.indexOf(old)]) ?? tile)));

  const needsTiles = hasTiles(document, battle, side);
  const tags = new Map(units.flatMap(({ tag, old }) => (old ? [[old.tag, tag] as const] : [])));
  document.removeAll(
    positionOf(battle),
    before.map(({ tag }) => tag).filter((tag) => !tags.has(tag)),
  );
  document.rename(positionOf(battle), tags);
  const newcomers = units
    .filter(({ old, isLate }) => !old && !isLate)
    .map(({ tag, tile }) => [tag, quoted(tile)] as const);
  if (needsTiles && newcomers.length > 0) document.setAll(positionOf(battle), newcomers);
  retagEngaged(document, battle, side, (tag) => tags.get(tag));
}
