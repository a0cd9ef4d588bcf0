import type { ComponentChildren, InputHTMLAttributes, TargetedInputEvent } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Lines, type Option, Options } from "../ui/controls";
import { spaced } from "../ui/format";
import { useDraft } from "./draft";
import type { Counts } from "./keys";

/** A list changes by a function of what it then holds, since clicks can come faster than the screen follows. */
export type Change<Item> = (change: (now: readonly Item[]) => readonly Item[]) => void;

export interface Labels {
  id: string;
  "aria-describedby": string;
  "aria-invalid": boolean;
}

interface FieldProps {
  label: string;
  hint?: string;
  problems?: string[];
  isWide?: boolean;
  /** Offered with the problems. */
  onRemove?: () => void;
  children: (labels: Labels) => ComponentChildren;
}

export function TakeOut({ what, onClick }: { what: string; onClick: () => void }) {
  return (
    <button class="link" onClick={onClick}>
      Take {what.toLowerCase()} out
    </button>
  );
}

export function Field({ label, hint, problems = [], isWide = false, onRemove, children }: FieldProps) {
  const id = useId();
  return (
    <div class={isWide ? "field wide" : "field"}>
      <label for={id}>{label}</label>
      {children({ id, "aria-describedby": `${id}-about`, "aria-invalid": problems.length > 0 })}
      <div id={`${id}-about`} aria-live="polite">
        <Lines tone="problem" texts={problems} />
        {onRemove && problems.length > 0 && <TakeOut what={label} onClick={onRemove} />}
        {hint && problems.length === 0 && <p class="hint">{hint}</p>}
      </div>
    </div>
  );
}

type TextProps = Omit<InputHTMLAttributes, "value"> & {
  value: string;
  onText: (text: string, isSameWord: boolean) => unknown;
  step?: number;
};

/** While someone types in it, it keeps their text. With a `step`, the arrow keys count. */
export function TextInput({ value, onText, step, ...attributes }: TextProps) {
  const { draft, offer, drop } = useDraft();
  // A word goes on until it is left, or until what was last added to it is deleted or typed over.
  const typing = useRef<{ text: string; wasDeleting: boolean }>();
  const onInput = ({ currentTarget: { value: text }, inputType }: TargetedInputEvent<HTMLInputElement>) => {
    const isSameWord =
      typing.current !== undefined && (typing.current.wasDeleting || text.startsWith(typing.current.text));
    typing.current = { text, wasDeleting: /^delete/.test(inputType) };
    offer(text, onText(text.trim(), isSameWord));
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const now = Number((draft?.text ?? value) || attributes.placeholder);
    const way = Number(event.key === "ArrowUp") - Number(event.key === "ArrowDown");
    if (step === undefined || way === 0 || Number.isNaN(now)) return;
    event.preventDefault();
    typing.current = undefined;
    const text = String(Number((now + way * step).toPrecision(12)));
    offer(text, onText(text, false));
  };
  return (
    <input
      type="text"
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      {...attributes}
      value={draft?.text ?? value}
      aria-invalid={draft?.state === "refused" || attributes["aria-invalid"]}
      data-draft={draft?.state}
      onInput={onInput}
      onKeyDown={onKeyDown}
      onBlur={() => {
        typing.current = undefined;
        drop();
      }}
    />
  );
}

type PickerProps = Labels & {
  value: string;
  options: readonly Option[];
  onPick: (value: string, isByKeys: boolean) => unknown;
  onFocus?: () => void;
};

/** A menu that edits the study. It shows a pick at once, and stays on a refused one, so that the next arrow key goes on from there. */
export function Picker({ value, options, onPick, ...attributes }: PickerProps) {
  const { draft, offer, drop } = useDraft();
  const isByKeys = useRef(false);
  useLayoutEffect(() => {
    if (draft?.state === "taken" || (draft?.state === "refused" && !isByKeys.current)) drop();
  });
  return (
    <select
      {...attributes}
      value={draft?.text ?? value}
      aria-invalid={draft?.state === "refused" || attributes["aria-invalid"]}
      data-draft={draft?.state}
      onPointerDown={() => {
        isByKeys.current = false;
      }}
      onKeyDown={() => {
        isByKeys.current = true;
      }}
      onChange={({ currentTarget: { value: picked } }) => offer(picked, onPick(picked, isByKeys.current))}
      onBlur={drop}
    >
      <Options options={options} />
    </select>
  );
}

