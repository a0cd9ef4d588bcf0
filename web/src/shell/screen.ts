import { signal } from "@preact/signals";
import type { Problem } from "../engine/protocol";
import { isLink } from "../study/link";

/** The address's # follows it, so that Back and a reload work. */
export const screen = signal(isLink(location.href) ? "" : location.hash.slice(1));

/** The line of the study's text to show. */
export const lineToShow = signal<{ file: string; line: number } | undefined>(undefined);

export function pointAt({ file, line }: Problem): void {
  lineToShow.value = { file: file ?? "", line: line ?? 1 };
}

export function goTo(name: string): void {
  screen.value = name;
}
