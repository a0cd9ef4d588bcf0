// Adds the study's own terrain, and changes any.
import { useEffect, useRef } from "preact/hooks";
import type { StudyTerrain } from "../../engine/protocol";
import { Swatch } from "../../field/looks";
import { keyIn } from "../../forms/keys";
import { askForWord, RowActions } from "../../forms/RowPicker";
import { type SetKey, TableForm } from "../../forms/TableForm";
import { edit, inspectChanged, optionsForKey, put, Refusal, renameRow, setKey, valueFor } from "../../study/editing";
import { contents, written } from "../../study/inspection";
import { quoted } from "../../study/toml";
import { Fold } from "../../ui/controls";
import { spaced } from "../../ui/format";
import { range } from "../../ui/lists";
import { followLetters } from "./maps";
import type { Tool } from "./Palette";

const first = ["letter", "difficult", "cover", "blocks_sight", "can_enter", "effects"];
const terrainNames = () => contents.peek().terrain.map(({ terrain }) => terrain);

/** One of its name if it can be. A map takes a letter in either case, so the other case of a terrain's is not free. */
function freeLetter(name: string): string {
  const taken = contents.peek().terrain.map(({ letter }) => letter.toUpperCase());
  const plain = String.fromCharCode(...range(26, 65), ...range(10, 48)) + "!$%&*-/:;<>?@_|";
  return (
    Array.from(name.toUpperCase() + plain).find((letter) => plain.includes(letter) && !taken.includes(letter)) ?? ""
  );
}

/** Gives its name, once it is made. */
export async function addTerrain(like?: string): Promise<string | undefined> {
  const name = (await askForWord(like === undefined ? "A new terrain" : `One like ${spaced(like)}`, "", terrainNames()))
    ?.word;
  if (name === undefined) return undefined;
  const model = like === undefined ? [] : [["like", quoted(like)] as const];
  const isMade = await edit(
    (document) => document.set(["terrain", name], [["letter", quoted(freeLetter(name))], ...model]),
    {
      refusal: "There is no new terrain.",
    },
  );
  return isMade ? name : undefined;
}

interface Props {
  terrain: StudyTerrain;
  isNew?: boolean;
  onPick: (tool: Tool) => void;
}

export function TerrainEditor({ terrain, isNew = false, onPick }: Props) {
  const { terrain: name, isBuiltIn } = terrain;
  const path = ["terrain", name];
  const isWritten = written.value.has(path);
  // On a phone it is far below the button that made it.
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    if (isNew) card.current?.scrollIntoView({ block: "nearest" });
  }, [isNew]);

  const set: SetKey = ({ key }, value, isSameWord) => {
    if (key !== "letter") return setKey(path, key, value, isSameWord);
    // Its field is emptied on the way to another letter.
    if (value === undefined && !isBuiltIn) return false;
    const refusal = `${spaced(name)} keeps its letter.`;
    return edit(
      async (document) => {
        put(document, [...path, key], await valueFor(path, key, value));
        const form = (await inspectChanged(document, [path])).forms.get(JSON.stringify(path));
        const problems = keyIn(form?.keys, key)?.problems ?? [];
        if (problems.length > 0) throw new Refusal(refusal, problems);
        await followLetters(document);
      },
      { ...optionsForKey([...path, key], value, isSameWord), refusal },
    );
  };
  const copy = async () => {
    const added = await addTerrain(name);
    if (added !== undefined) onPick({ terrain: added });
  };
  const rename = async () => {
    const to = (await askForWord(`Rename ${spaced(name)}`, name, terrainNames()))?.word;
    if (to !== undefined && (await renameRow("terrain", name, to))) onPick({ terrain: to });
  };
  const remove = async () => {
    const isMade = await edit(
      (document) => {
        document.remove(path);
        return followLetters(document);
      },
      {
        refusal: `${spaced(name)} stays as it was.`,
        news: isBuiltIn ? `${spaced(name)} is the ready terrain again.` : `Deleted ${spaced(name)}.`,
      },
    );
    if (isMade && !isBuiltIn) onPick("units");
  };

  const form = <TableForm path={path} first={first} onSet={set} />;
  return (
    <section ref={card} class="card terrain-editor" aria-label="The chosen terrain">
      <div class="toolbar">
        <h2>
          <Swatch terrain={terrain} />
          {spaced(name)}
        </h2>
        <RowActions
          actions={{
            "New, like this": copy,
            Rename: isWritten && !isBuiltIn && rename,
            [isBuiltIn ? "Remove my changes" : "Delete"]: isWritten && remove,
          }}
        />
      </div>
      {isBuiltIn ? (
        <Fold title="Change this ready terrain" isOpen={isWritten}>
          {form}
        </Fold>
      ) : (
        form
      )}
    </section>
  );
}
