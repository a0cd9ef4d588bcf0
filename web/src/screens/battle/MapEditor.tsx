// The map with its units, and the tools that change them.
import { useState } from "preact/hooks";
import type { Form, FormKey, Path } from "../../engine/protocol";
import { vocabulary } from "../../engine/vocabulary";
import {
  type Board,
  describePiece,
  isObjective,
  type Piece,
  pieceAt,
  terrains,
  type Tile,
  tileName,
} from "../../field/board";
import { Field } from "../../field/Field";
import { Swatch } from "../../field/layers";
import { Roster } from "../../field/Roster";
import { Field as Labelled, TextInput } from "../../forms/inputs";
import { wordsInForce } from "../../forms/keys";
import { type SetKey, TableForm } from "../../forms/TableForm";
import type { Document } from "../../study/Document";
import {
  edit,
  type EditOptions,
  keysNow,
  newErrorsIn,
  optionsForKey,
  put,
  Refusal,
  requireOwn,
  valueFor,
} from "../../study/editing";
import { written } from "../../study/inspection";
import { mapText, quoted } from "../../study/toml";
import { Fold } from "../../ui/controls";
import { number } from "../../ui/format";
import { range } from "../../ui/lists";
import {
  boardNow,
  bringStartsAlong,
  deployAfresh,
  moveUnit,
  placingKeys,
  positionOf,
  setFate,
  spellOut,
} from "./placing";

export const blankMap = (width = 12, depth = 10): string[] => range(depth).map(() => ".".repeat(width));

const toolHints = new Map([
  ["units", "Pick a unit to move it or to mark its wounds."],
  [
    "objective",
    "The attacker wins at once by taking this tile, or by breaking this wall or gate. Pick it again to take it away.",
  ],
]);

function painted(rows: string[], tiles: Tile[], symbol: string): string[] {
  const changed = [...rows];
  for (const { x, y } of tiles)
    changed[y] = `${changed[y]?.slice(0, x) ?? ""}${symbol}${changed[y]?.slice(x + 1) ?? ""}`;
  return changed;
}

const rowsIn = (keys: FormKey[]) => wordsInForce(keys, "map");

/** A map that was typed with spaces between its tiles keeps them. */
async function putMap(document: Document, battle: Path, rows: string[]) {
  const isSpaced = /\S \S/.test(String(document.read([...battle, "map"])));
  put(document, [...battle, "map"], mapText(rows.map((row) => (isSpaced ? Array.from(row).join(" ") : row))));
  if (document.has(positionOf(battle)) && (await newErrorsIn(document)).length > 0)
    bringStartsAlong(document, battle, await boardNow(battle));
}

function Size({ battle, rows }: { battle: Path; rows: string[] }) {
  const most = vocabulary.value?.limits.mapSide ?? 0;
  const sides = [
    ["Columns", rows[0]?.length ?? 0],
    ["Rows", rows.length],
  ] as const;
  const resize = (label: string) => (text: string, isSameWord: boolean) =>
    edit(
      async (document) => {
        const size = Number(text);
        if (!Number.isInteger(size) || size < 1 || size > most)
          throw new Refusal(`A map has from 1 to ${number(most)} tiles a side.`);
        const now = rowsIn(await keysNow(battle));
        const [width, depth] = label === "Columns" ? [size, now.length] : [now[0]?.length ?? 0, size];
        await putMap(
          document,
          battle,
          range(depth).map((y) => (now[y] ?? "").padEnd(width, ".").slice(0, width)),
        );
      },
      { ...optionsForKey([...battle, "map", label], text, isSameWord), refusal: "The map keeps its size." },
    );
  return (
    <div class="size">
      {sides.map(([label, size]) => (
        <Labelled key={label} label={label}>
          {(labels) => (
            <TextInput {...labels} value={String(size)} step={1} inputMode="numeric" onText={resize(label)} />
          )}
        </Labelled>
      ))}
    </div>
  );
}

