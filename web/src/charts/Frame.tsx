import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { takeArrow } from "../ui/controls";
import { clamp } from "../ui/lists";

/** Which of a chart's marks has its tip shown. A pointer, a tap and the arrow keys all move it. */
export function useTipCursor(count: number) {
  const [active, setActive] = useState<number>();
  const hide = () => setActive(undefined);
  const handlers = {
    tabIndex: 0,
    onBlur: hide,
    onPointerLeave: (event: PointerEvent) => {
      if (event.pointerType === "mouse") hide();
    },
    onKeyDown: (event: KeyboardEvent) => {
      if (event.key === "Escape") hide();
      const way = takeArrow(event);
      if (way) setActive(clamp(active === undefined ? 0 : active + way.x + way.y, 0, count - 1));
    },
  };
  return { active, setActive, handlers };
}

/** `x` and `y` are shares of the box that it is in. It keeps inside that from side to side. */
export function Tip({ x, y, text }: { x: number; y: number; text: string | undefined }) {
  const style = { left: `${100 * x}%`, top: `${100 * y}%`, transform: `translate(${-100 * x}%, calc(-100% - 10px))` };
  return (
    <div role="status">
      {text !== undefined && (
        <div class="tip" style={style}>
          {text}
        </div>
      )}
    </div>
  );
}

export function Figure({ title, children }: { title?: string; children: ComponentChildren }) {
  return (
    <figure class="chart">
      {title && <figcaption>{title}</figcaption>}
      {children}
    </figure>
  );
}

export const keyHint = "Use the arrow keys to read its values.";
