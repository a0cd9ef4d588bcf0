import { useId, useRef, useState } from "preact/hooks";
import { isPress, takeArrow, useWidth } from "../ui/controls";
import { clamp } from "../ui/lists";
import { type Board, describeTile, type Mark, type Tile } from "./board";
import { GroundLayer, MarkShape, ObjectiveShape, PieceShape, Rulers, ThingShape } from "./layers";
import { Legend } from "./Legend";

interface Props {
  board: Board;
  /** A unit's tag. */
  chosen?: string;
  /** A click, a tap or Enter. */
  onPick: (tile: Tile) => void;
  /** The tiles that the pointer has been over since it was pressed. */
  onStroke?: (tiles: Tile[], isDone: boolean) => void;
  /** Otherwise a finger scrolls, and only a mouse makes a stroke. */
  takesTouch?: boolean;
  marks?: Mark[];
}

const gutter = 0.9;
/** In pixels. Below the first, a unit's label is too small to read. */
const [legibleTile, largestTile] = [25, 52];

/** The tiles after `from` on the straight way to `to`, since a quick pointer skips some. */
function tilesBetween(from: Tile, to: Tile): Tile[] {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
  const along = (start: number, end: number, step: number) => Math.round(start + ((end - start) * (step + 1)) / steps);
  return Array.from({ length: steps }, (_, step) => ({ x: along(from.x, to.x, step), y: along(from.y, to.y, step) }));
}

export function Field({ board, chosen, onPick, onStroke, takesTouch = false, marks = [] }: Props) {
  const { ground } = board;
  const id = useId();
  const [frame, width] = useWidth<HTMLDivElement>();
  const picture = useRef<SVGSVGElement>(null);
  const ring = useRef<SVGRectElement>(null);
  const stroke = useRef<Tile[]>([]);
  const [cursor, setCursor] = useState<Tile>();
  const [scrolled, setScrolled] = useState({ x: 0, y: 0 });
  const [zoom, setZoom] = useState<number>();

  const fitting = Math.min(
    largestTile,
    (width - 4) / (ground.width + gutter),
    (0.72 * innerHeight) / (ground.depth + gutter),
  );
  const tile = zoom ?? Math.max(fitting, legibleTile);
  const within = (x: number, y: number) => ({
    x: clamp(x, ground.x, ground.x + ground.width - 1),
    y: clamp(y, ground.y, ground.y + ground.depth - 1),
  });
  const tileUnder = (event: MouseEvent) => {
    const box = picture.current?.getBoundingClientRect() ?? new DOMRect();
    return within(
      ground.x + Math.floor((event.clientX - box.left) / tile - gutter),
      ground.y + Math.floor((event.clientY - box.top) / tile - gutter),
    );
  };

  const onPointerDown = (event: PointerEvent) => {
    stroke.current =
      onStroke && event.button === 0 && (takesTouch || event.pointerType === "mouse") ? [tileUnder(event)] : [];
    if (stroke.current.length > 0) picture.current?.setPointerCapture(event.pointerId);
  };
  const onPointerMove = (event: PointerEvent) => {
    const under = tileUnder(event);
    if (under.x !== cursor?.x || under.y !== cursor.y) setCursor(under);
    const last = stroke.current.at(-1);
    const further = last && event.buttons !== 0 ? tilesBetween(last, under) : [];
    if (further.length === 0) return;
    stroke.current = [...stroke.current, ...further];
    onStroke?.(stroke.current, false);
  };
  const onPointerUp = () => {
    if (stroke.current.length > 1) onStroke?.(stroke.current, true);
  };
  const onClick = (event: MouseEvent) => {
    setCursor(tileUnder(event));
    if (stroke.current.splice(0).length <= 1) onPick(tileUnder(event));
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const way = takeArrow(event);
    if (way) {
      setCursor(cursor ? within(cursor.x + way.x, cursor.y + way.y) : { x: ground.x, y: ground.y });
      requestAnimationFrame(() => ring.current?.scrollIntoView({ block: "nearest", inline: "nearest" }));
    } else if (isPress(event) && cursor) {
      event.preventDefault();
      onPick(cursor);
    }
  };

  return (
    <div class="battlefield" ref={frame}>
      <div class="toolbar">
        <p class="readout" role="status">
          {cursor ? describeTile(board, cursor, marks) : "Pick a tile to see what is on it."}
        </p>
        <div class="switch" role="group" aria-label="Zoom">
          <button data-repeats aria-label="Zoom out" onClick={() => setZoom(Math.max(fitting / 2, tile / 1.3))}>
            −
          </button>
          <button onClick={() => setZoom(fitting)}>Fit</button>
          <button data-repeats aria-label="Zoom in" onClick={() => setZoom(Math.min(2 * largestTile, tile * 1.3))}>
            +
          </button>
        </div>
      </div>
      <div
        class="ground"
        tabIndex={0}
        role="group"
        aria-label="The field. The arrow keys move over it, and Enter picks a tile."
        onKeyDown={onKeyDown}
        onScroll={({ currentTarget }) => setScrolled({ x: currentTarget.scrollLeft, y: currentTarget.scrollTop })}
      >
        <svg
          ref={picture}
          aria-hidden="true"
          class={takesTouch ? "painting" : undefined}
          width={(ground.width + gutter) * tile}
          height={(ground.depth + gutter) * tile}
          viewBox={`${ground.x - gutter} ${ground.y - gutter} ${ground.width + gutter} ${ground.depth + gutter}`}
          {...{ onPointerDown, onPointerMove, onPointerUp, onClick }}
        >
          <GroundLayer board={board} id={id} />
          {board.things.map((thing, i) => (
            <ThingShape key={i} thing={thing} rubble={board.terrain[1]} />
          ))}
          {board.objectives.map((objective, i) => (
            <ObjectiveShape key={i} {...objective} />
          ))}
          {marks.map((mark, i) => (
            <MarkShape key={i} {...mark} />
          ))}
          {board.pieces.map((piece) => (
            <PieceShape key={piece.tag} piece={piece} isChosen={piece.tag === chosen} />
          ))}
          {cursor && <rect ref={ring} class="cursor" x={cursor.x} y={cursor.y} width={1} height={1} />}
          <Rulers ground={ground} gutter={gutter} scrolled={{ x: scrolled.x / tile, y: scrolled.y / tile }} />
        </svg>
      </div>
      <Legend board={board} />
    </div>
  );
}
