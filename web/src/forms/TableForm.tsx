// The form of any table of the study, with the tables inside it.
import type { Form, FormKey, Path } from "../engine/protocol";
import { askForName } from "../shell/prompts";
import { edit, type NewValue, setChoice, setKey } from "../study/editing";
import { useForm, written } from "../study/inspection";
import { type Entries, quoted } from "../study/toml";
import { Fold, Lines } from "../ui/controls";
import { labelOf, useNamedSides } from "./help";
import { TakeOut } from "./inputs";
import { KeyField } from "./KeyField";

export type SetKey = (key: FormKey, value: NewValue, isSameWord?: boolean) => unknown;

interface Props {
  path: Path;
  /** The keys to show at once, in this order. The rest are folded away. By default all are shown. */
  first?: string[];
  /** Keys that the screen deals with in another way. With "*", all but the first. */
  omit?: string[];
  /** Keys that go in a fold of their own. */
  group?: { title: string; keys: string[] };
  /** The screen shows the problems of the whole table elsewhere. */
  isQuiet?: boolean;
  onSet?: SetKey;
}

/** What a new item of a list begins with, by the list's key. */
const newItems = new Map<string, Entries>([
  [
    "events",
    [
      ["action", quoted("battle")],
      ["every", "1"],
    ],
  ],
]);

/** An event takes `unit` or `units`, which mean the same. The engine asks for the other two only to refuse them. */
function needlessKeys(event: Path): string[] {
  const isGiven = (key: string) => written.value.has([...event, key]);
  return [isGiven("unit") ? "units" : "unit", "ancestry", "type"].filter((key) => !isGiven(key));
}

/** Some choices decide which other keys their table may have. */
const setterOf =
  (path: Path): SetKey =>
  ({ key, kind }, value, isSameWord) =>
    kind === "choice" && (path[0] === "units" || key === "action")
      ? setChoice(path, key, value)
      : setKey(path, key, value, isSameWord);

const holdsTables = ({ kind }: FormKey) => kind === "table" || kind === "rows" || kind === "list";

export function Problems({ form }: { form: Pick<Form, "problems"> | undefined }) {
  return (
    <div aria-live="polite">
      <Lines tone="problem" texts={form?.problems} />
    </div>
  );
}

function Rows({ table, formKey: { key, kind, choices } }: { table: Path; formKey: FormKey }) {
  const path = [...table, key];
  if (kind === "list" && written.value.keys(path).length !== choices.length)
    return <p class="aside">These come from an included file. Edit them in its text.</p>;
  const add = async () => {
    const name =
      kind === "rows" ? await askForName(`Add to ${labelOf(table, key).toLowerCase()}`, "", choices) : undefined;
    if (kind === "list") await edit((document) => document.append(path, newItems.get(key) ?? []));
    else if (name !== undefined) await edit((document) => document.set([...path, name], []));
  };
  return (
    <>
      {choices.map((row, i) => (
        <Fold
          key={row}
          title={kind === "list" ? `${i + 1} of ${choices.length}` : row}
          isOpen={kind === "list" && (choices.length < 4 || i === choices.length - 1)}
        >
          <TableForm path={[...path, row]} omit={key === "events" ? needlessKeys([...path, row]) : []} />
          {written.value.has([...path, row]) && (
            <button
              class="link"
              onClick={() => void edit((document) => document.remove([...path, row]), { news: "Removed." })}
            >
              {path[0] === "rules" ? "Remove my changes" : "Remove"}
            </button>
          )}
        </Fold>
      ))}
      <button onClick={() => void add()}>Add to {labelOf(table, key).toLowerCase()}</button>
    </>
  );
}

function Keys({ path, keys, onSet }: { path: Path; keys: FormKey[]; onSet: SetKey }) {
  return (
    <>
      <div class="fields">
        {keys
          .filter((key) => !holdsTables(key))
          .map((key) => (
            <KeyField
              key={JSON.stringify([...path, key.key])}
              table={path}
              formKey={key}
              onSet={(...change) => onSet(key, ...change)}
            />
          ))}
      </div>
      {keys.filter(holdsTables).map((key) => (
        <Fold
          key={key.key}
          title={labelOf(path, key.key) + (key.choices.length > 0 ? ` (${key.choices.length})` : "")}
          isOpen={key.problems.length > 0}
        >
          <Problems form={key} />
          {key.problems.length > 0 && (
            <p>
              <TakeOut what={labelOf(path, key.key)} onClick={() => onSet(key, undefined)} />
            </p>
          )}
          {key.kind === "table" ? <TableForm path={[...path, key.key]} /> : <Rows table={path} formKey={key} />}
        </Fold>
      ))}
    </>
  );
}

/** Its title lists the keys that the study gives. */
function FoldedKeys({ title, path, keys, onSet }: { title: string; path: Path; keys: FormKey[]; onSet: SetKey }) {
  const named = useNamedSides();
  if (keys.length === 0) return null;
  const given = keys.filter((key) => key.given !== undefined).map(({ key }) => named(labelOf(path, key).toLowerCase()));
  return (
    <Fold
      title={given.length > 0 ? `${title}: ${given.join(", ")}` : title}
      isOpen={keys.some((key) => key.problems.length > 0)}
    >
      <Keys path={path} keys={keys} onSet={onSet} />
    </Fold>
  );
}

export function TableForm({ path, first, omit = [], group, isQuiet = false, onSet = setterOf(path) }: Props) {
  const form = useForm(path);
  const keys = form?.keys.filter(({ key }) => !omit.includes(key)) ?? [];
  const keysNamed = (names: string[]) => names.flatMap((name) => keys.filter(({ key }) => key === name));
  const grouped = keysNamed(group?.keys ?? []);
  const others = keys.filter((key) => !grouped.includes(key));
  const leading = first ? keysNamed(first) : others;
  const rest = omit.includes("*") ? [] : others.filter((key) => !leading.includes(key));
  return (
    <div class="form">
      {!isQuiet && <Problems form={form} />}
      <Keys path={path} keys={leading} onSet={onSet} />
      {group && <FoldedKeys title={group.title} path={path} keys={grouped} onSet={onSet} />}
      <FoldedKeys title="More" path={path} keys={rest} onSet={onSet} />
    </div>
  );
}
