import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { isPress, Switch, takeArrow, useChoice, useWidth } from "../ui/controls";
import { shortened } from "../ui/format";
import { clamp, range } from "../ui/lists";
import { Figure } from "./Frame";

export interface Square {
  row: number;
  column: number;
}

interface Props {
  label: string;
  names: string[];
  /** From 0 to 1, for the row. Undefined where there is none. */
  scoreAt: (square: Square) => number | undefined;
  tipAt: (square: Square) => string;
  chosen?: Square;
  onChoose: (square: Square) => void;
}

const leastWithNames = 22;
const leastWithScores = 32;
const [win, even, loss] = [
  [0, 114, 178],
  [228, 226, 220],
  [213, 94, 0],
] as const;

function colourOf(score: number): number[] {
  const strength = Math.abs(2 * score - 1);
  return (score > 0.5 ? win : loss).map((channel, i) => strength * channel + (1 - strength) * (even[i] ?? 0));
}

/** Each against each. The canvas has one pixel a square, so it is small however far it is zoomed. */
export function Matrix({ label, names, scoreAt, tipAt, chosen, onChoose }: Props) {
  const size = names.length;
  const [frame, width] = useWidth<HTMLDivElement>();
  const canvas = useRef<HTMLCanvasElement>(null);
  const ring = useRef<HTMLElement>(null);
  const [cursor, setCursor] = useState<Square>();
  const view = useChoice([
    { value: "whole", label: "Whole" },
    { value: "names", label: "With names" },
  ]);

  useLayoutEffect(() => {
    const image = new ImageData(size, size);
    for (let i = 0; i < size * size; ++i) {
      const score = scoreAt({ row: Math.floor(i / size), column: i % size });
      if (score !== undefined) image.data.set([...colourOf(score), 255], 4 * i);
    }
    canvas.current?.getContext("2d")?.putImageData(image, 0, 0);
  }, [size, scoreAt]);

  const letters = width < 600 ? 15 : 28;
  const namesWidth = 7 * Math.min(letters, Math.max(...names.map((name) => name.length))) + 36;
  const fitting = Math.min(44, Math.floor((width - namesWidth - 4) / size));
  const hasNames = fitting >= leastWithNames || view.value === "names";
  const side = hasNames ? Math.max(fitting, leastWithNames + (size > 99 ? 4 : 0)) : Math.min(width - 4, 540) / size;
  const boxOf = ({ row, column }: Square) => ({ left: column * side, top: row * side, width: side, height: side });

  const squareUnder = (event: MouseEvent): Square => {
    const box = canvas.current?.getBoundingClientRect() ?? new DOMRect();
    const along = (offset: number) => clamp(Math.floor(offset / side), 0, size - 1);
    return { row: along(event.clientY - box.top), column: along(event.clientX - box.left) };
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const { row, column } = cursor ?? chosen ?? { row: 0, column: 0 };
    const way = takeArrow(event);
    if (way) {
      setCursor({ row: clamp(row + way.y, 0, size - 1), column: clamp(column + way.x, 0, size - 1) });
      requestAnimationFrame(() => ring.current?.scrollIntoView({ block: "nearest", inline: "nearest" }));
    } else if (isPress(event)) {
      event.preventDefault();
      onChoose({ row, column });
    }
  };
  const scores =
    side < leastWithScores ? [] : range(size * size).map((i) => ({ row: Math.floor(i / size), column: i % size }));

  return (
    <Figure>
      {fitting < leastWithNames && <Switch label="Zoom" {...view} />}
      <p class="readout" role="status">
        {cursor ? tipAt(cursor) : "Point at a square, or use the arrow keys and Enter."}
      </p>
      <div ref={frame}>
        <div
          class="matrix"
          tabIndex={0}
          role="group"
          aria-label={label}
          onKeyDown={onKeyDown}
          style={{ "--side": `${side}px`, "--names": `${hasNames ? namesWidth : 0}px` }}
        >
          {hasNames && (
            <div class="columns" aria-hidden="true">
              {names.map((_, i) => (
                <span key={i}>{i + 1}</span>
              ))}
            </div>
          )}
          {hasNames && (
            <div class="names" aria-hidden="true">
              {names.map((name, i) => (
                <span key={i}>
                  {shortened(name, letters)} <b>{i + 1}</b>
                </span>
              ))}
            </div>
          )}
          <div
            class={hasNames ? "squares ruled" : "squares"}
            style={{ width: side * size, height: side * size }}
            onPointerMove={(event) => setCursor(squareUnder(event))}
            onClick={(event) => {
              setCursor(squareUnder(event));
              onChoose(squareUnder(event));
            }}
          >
            <canvas ref={canvas} width={size} height={size} />
            {scores.map((square, i) => {
              const score = scoreAt(square);
              return (
                score !== undefined && (
                  <span key={i} aria-hidden="true" class={score > 0.93 ? "on-dark" : undefined} style={boxOf(square)}>
                    {Math.round(100 * score)}
                  </span>
                )
              );
            })}
            {chosen && <i class="chosen" style={boxOf(chosen)} />}
            {cursor && <i ref={ring} style={boxOf(cursor)} />}
          </div>
        </div>
      </div>
    </Figure>
  );
}