/** They need no board, so they can mend a battle that has none. */
export function Terms({ battle, form }: { battle: Path; form: Form }) {
  const rows = rowsIn(form.keys);
  const hasWidth = rows.length === 0 || written.value.has([...battle, "width"]);
  const omit = ["name", "a", "b", "map", "play", ...placingKeys, ...(hasWidth ? [] : ["width"])];
  const hasProblems = form.keys.some(({ key, problems }) => problems.length > 0 && !omit.includes(key));
  return (
    <Fold title="The map's size, and the terms" isOpen={hasProblems}>
      {rows.length > 0 && <Size battle={battle} rows={rows} />}
      <TableForm path={battle} omit={omit} />
      {written.value.has(positionOf(battle)) && (
        <TableForm path={positionOf(battle)} first={["round", "turn"]} omit={["*"]} />
      )}
    </Fold>
  );
}

type PieceChange = (document: Document, board: Board, piece: Piece) => void;

/** Runs a change of one unit, as the board then has it. */
const editPiece = (battle: Path, tag: string, change: PieceChange, options: EditOptions) =>
  edit(async (document) => {
    const board = await boardNow(battle);
    for (const piece of board.pieces.filter((other) => other.tag === tag)) change(document, board, piece);
  }, options);

function UnitState({ battle, piece, onClose }: { battle: Path; piece: Piece; onClose: () => void }) {
  const entry = [...positionOf(battle), piece.tag];
  const set: SetKey = ({ key }, value, isSameWord) => {
    const options = { ...optionsForKey([...entry, key], value, isSameWord), refusal: `${piece.unit} stays as it was.` };
    if (key === "fate" && typeof value !== "function")
      return editPiece(
        battle,
        piece.tag,
        (document, board, now) => setFate(document, battle, board, now, value),
        options,
      );
    return edit(async (document) => {
      requireOwn((await keysNow(battle)).filter((other) => other.key === "position"));
      const toml = await valueFor(entry, key, value);
      if (toml === undefined && !document.has([...entry, key])) return;
      spellOut(document, entry);
      if (toml !== undefined && !document.has(entry) && document.has(positionOf(battle)))
        document.set(entry, [[key, toml]]);
      else put(document, [...entry, key], toml);
    }, options);
  };
  return (
    <section class="card unit-state" aria-label="The chosen unit">
      <div class="toolbar">
        <h2>{describePiece(piece)}</h2>
        <button class="quiet" onClick={onClose}>
          Done
        </button>
      </div>
      <p class="hint">Pick an empty tile to move it there.</p>
      <TableForm path={entry} first={["health", "fate", "facing", "stance", "conditions"]} omit={["at"]} onSet={set} />
    </section>
  );
}