/** A menu that adds what is picked from it to something else. */
function Adder({
  label,
  options,
  onAdd,
  ...labels
}: Partial<Labels> & { label: string; options: Option[]; onAdd: (value: string) => void }) {
  const [held, setHeld] = useState<string>();
  const [isByKeys, setByKeys] = useState(false);
  const add = (value: string | undefined) => {
    setHeld(undefined);
    if (value) onAdd(value);
  };
  // The arrow keys change a closed menu's value at each step, so by keyboard it waits for Enter.
  return (
    <select
      class="adder"
      aria-label={labels.id ? undefined : label}
      {...labels}
      value={held ?? ""}
      disabled={options.length === 0}
      onPointerDown={() => setByKeys(false)}
      onKeyDown={(event) => {
        setByKeys(event.key !== "Enter" && event.key !== " ");
        if (event.key === "Enter" && held) {
          event.preventDefault();
          add(held);
        }
      }}
      onBlur={() => add(held)}
      onChange={({ currentTarget }) => {
        if (isByKeys) {
          setHeld(currentTarget.value);
        } else {
          add(currentTarget.value);
          currentTarget.value = "";
        }
      }}
    >
      <option value="">{label}</option>
      <Options options={options} />
    </select>
  );
}

export function Remove({ what, onClick }: { what: string; onClick: () => void }) {
  return (
    <button class="quiet remove" aria-label={`Remove ${what}`} onClick={onClick}>
      ×
    </button>
  );
}

export function Chips({
  chosen,
  options,
  onChange,
  ...labels
}: Labels & { chosen: string[]; options: { value: string; label: string }[]; onChange: Change<string> }) {
  return (
    <div class="chips">
      {chosen.map((word) => (
        <span key={word} class="chip">
          {spaced(word)}
          <Remove what={word} onClick={() => onChange((now) => now.filter((other) => other !== word))} />
        </span>
      ))}
      <Adder
        {...labels}
        label="Add…"
        options={options.filter(({ value }) => !chosen.includes(value))}
        onAdd={(word) => onChange((now) => [...now, word])}
      />
    </div>
  );
}

/** It counts once it is left, since an army would lose its units' places on the way from 9 through 1 to 12. */
function Count({ name, count, onCount }: { name: string; count: number; onCount: (count: number) => void }) {
  const [typed, setTyped] = useState<string>();
  const isWrong = typed !== undefined && !/^\s*\d{1,6}\s*$/.test(typed);
  return (
    <input
      type="text"
      inputMode="numeric"
      aria-label={`How many ${name}`}
      aria-invalid={isWrong}
      value={typed ?? String(count)}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onChange={() => {
        if (isWrong || typed === undefined) return;
        onCount(Number(typed));
        setTyped(undefined);
      }}
    />
  );
}

/** So many of each unit. */
export function CountList({
  counts,
  names,
  onChange,
  onOpen,
  ...labels
}: Partial<Labels> & {
  counts: Counts;
  names: string[];
  onChange: Change<Counts[number]>;
  onOpen?: (name: string) => void;
}) {
  const change = (place: number, name: string, next: (count: number) => number) => {
    onChange((now) =>
      now
        .map(([own, count], i) => [own, i === place && own === name ? next(count) : count] as const)
        .filter(([, count]) => count > 0),
    );
  };
  return (
    <div class="counts">
      {counts.map(([name, count], i) => (
        <div key={`${i} ${name}`}>
          {onOpen ? (
            <button class="link" onClick={() => onOpen(name)}>
              {name}
            </button>
          ) : (
            <span>{name}</span>
          )}
          <button
            class="quiet"
            aria-label={`One ${name} fewer`}
            data-repeats
            onClick={() => change(i, name, (now) => now - 1)}
          >
            −
          </button>
          <Count name={name} count={count} onCount={(typed) => change(i, name, () => typed)} />
          <button
            class="quiet"
            aria-label={`One ${name} more`}
            data-repeats
            onClick={() => change(i, name, (now) => now + 1)}
          >
            +
          </button>
        </div>
      ))}
      <Adder
        {...labels}
        label="Add a unit…"
        options={names.filter((name) => !counts.some(([own]) => own === name))}
        onAdd={(name) => onChange((now) => [...now, [name, 1]])}
      />
    </div>
  );
}
