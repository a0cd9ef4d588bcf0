// The map with its units, and the tools that change them.
import { useState } from "preact/hooks";
import type { Form, Path } from "../../engine/protocol";
import { vocabulary } from "../../engine/vocabulary";
import { type Board, describePiece, isAwaited, type Piece, pieceAt, type Tile, tileName } from "../../field/board";
import { Field } from "../../field/Field";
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
import { contents, written } from "../../study/inspection";
import { mapText, quoted } from "../../study/toml";
import { Fold, Switch, useChoice } from "../../ui/controls";
import { useEnclosingMark } from "../../ui/enclosing";
import { number } from "../../ui/format";
import { range } from "../../ui/lists";
import { blankMap, blankRow, painted, putMap, rowsIn } from "./maps";
import { Palette, type Tool } from "./Palette";
import {
  type BoardInPlay,
  boardNow,
  deployAfresh,
  moveUnit,
  placingKeys,
  positionHasTiles,
  positionOf,
  setFate,
  spellOut,
} from "./placing";
import { TerrainEditor } from "./TerrainEditor";

const missions = {
  title: "Missions",
  keys: ["a_holds", "b_holds", "a_escapes", "b_escapes", "a_destroys", "b_destroys", "until"],
};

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
          range(depth).map((y) => ((now[y] ?? "") + blankRow(width)).slice(0, width)),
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
  const omit = ["name", "a", "b", "map", "play", ...placingKeys, ...missions.keys, ...(hasWidth ? [] : ["width"])];
  const hasProblems = form.keys.some(({ key, problems }) => problems.length > 0 && !omit.includes(key));
  return (
    <>
      <Fold title="The map's size, and the terms" isOpen={hasProblems}>
        {rows.length > 0 && <Size battle={battle} rows={rows} />}
        <TableForm path={battle} omit={omit} />
        {written.value.has(positionOf(battle)) && (
          <TableForm path={positionOf(battle)} first={["round", "turn"]} omit={["*"]} />
        )}
      </Fold>
      <TableForm path={battle} first={[]} group={missions} omit={["*"]} isQuiet />
    </>
  );
}

type PieceChange = (document: Document, board: BoardInPlay, piece: Piece) => void | Promise<void>;

/** Runs a change of one unit, as the board then has it. */
const editPiece = (battle: Path, tag: string, change: PieceChange, options: EditOptions) =>
  edit(async (document) => {
    const board = await boardNow(battle);
    for (const piece of board.pieces.filter((other) => other.tag === tag)) await change(document, board, piece);
  }, options);

/** Until a position gives the units their tiles, a late unit's tile is where it will come on. */
const isGivenEntrance = (battle: Path, piece: Piece) => isAwaited(piece) && !positionHasTiles(written.peek(), battle);

function move(battle: Path, piece: Piece, to: Tile) {
  const isEntrance = isGivenEntrance(battle, piece);
  const change: PieceChange = async (document, board, now) => {
    const [fixed] = isEntrance ? wordsInForce(await keysNow(["units", now.unit]), "arrives_at") : [];
    if (fixed !== undefined)
      throw new Refusal(`${now.unit} has orders to arrive at ${fixed}. Change that in its form.`);
    moveUnit(document, battle, board, now, to);
  };
  void editPiece(battle, piece.tag, change, {
    refusal: `${piece.unit} cannot stand on ${tileName(to)}.`,
    news: isEntrance ? `${piece.unit} will come on at ${tileName(to)}.` : undefined,
  });
}

function UnitState({ battle, piece, onClose }: { battle: Path; piece: Piece; onClose: () => void }) {
  const sheet = useEnclosingMark("sheet");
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
    <section class="card unit-state sheet" aria-label="The chosen unit" ref={sheet}>
      <div class="toolbar">
        <h2>{describePiece(piece)}</h2>
        <button class="quiet" onClick={onClose}>
          Done
        </button>
      </div>
      <p class="hint">
        {isGivenEntrance(battle, piece)
          ? "Pick the tile where it is to come on."
          : "Pick an empty tile to move it there."}
      </p>
      <TableForm path={entry} first={["health", "fate", "facing", "stance", "conditions"]} omit={["at"]} onSet={set} />
    </section>
  );
}

