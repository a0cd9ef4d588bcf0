import { sides } from "../report/answer";
import { type Board, sideOf, stateText, tileName, tileOf } from "./board";

/** Every unit of a board, on the field or not. */
export function Roster({
  board,
  chosen,
  onChoose,
}: {
  board: Board;
  chosen?: string;
  onChoose: (tag: string) => void;
}) {
  return (
    <div class="roster">
      {sides.map((side) => (
        <ul key={side} class={side} aria-label={board.armies[side]}>
          {board.pieces
            .filter((piece) => sideOf(piece) === side)
            .map((piece) => {
              const tile = tileOf(piece);
              return (
                <li key={piece.tag}>
                  <button aria-pressed={piece.tag === chosen} onClick={() => onChoose(piece.tag)}>
                    <span>
                      <b>{piece.tag}</b> {piece.unit}
                    </span>
                    <span class="aside">
                      {piece.health} of {piece.full}
                      {tile && `, ${tileName(tile)}`}
                      {stateText(piece)}
                    </span>
                  </button>
                </li>
              );
            })}
        </ul>
      ))}
    </div>
  );
}
