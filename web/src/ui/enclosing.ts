import { useLayoutEffect, useRef } from "preact/hooks";

/**
 * A ref whose element gives all that enclose it the attribute `data-holds-NAME`, for the style sheets.
 * The oldest Firefox that the app serves lacks `:has`.
 */
export function useEnclosingMark<Marked extends HTMLElement>(name: string) {
  const ref = useRef<Marked>(null);
  useLayoutEffect(() => {
    const enclosing: HTMLElement[] = [];
    for (let next = ref.current?.parentElement; next; next = next.parentElement) enclosing.push(next);
    const mark = (holds: boolean) => {
      for (const element of enclosing) element.toggleAttribute(`data-holds-${name}`, holds);
    };
    mark(true);
    return () => mark(false);
  }, [name]);
  return ref;
}