export function MapEditor({ battle, form, board }: { battle: Path; form: Form; board: Board }) {
  const [tool, setTool] = useState<Tool>("units");
  const [tag, setTag] = useState<string>();
  const [stroke, setStroke] = useState<Tile[]>([]);
  const swipe = useChoice([
    { value: "scrolls", label: "A swipe scrolls" },
    { value: "paints", label: "A swipe paints" },
  ]);
  const rows = rowsIn(form.keys);
  const hasMap = rows.length > 0;
  const { terrain } = contents.value;
  const brush = hasMap && typeof tool !== "string" ? terrain.find((kind) => kind.terrain === tool.terrain) : undefined;
  const letter = brush?.letter === "" ? undefined : brush?.letter;
  const chosen = board.pieces.find((piece) => piece.tag === tag);

  // A stroke goes round the units that cannot stand on what it paints.
  const paint = async (tiles: Tile[], drawnAs: string) => {
    const empty = tiles.filter((tile) => !pieceAt(board, tile));
    await edit(
      async (document) => {
        const now = rowsIn(await keysNow(battle));
        await putMap(document, battle, painted(now, tiles, drawnAs));
        if (empty.length > 0 && (await newErrorsIn(document)).length > 0)
          await putMap(document, battle, painted(now, empty, drawnAs));
      },
      { refusal: "The map stays as it was." },
    );
    setStroke((now) => (now === tiles ? [] : now));
  };
  const onPick = (tile: Tile) => {
    const piece = pieceAt(board, tile);
    if (letter !== undefined) void paint([tile], letter);
    else if (hasMap && tool === "objective")
      void edit(
        async (document) => {
          const isSame = wordsInForce(await keysNow(battle), "objective")[0] === tileName(tile);
          put(document, [...battle, "objective"], isSame ? undefined : quoted(tileName(tile)));
        },
        { refusal: "That cannot be the objective." },
      );
    else if (piece) setTag(piece.tag === tag ? undefined : piece.tag);
    else if (chosen) move(battle, chosen, tile);
  };
  const onStroke = (tiles: Tile[], isDone: boolean) => {
    setStroke(isDone && letter === undefined ? [] : tiles);
    const [dragged, to] = [tiles[0] && pieceAt(board, tiles[0]), tiles.at(-1)];
    if (isDone && letter !== undefined) void paint(tiles, letter);
    else if (isDone && tool === "units" && dragged && to && !pieceAt(board, to)) move(battle, dragged, to);
  };

  // The board is the engine's. A stroke in progress is drawn over it, perhaps in a terrain that it lacks.
  const dragged = tool === "units" && stroke[0] ? pieceAt(board, stroke[0]) : undefined;
  const fitsBoard = hasMap && rows.length === board.ground.depth && rows[0]?.length === board.ground.width;
  const shown = {
    ...board,
    terrain: fitsBoard ? terrain : board.terrain,
    ground: fitsBoard
      ? { ...board.ground, map: (letter === undefined ? rows : painted(rows, stroke, letter)).join("") }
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
          <Palette
            tool={tool}
            onPick={(picked) => {
              setTool(picked);
              setTag(undefined);
            }}
          />
        ) : (
          <p>
            They meet on open ground. <button onClick={() => void layOut()}>Lay out a map</button>
          </p>
        )}
        {letter !== undefined && (
          <div class="for-touch">
            <Switch label="What a swipe does" {...swipe} />
          </div>
        )}
        <Field
          board={shown}
          chosen={tag}
          onPick={onPick}
          onStroke={onStroke}
          takesTouch={letter !== undefined && swipe.value === "paints"}
        />
      </div>
      <div>
        {chosen && <UnitState key={chosen.tag} battle={battle} piece={chosen} onClose={() => setTag(undefined)} />}
        {brush && (
          <TerrainEditor
            key={brush.terrain}
            terrain={brush}
            isNew={typeof tool !== "string" && tool.isNew}
            onPick={setTool}
          />
        )}
        {!hasMap && !chosen && <p class="hint">Pick a unit to mark its wounds.</p>}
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
