import { useWidth } from "../ui/controls";
import { shortened } from "../ui/format";
import { type Axis, scaleOf } from "./axis";
import { Figure, keyHint, Tip, useTipCursor } from "./Frame";
import { Legend, type Named, shapePath } from "./series";

export interface Point {
  x: number;
  y: number;
  tip: string;
  /** The band round a line, or where a bar begins and ends. */
  span?: [number, number];
  label?: string;
}

export interface Series extends Named {
  kind: "dots" | "faint" | "line" | "steps" | "bars";
  points: Point[];
  barWidth?: number;
}

interface Props {
  title?: string;
  x: Axis;
  y: Axis;
  series: Series[];
  legend?: Named[];
  guide?: "half" | "diagonal";
  height?: number;
}

type Place = (value: number) => number;

const margin = { left: 46, right: 14, top: 8, bottom: 22 };
const letterWidth = 6.6;
const lineHeight = 14;
const mostDotsOnALine = 30;

function Marks({ series, x, y }: { series: Series; x: Place; y: Place }) {
  const { kind, points, colour, shape, barWidth = 1 } = series;
  const at = (point: Point, value = point.y) => `${x(point.x).toFixed(1)} ${y(value).toFixed(1)}`;
  if (kind === "bars") {
    const width = Math.max(1, x(barWidth) - x(0) - 1);
    return (
      <path
        fill={colour}
        d={points.map((bar) => `M${at(bar)}m${-width / 2} 0h${width}V${y(bar.span?.[0] ?? 0)}h${-width}z`).join("")}
      />
    );
  }
  const isLine = kind === "line" || kind === "steps";
  const line = points.map((point, i) =>
    i > 0 && kind === "steps" ? `H${x(point.x)}V${y(point.y)}` : `${i > 0 ? "L" : "M"}${at(point)}`,
  );
  const edge = (end: 0 | 1) => points.flatMap((point) => (point.span ? [at(point, point.span[end])] : []));
  const band = [...edge(0), ...edge(1).reverse()];
  const step = kind === "line" ? Math.ceil(points.length / mostDotsOnALine) : 1;
  const dots = points
    .filter((_, i) => i % step === 0)
    .map((point) => `M${at(point)}${shapePath(shape, kind === "dots" ? 4.5 : 3)}`);
  return (
    <g fill={colour}>
      {band.length > 0 && <path d={`M${band.join("L")}z`} opacity={0.14} />}
      {isLine && <path d={line.join("")} fill="none" stroke={colour} stroke-width={1.75} />}
      {shape !== "tick" && <path d={dots.join("")} opacity={kind === "faint" ? 0.28 : 1} />}
    </g>
  );
}

/** Each label takes the first place beside its point where it covers no other. */
function placeLabels(points: Point[], x: Place, y: Place, width: number) {
  const placed: { text: string; left: number; right: number; y: number }[] = [];
  for (const point of points) {
    if (point.label === undefined) continue;
    const text = shortened(point.label, 24);
    const length = text.length * letterWidth;
    const places = [0, -1, 1].flatMap((row) =>
      [x(point.x) + 8, x(point.x) - 8 - length].map((left) => ({
        text,
        left,
        right: left + length,
        y: y(point.y) + row * lineHeight,
      })),
    );
    const free = places.find(
      (box) =>
        box.left > margin.left &&
        box.right < width &&
        box.y > margin.top &&
        placed.every(
          (other) => Math.abs(other.y - box.y) >= lineHeight || other.right < box.left || box.right < other.left,
        ),
    );
    if (free) placed.push(free);
  }
  return placed;
}

export function Plot({ title, x: xAxis, y: yAxis, series, legend = series, guide, height = 260 }: Props) {
  const [frame, width] = useWidth<HTMLDivElement>();
  const points = series.flatMap((one) => one.points);
  const { active, setActive, handlers } = useTipCursor(points.length);
  const ends = series.flatMap(({ kind, points: own, barWidth = 1 }) =>
    own.flatMap((point) => (kind === "bars" ? [point.x - barWidth / 2, point.x + barWidth / 2] : [point.x])),
  );
  const labelWidth = Math.max(
    64,
    ...(xAxis.names ?? []).slice(0, 100).map((name) => Math.min(name.length, 16) * letterWidth + 12),
  );
  const across = scaleOf(xAxis, ends, Math.max(2, Math.floor((width - margin.left) / labelWidth) - 1));
  const up = scaleOf(
    yAxis,
    points.flatMap((point) => [point.y, ...(point.span ?? [])]),
    Math.max(2, Math.floor(height / 50)),
  );
  const [right, bottom] = [width - margin.right, height - margin.bottom];
  const x = (value: number) => margin.left + across.place(value) * (right - margin.left);
  const y = (value: number) => bottom - up.place(value) * (bottom - margin.top);

  const pointAt = (event: MouseEvent) => {
    const box = frame.current?.getBoundingClientRect();
    if (!box) return;
    const weightOfY = series.length === 1 && series[0]?.kind === "bars" ? 0 : 1;
    const distances = points.map((point) =>
      Math.hypot(x(point.x) - event.clientX + box.left, weightOfY * (y(point.y) - event.clientY + box.top)),
    );
    setActive(distances.reduce((best, distance, i) => (distance <= (distances[best] ?? 0) ? i : best), 0));
  };
  const tipped = active === undefined ? undefined : points[active];

  return (
    <Figure title={title}>
      <Legend entries={legend} />
      {yAxis.title && <p class="axis-title">{yAxis.title}</p>}
      <div
        class="plot"
        ref={frame}
        style={{ height }}
        role="group"
        aria-label={`${title ?? yAxis.title ?? "Chart"}. ${keyHint}`}
        {...handlers}
        onPointerMove={pointAt}
        onClick={pointAt}
      >
        {width > 0 && (
          <svg viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
            {up.ticks.map(({ value, label }) => (
              <g key={value}>
                <path class="gridline" d={`M${margin.left} ${y(value)}H${right}`} />
                <text x={margin.left - 6} y={y(value) + 4} text-anchor="end">
                  {label}
                </text>
              </g>
            ))}
            {across.ticks.map(({ value, label }) => (
              <text key={value} x={x(value)} y={height - 5} text-anchor="middle">
                {shortened(label, 16)}
              </text>
            ))}
            {guide && (
              <path
                class="guide"
                d={
                  guide === "half"
                    ? `M${margin.left} ${y(0.5)}H${right}`
                    : `M${margin.left} ${bottom}L${right} ${margin.top}`
                }
              />
            )}
            <g class="marks">
              {series.map((one, i) => (
                <Marks key={i} series={one} x={x} y={y} />
              ))}
            </g>
            {placeLabels(points, x, y, width).map((label, i) => (
              <text key={i} class="label" x={label.left} y={label.y + 4}>
                {label.text}
              </text>
            ))}
            {tipped && <circle class="ring" cx={x(tipped.x)} cy={y(tipped.y)} r={7} />}
          </svg>
        )}
        <Tip x={x(tipped?.x ?? 0) / width} y={y(tipped?.y ?? 0) / height} text={tipped?.tip} />
      </div>
      {xAxis.title && <p class="axis-title across">{xAxis.title}</p>}
    </Figure>
  );
}
