import type { ComponentChildren, RefObject } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";

interface Labelled<Value> {
  value: Value;
  label: string;
  disabled?: boolean;
}
export type Option<Value extends string = string> = Value | Labelled<Value>;

const spelledOut = <Value extends string>(option: Option<Value>): Labelled<Value> =>
  typeof option === "string" ? { value: option, label: option } : option;

export function Options({ options }: { options: readonly Option[] }) {
  return (
    <>
      {options.map(spelledOut).map(({ label, ...option }) => (
        <option key={option.value} {...option}>
          {label}
        </option>
      ))}
    </>
  );
}

/** What a Select or a Switch shows. */
export interface Choice<Value extends string = string> {
  value: Value | undefined;
  options: readonly Option<Value>[];
  onChange: (value: string) => void;
}

type ChoiceProps = Choice & { label: string };

/** Its value is `wanted` if that is on offer, and else the first that is. */
export function choiceOf<Value extends string>(
  options: readonly Option<Value>[],
  wanted: string | undefined,
  onChange: Choice["onChange"],
): Choice<Value> {
  const offered = options.map(spelledOut).filter(({ disabled }) => !disabled);
  return { value: (offered.find(({ value }) => value === wanted) ?? offered[0])?.value, options, onChange };
}

/** A choice that lasts as long as its component. */
export const useChoice = (options: readonly Option[]): Choice => choiceOf(options, ...useState<string>());

export function Select({ label, value, options, onChange }: ChoiceProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        <Options options={options} />
      </select>
    </div>
  );
}

/** A few choices side by side. */
export function Switch({ label, value, options, onChange }: ChoiceProps) {
  return (
    <div class="switch" role="group" aria-label={label}>
      {options.map(spelledOut).map((option) => (
        <button key={option.value} aria-pressed={option.value === value} onClick={() => onChange(option.value)}>
          {option.label}
        </button>
      ))}
    </div>
  );
}

export function Lines({
  tone,
  texts = [],
}: {
  tone: "aside" | "plan" | "problem" | "warning";
  texts: string[] | undefined;
}) {
  return (
    <>
      {texts.map((text, i) => (
        <p key={i} class={tone}>
          {text}
        </p>
      ))}
    </>
  );
}

export function Section({
  title,
  about,
  children,
}: {
  title: string;
  about?: ComponentChildren;
  children?: ComponentChildren;
}) {
  return (
    <section class="section">
      <h2>{title}</h2>
      {about && <p class="aside">{about}</p>}
      {children}
    </section>
  );
}

/** What it holds is made only while it is open. */
export function Fold({
  title,
  isOpen = false,
  children,
}: {
  title: ComponentChildren;
  isOpen?: boolean;
  children: ComponentChildren;
}) {
  const [open, setOpen] = useState(isOpen);
  useLayoutEffect(() => {
    if (isOpen) setOpen(true);
  }, [isOpen]);
  return (
    <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {open && children}
    </details>
  );
}

export function useWidth<Measured extends HTMLElement>(): [RefObject<Measured>, number] {
  const element = useRef<Measured>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const measure = () => setWidth(element.current?.clientWidth ?? 0);
    measure();
    const observer = new ResizeObserver(measure);
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return [element, width];
}

const arrows = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);

/** The way that an arrow key points. The page then does not scroll. */
export function takeArrow(event: KeyboardEvent): { x: number; y: number } | undefined {
  const [x, y] = arrows.get(event.key) ?? [];
  if (x === undefined || y === undefined) return undefined;
  event.preventDefault();
  return { x, y };
}

export const isPress = (event: KeyboardEvent): boolean => event.key === "Enter" || event.key === " ";
