import { colours, Mark } from "../charts/series";
import { sides } from "../report/answer";
import { spaced } from "../ui/format";
import { type Board, terrainInUse } from "./board";
import { Swatch } from "./looks";

export function Legend({ board }: { board: Board }) {
  const { things, pieces, armies, objectives } = board;
  const terrain = terrainInUse(board).filter((kind) => kind !== board.terrain[0] || kind.does !== "");
  return (
    <>
      <ul class="legend">
        {sides.map((side) => (
          <li key={side}>
            <Mark colour={colours[side]} shape={1} />
            {side}: {armies[side]}
          </li>
        ))}
        {objectives.length > 0 && <li>★ the objective{objectives.length > 1 && "s"}</li>}
      </ul>
      {terrain.length > 0 && (
        <ul class="legend terrains" aria-label="The terrain">
          {terrain.map((kind) => (
            <li key={kind.terrain}>
              <Swatch terrain={kind} />
              <span>
                {spaced(kind.terrain)}
                {kind.does !== "" && kind.does !== kind.terrain && <span class="does">: {kind.does}</span>}
              </span>
            </li>
          ))}
        </ul>
      )}
      <p class="aside">
        A unit shows its number and health, and points the way that it faces. R is ranged, H hybrid, C cavalry and A
        artillery.
        {pieces.some((piece) => piece.state === "broken") && " A hollow unit is broken, and is running away."}
        {things.some((thing) => thing.health === null) && " A brown frame is equipment."}
      </p>
    </>
  );
}
