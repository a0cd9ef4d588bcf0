// What a control holds that the study does not, as yet or at all.
import { signal } from "@preact/signals";
import { useLayoutEffect, useState } from "preact/hooks";

/** How many controls show a value that the study has not taken. No answer is current meanwhile. */
export const unapplied = signal(0);

export function useUnapplied(isUnapplied: boolean): void {
  useLayoutEffect(() => {
    if (!isUnapplied) return;
    unapplied.value = unapplied.peek() + 1;
    return () => {
      unapplied.value = unapplied.peek() - 1;
    };
  }, [isUnapplied]);
}

interface Draft {
  text: string;
  state: "offered" | "taken" | "refused";
}

interface Drafting {
  draft: Draft | undefined;
  /** A `reply` of false, or a promise of that, refuses the text. */
  offer: (text: string, reply: unknown) => void;
  drop: () => void;
}

export function useDraft(): Drafting {
  const [draft, setDraft] = useState<Draft>();
  useUnapplied(draft?.state === "refused");
  const offer = (text: string, reply: unknown) => {
    const offered: Draft = { text, state: "offered" };
    setDraft(offered);
    void Promise.resolve(reply).then((isTaken) => {
      setDraft((now) => (now === offered ? { text, state: isTaken === false ? "refused" : "taken" } : now));
    });
  };
  return { draft, offer, drop: () => setDraft(undefined) };
}
