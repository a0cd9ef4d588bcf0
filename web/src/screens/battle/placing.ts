// The edits that put units on a battle's map. The engine says whether the result is legal.
import { isSameQuestion, type Job, jobNamed } from "../../engine/job";
import { call } from "../../engine/pool";
import { type FormKey, isFailure, type Path, type Request } from "../../engine/protocol";
import { type Board, boardOf, type Piece, sideOf, symbolAt, type Tile, tileName, tileOf } from "../../field/board";
import { wordsInForce } from "../../forms/keys";
import { enemyOf, type Side, sides } from "../../report/answer";
import { requestOf } from "../../shell/Jobs";
import type { Document } from "../../study/Document";
import { filesNow, keysNow, put, Refusal, requireOwn } from "../../study/editing";
import { listText, quoted } from "../../study/toml";
import { range } from "../../ui/lists";

export const placingKeys = ["a_at", "b_at", "position"];
export const positionOf = (battle: Path): Path => [...battle, "position"];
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

/** For an edit, which must not go by a board that is out of date. */
export async function boardNow(battle: Path): Promise<Board> {
  await requireOwnPlaces(battle);
  const request = boardRequest(battle, await keysNow(positionOf(battle)));
  const shown = boardJob(battle).finished.peek();
  const files = filesNow();
  const reply =
    request &&
    (shown && isSameQuestion(shown.question, { request, files }) ? shown : await call("ask", request, files));
  const board = reply && !isFailure(reply) ? boardOf(reply.answer) : undefined;
  if (!board) throw new Refusal("Mend the study's errors first.");
  return board;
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
const positionHasTiles = (document: Document, battle: Path) => sides.some((side) => hasTiles(document, battle, side));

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

/** Open tiles with none of `pieces` on them, the nearest to a side's units first. */
function freeTilesNear(board: Board, side: Side, pieces = board.pieces): Tile[] {
  const { ground } = board;
  const { x, y } = piecesOf(board, side).map(tileOf).findLast(Boolean) ?? ground;
  const taken = new Set(pieces.map((piece) => `${piece.x ?? ""} ${piece.y ?? ""}`));
  const distance = (tile: Tile) => Math.abs(tile.x - x) + 2 * Math.abs(tile.y - y);
  return range(ground.width * ground.depth)
    .map((i) => ({ x: ground.x + (i % ground.width), y: ground.y + Math.floor(i / ground.width) }))
    .filter((tile) => symbolAt(ground, tile) === "." && !taken.has(`${tile.x} ${tile.y}`))
    .sort((p, q) => distance(p) - distance(q));
}

function setTile(document: Document, entry: Path, tile: Tile) {
  const isTable = document.has(entry) && typeof document.read(entry) !== "string";
  document.set(isTable ? [...entry, "at"] : entry, quoted(tileName(tile)));
}

/** Units that deployed by themselves are given the tiles that they have. */
export function moveUnit(document: Document, battle: Path, board: Board, moved: Piece, to: Tile): void {
  const entry = [...positionOf(battle), moved.tag];
  if (positionHasTiles(document, battle)) {
    for (const piece of board.pieces.filter((other) => !hasTiles(document, battle, sideOf(other)))) {
      const tile = tileOf(piece);
      if (tile) setTile(document, [...positionOf(battle), piece.tag], tile);
    }
    setTile(document, entry, to);
  } else {
    if (board.ground.map === null) throw new Refusal("Lay out a map first, to place units on.");
    const spare = board.pieces.every(tileOf)
      ? []
      : freeTilesNear(board, sideOf(moved), [...board.pieces, { ...moved, ...to }]);
    const tileFor = (piece: Piece) => (piece.tag === moved.tag ? to : (tileOf(piece) ?? spare.pop() ?? to));
    for (const side of sides)
      put(
        document,
        [...battle, `${side}_at`],
        listText(piecesOf(board, side).map((piece) => tileName(tileFor(piece)))),
      );
    spellOut(document, entry);
  }
  for (const key of ["fate", "began_at", "equipment_at"]) document.remove([...entry, key]);
  disengage(document, battle, moved);
}

/** Once a position has tiles, nothing shows `a_at` and `b_at`. They move to where the units are, so that they stand in no map's way. */
export function bringStartsAlong(document: Document, battle: Path, board: Board): void {
  if (!positionHasTiles(document, battle)) return;
  const taken = [...board.pieces];
  for (const side of sides.filter((either) => document.has([...battle, `${either}_at`]))) {
    const spare = freeTilesNear(board, side, taken);
    const starts = piecesOf(board, side).map((piece) => ({
      ...piece,
      ...(tileOf(piece) ?? spare.shift() ?? { x: 0, y: 0 }),
    }));
    taken.push(...starts);
    document.set([...battle, `${side}_at`], listText(starts.map(tileName)));
  }
}

/** A unit keeps its wounds and orders whatever its fate. One that stands again comes back beside its fellows. */
export function setFate(document: Document, battle: Path, board: Board, piece: Piece, fate: string | undefined): void {
  const entry = [...positionOf(battle), piece.tag];
  if (fate !== undefined && fate !== quoted("standing")) {
    disengage(document, battle, piece);
    for (const key of ["at", "began_at"]) document.remove([...entry, key]);
    put(document, document.keys(entry).some((key) => key !== "fate") ? [...entry, "fate"] : entry, fate);
  } else if (positionHasTiles(document, battle) && !tileOf(piece)) {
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
export function followUnits(document: Document, battle: Path, board: Board, side: Side, names: string[]): void {
  const before = piecesOf(board, side);
  const unclaimed = [...before];
  const free = freeTilesNear(board, side);
  const units = names.map((name, i) => {
    const place = unclaimed.findIndex(({ unit }) => unit === name);
    const [old] = place < 0 ? [] : unclaimed.splice(place, 1);
    return { tag: `${side}${i + 1}`, old, tile: tileName((old && tileOf(old)) ?? free.shift() ?? board.ground) };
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
  const newcomers = units.filter(({ old }) => !old).map(({ tag, tile }) => [tag, quoted(tile)] as const);
  if (needsTiles && newcomers.length > 0) document.setAll(positionOf(battle), newcomers);
  retagEngaged(document, battle, side, (tag) => tags.get(tag));
}
