// Dialogs that ask the user one thing. The answer is undefined if they think better of it.
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Field } from "../forms/inputs";
import { Dialog } from "./Dialog";

export const openPrompt = signal<VNode | undefined>(undefined);
let dismiss: (() => void) | undefined;

function prompt<Reply>(draw: (answer: (reply?: Reply) => void) => VNode) {
  dismiss?.();
  return new Promise<Reply | undefined>((resolve) => {
    const answer = (reply?: Reply) => {
      openPrompt.value = undefined;
      resolve(reply);
    };
    dismiss = answer;
    openPrompt.value = draw(answer);
  });
}

/** `options` has a label for each answer, and none for one that is not on offer. */
export function askWhich<Reply extends string>(title: string, lines: string[], options: Record<Reply, string | false>) {
  const offered = Object.entries(options).filter((option): option is [Reply, string] => option[1] !== false);
  return prompt<Reply>((answer) => (
    <Dialog title={title} onClose={() => answer()}>
      {lines.map((line) => (
        <p key={line}>{line}</p>
      ))}
      <div class="actions">
        {offered.map(([reply, label], i) => (
          <button key={reply} class={i === 0 ? "primary" : undefined} onClick={() => answer(reply)}>
            {label}
          </button>
        ))}
      </div>
    </Dialog>
  ));
}

/** The names that are taken, or a test for one that is free. */
type Taken = readonly string[] | ((name: string) => boolean);

interface NameProps {
  title: string;
  suggestion: string;
  taken: Taken;
  answer: (name?: string) => void;
}

function NameForm({ title, suggestion, taken, answer }: NameProps) {
  const [typed, setTyped] = useState(suggestion);
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    input.current?.focus();
    input.current?.select();
  }, []);
  const name = typed.trim();
  const isTaken = typeof taken === "function" ? !taken(name) : taken.includes(name);
  const onSubmit = (event: Event) => {
    event.preventDefault();
    if (name !== "" && (!isTaken || name === suggestion)) answer(isTaken ? undefined : name);
  };
  return (
    <Dialog title={title} onClose={() => answer()}>
      <form onSubmit={onSubmit}>
        <Field label="Name" problems={isTaken && name !== suggestion ? ["That name is taken."] : []}>
          {(labels) => (
            <input
              {...labels}
              ref={input}
              type="text"
              required
              autocomplete="off"
              value={typed}
              onInput={(event) => setTyped(event.currentTarget.value)}
            />
          )}
        </Field>
        <button type="submit" class="primary">
          OK
        </button>
      </form>
    </Dialog>
  );
}

export const askForName = (title: string, suggestion: string, taken: Taken) =>
  prompt<string>((answer) => <NameForm {...{ title, suggestion, taken, answer }} />);
