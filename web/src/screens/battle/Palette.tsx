// The tools of the map editor.
import type { StudyTerrain } from "../../engine/protocol";
import { Swatch } from "../../field/looks";
import { contents } from "../../study/inspection";
import { capitalised, spaced } from "../../ui/format";
import { addTerrain } from "./TerrainEditor";

export type Tool = "units" | "objective" | { terrain: string; isNew?: boolean };

const toolHints = {
  units: "Pick a unit to move it or to mark its wounds.",
  objective:
    "The attacker wins at once by taking this tile, or by breaking this wall or gate. Pick it again to take it away.",
};

function brushHint({ terrain, letter, does }: StudyTerrain): string {
  const how =
    letter === ""
      ? "Another terrain has its letter, so give it a new one to paint with it."
      : "Pick tiles, or drag over them.";
  return does === "" || does === terrain ? how : `${capitalised(spaced(terrain))}: ${does}. ${how}`;
}

export function Palette({ tool, onPick }: { tool: Tool; onPick: (tool: Tool) => void }) {
  const { terrain } = contents.value;
  const brush = typeof tool === "string" ? undefined : terrain.find((kind) => kind.terrain === tool.terrain);
  const add = async () => {
    const added = await addTerrain();
    if (added !== undefined) onPick({ terrain: added, isNew: true });
  };
  return (
    <>
      <div class="switch tools" role="group" aria-label="Tool">
        <button aria-pressed={tool === "units"} onClick={() => onPick("units")}>
          Move and wound
        </button>
        <button aria-pressed={tool === "objective"} onClick={() => onPick("objective")}>
          ★ objective
        </button>
        {terrain.map((kind) => (
          <button
            key={kind.terrain}
            aria-label={spaced(kind.terrain)}
            title={kind.does}
            aria-pressed={kind === brush}
            onClick={() => onPick({ terrain: kind.terrain })}
          >
            <Swatch terrain={kind} />
            {spaced(kind.terrain)}
          </button>
        ))}
        <button class="new" onClick={() => void add()}>
          New terrain
        </button>
      </div>
      <p class="hint tool-hint" aria-live="polite">
        {typeof tool === "string" ? toolHints[tool] : brush && brushHint(brush)}
      </p>
    </>
  );
}
