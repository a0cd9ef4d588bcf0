import { useState } from "preact/hooks";
import { useWidth } from "../ui/controls";
import { number } from "../ui/format";
import { type Axis, scaleOf } from "./axis";
import { Figure, keyHint, Tip, useTipCursor } from "./Frame";
import { Legend, Mark, type Named, type Style } from "./series";

/** A bar if it has a span, a point if it has a place, or a point with its interval. */
export interface RowMark extends Style {
  at?: number;
  span?: [number, number];
}

export interface Row {
  label: string;
  tip: string;
  marks: RowMark[];
}

const rowsAtFirst = 60;

/** A row for each name, which is written out in full. `guide` is a value to draw a line at. */
export function RowChart({
  title,
  axis,
  rows,
  legend = [],
  guide,
}: {
  title?: string;
  axis: Axis;
  rows: Row[];
  legend?: Named[];
  guide?: number;
}) {
  const [isWhole, setWhole] = useState(false);
  const shown = isWhole ? rows : rows.slice(0, rowsAtFirst);
  const { active, setActive, handlers } = useTipCursor(shown.length);
  const [ruler, width] = useWidth<HTMLDivElement>();
  const values = rows.flatMap((row) => row.marks.flatMap((mark) => [mark.at ?? [], mark.span ?? []].flat()));
  const { place, ticks } = scaleOf(
    axis,
    guide === undefined ? values : [...values, guide],
    Math.max(2, Math.floor(width / 60)),
  );
  const left = (value: number) => ({ left: `${100 * place(value)}%` });
  const across = ([from, to]: [number, number]) => ({
    ...left(Math.min(from, to)),
    width: `${100 * Math.abs(place(to) - place(from))}%`,
  });

  return (
    <Figure title={title}>
      <Legend entries={legend} />
      <div class="rows" role="group" aria-label={`${title ?? axis.title ?? "Chart"}. ${keyHint}`} {...handlers}>
        {shown.map((row, i) => (
          <div
            key={i}
            class={i === active ? "row active" : "row"}
            onPointerEnter={() => setActive(i)}
            onClick={() => setActive(i)}
          >
            <div class="name">{row.label}</div>
            <div class="track">
              {ticks.map((tick) => (
                <i key={tick.value} class="gridline" style={left(tick.value)} />
              ))}
              {guide !== undefined && <i class="guide" style={left(guide)} />}
              {row.marks.map(
                (mark, n) =>
                  mark.span && (
                    <i
                      key={n}
                      class={mark.at === undefined ? "bar" : "interval"}
                      style={{ ...across(mark.span), background: mark.colour }}
                    />
                  ),
              )}
              {row.marks.map(
                (mark, n) =>
                  mark.at !== undefined && (
                    <i key={-1 - n} class="point" style={left(mark.at)}>
                      <Mark {...mark} />
                    </i>
                  ),
              )}
            </div>
            <Tip x={0.6} y={0.3} text={i === active ? row.tip : undefined} />
          </div>
        ))}
        <div class="row ruler" aria-hidden="true">
          <div />
          <div class="track" ref={ruler}>
            {ticks.map((tick) => (
              <span key={tick.value} style={left(tick.value)}>
                {tick.label}
              </span>
            ))}
            <p>{axis.title}</p>
          </div>
        </div>
      </div>
      {shown.length < rows.length && (
        <p class="aside">
          These are the first {rowsAtFirst} of {number(rows.length)}.{" "}
          <button class="link" onClick={() => setWhole(true)}>
            Show all
          </button>
        </p>
      )}
    </Figure>
  );
}

/** Bars end to end. */
export function stacked(parts: (Style & { size: number })[]): RowMark[] {
  let end = 0;
  return parts.map(({ colour, size }) => ({ colour, span: [end, (end += size)] }));
}