export function MapEditor({ battle, form, board }: { battle: Path; form: Form; board: Board }) {
  const [tool, setTool] = useState("units");
  const [tag, setTag] = useState<string>();
  const [stroke, setStroke] = useState<Tile[]>([]);
  const rows = rowsIn(form.keys);
  const hasMap = rows.length > 0;
  const symbol = hasMap ? terrains.find(({ name }) => name === tool)?.symbol : undefined;
  const chosen = board.pieces.find((piece) => piece.tag === tag);

  const move = ({ tag: moved, unit }: Piece, to: Tile) => {
    const refusal = `${unit} cannot stand on ${tileName(to)}.`;
    void editPiece(battle, moved, (document, now, piece) => moveUnit(document, battle, now, piece, to), { refusal });
  };
  // A stroke goes round the units that cannot stand on what it paints.
  const paint = async (tiles: Tile[], brush: string) => {
    const empty = tiles.filter((tile) => !pieceAt(board, tile));
    await edit(
      async (document) => {
        const now = rowsIn(await keysNow(battle));
        await putMap(document, battle, painted(now, tiles, brush));
        if (empty.length > 0 && (await newErrorsIn(document)).length > 0)
          await putMap(document, battle, painted(now, empty, brush));
      },
      { refusal: "The map stays as it was." },
    );
    setStroke((now) => (now === tiles ? [] : now));
  };
  const onPick = (tile: Tile) => {
    const piece = pieceAt(board, tile);
    if (symbol !== undefined) void paint([tile], symbol);
    else if (hasMap && tool === "objective")
      void edit(
        (document) =>
          put(document, [...battle, "objective"], isObjective(board, tile) ? undefined : quoted(tileName(tile))),
        { refusal: "That cannot be the objective." },
      );
    else if (piece) setTag(piece.tag === tag ? undefined : piece.tag);
    else if (chosen) move(chosen, tile);
  };
  const onStroke = (tiles: Tile[], isDone: boolean) => {
    setStroke(isDone && symbol === undefined ? [] : tiles);
    const [dragged, to] = [tiles[0] && pieceAt(board, tiles[0]), tiles.at(-1)];
    if (isDone && symbol !== undefined) void paint(tiles, symbol);
    else if (isDone && tool === "units" && dragged && to && !pieceAt(board, to)) move(dragged, to);
  };

  // The board is the engine's. A stroke in progress is drawn over it.
  const dragged = tool === "units" && stroke[0] ? pieceAt(board, stroke[0]) : undefined;
  const fitsBoard = hasMap && rows.length === board.ground.depth && rows[0]?.length === board.ground.width;
  const shown = {
    ...board,
    ground: fitsBoard
      ? { ...board.ground, map: (symbol === undefined ? rows : painted(rows, stroke, symbol)).join("") }
      : board.ground,
    pieces: board.pieces.map((piece) => (piece === dragged ? { ...piece, ...stroke.at(-1) } : piece)),
  };
  const layOut = () =>
    edit(
      (document) => {
        deployAfresh(document, battle);
        for (const key of ["width", "distance"]) put(document, [...battle, key], undefined);
        put(
          document,
          [...battle, "map"],
          mapText(blankMap(Math.max(12, board.ground.width), Math.max(10, board.ground.depth))),
        );
      },
      { refusal: "There is no map yet." },
    );

  return (
    <div class="beside">
      <div>
        {hasMap ? (
          <div class="switch tools" role="group" aria-label="Tool">
            {["units", ...terrains.map(({ name }) => name), "objective"].map((name) => (
              <button
                key={name}
                aria-pressed={name === tool}
                onClick={() => {
                  setTool(name);
                  setTag(undefined);
                }}
              >
                {name === "units" && "Move and wound"}
                {name === "objective" && "★ objective"}
                {terrains.some((terrain) => terrain.name === name) && (
                  <>
                    <Swatch name={name} />
                    {name}
                  </>
                )}
              </button>
            ))}
          </div>
        ) : (
          <p>
            They meet on open ground. <button onClick={() => void layOut()}>Lay out a map</button>
          </p>
        )}
        <Field board={shown} chosen={tag} onPick={onPick} onStroke={onStroke} takesTouch={symbol !== undefined} />
      </div>
      <div>
        {chosen ? (
          <UnitState key={chosen.tag} battle={battle} piece={chosen} onClose={() => setTag(undefined)} />
        ) : (
          <p class="hint">{toolHints.get(tool) ?? "Pick tiles, or drag over them."}</p>
        )}
        <Roster
          board={board}
          chosen={tag}
          onChoose={(picked) => {
            setTag(picked);
            setTool("units");
          }}
        />
        <Terms battle={battle} form={form} />
        {placingKeys.some((key) => written.value.has([...battle, key])) && (
          <button
            class="link"
            onClick={() =>
              void edit((document) => deployAfresh(document, battle), {
                news: "The armies deploy by themselves, unwounded.",
              })
            }
          >
            Clear the places and wounds
          </button>
        )}
      </div>
    </div>
  );
}
