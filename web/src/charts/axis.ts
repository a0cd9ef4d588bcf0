import { scaleLinear, scaleLog } from "d3-scale";
import { compact, number } from "../ui/format";
import { extent } from "../ui/lists";

export interface Axis {
  title?: string;
  domain?: [number, number];
  isShare?: boolean;
  isLog?: boolean;
  isWhole?: boolean;
  includesZero?: boolean;
  /** Names for the values 0, 1, 2 and so on. */
  names?: string[];
}

export const shareAxis = (title?: string): Axis => ({ title, isShare: true, domain: [0, 1] });

export interface Scale {
  /** From 0 to 1 along the axis. */
  place: (value: number) => number;
  ticks: { value: number; label: string }[];
}

function domainOf(axis: Axis, values: number[]): [number, number] {
  if (axis.domain) return axis.domain;
  if (axis.names) return [-0.5, axis.names.length - 0.5];
  const [least, most] = extent(axis.includesZero || values.length === 0 ? [0, ...values] : values);
  if (axis.isLog) return [least / 1.2, most * 1.2];
  const margin = (most - least) / 25 || 0.5;
  return [axis.includesZero && least === 0 ? 0 : least - margin, most + margin];
}

export function scaleOf(axis: Axis, values: number[], mostTicks: number): Scale {
  const scale = (axis.isLog ? scaleLog() : scaleLinear()).domain(domainOf(axis, values));
  let ticks = axis.names?.map((_, i) => i) ?? scale.ticks(mostTicks);
  for (let fewer = mostTicks - 1; !axis.names && !axis.isLog && ticks.length > mostTicks + 1 && fewer > 1; --fewer)
    ticks = scale.ticks(fewer);
  if (axis.isWhole) ticks = ticks.filter(Number.isInteger);
  if (axis.isLog && ticks.length > 3)
    ticks = ticks.filter((tick) => (ticks.length > 2 * mostTicks ? /^[13]0*$/ : /^[12357]0*$/).test(String(tick)));
  const step = Math.ceil(ticks.length / (mostTicks + 1));
  const labelOf = (value: number) =>
    axis.names?.[value] ?? (axis.isShare ? `${number(100 * value, 2)}%` : compact(value));
  return {
    place: scale,
    ticks: ticks.filter((_, i) => i % step === 0).map((value) => ({ value, label: labelOf(value) })),
  };
}
