import { useEnclosingMark } from "../ui/enclosing";
import { capitalised, gold, spaced } from "../ui/format";
import { groupBy, range } from "../ui/lists";
import { type Answer, records } from "./answer";
import type { Rows } from "./rows.generated";

const mostBoxes = 60;
const boxSizes = [1, 2, 5, 10, 20, 50, 100, 200, 500];

/** Boxes to cross off, from full down. */
function Track({
  what,
  full,
  left,
  shadedFrom = 0,
}: {
  what: string;
  full: number;
  left: number;
  shadedFrom?: number;
}) {
  const size = boxSizes.find((each) => full <= mostBoxes * each) ?? full;
  const boxes = range(Math.ceil(full / size)).map((i) => full - i * size);
  return (
    <>
      <p class="aside">
        {what}
        {size > 1 && `, ${size} a box`}
        {shadedFrom > 0 && `. From ${shadedFrom} down it is diminished.`}
      </p>
      <ol class="track">
        {boxes.map((box) => (
          <li key={box} class={box > left ? "lost" : box <= shadedFrom ? "diminished" : undefined}>
            {box}
          </li>
        ))}
      </ol>
    </>
  );
}

function Card({ card, traits }: { card: Rows["cards"]; traits: Rows["card_traits"][] }) {
  const { unit, tag, build, cost, upkeep, rating, troops, health, unit_strength, morale, reach, increment } = card;
  const stats = {
    Melee: card.melee,
    Shots: card.ranged,
    Range: reach === null ? null : `${reach}, by ${increment ?? reach}`,
    Defense: card.defense,
    "Against shots": card.defense_against_shots === card.defense ? null : card.defense_against_shots,
    Morale: morale === null ? null : `${morale < 0 ? "" : "+"}${morale}`,
    Move: card.movement,
    "Unit Strength": unit_strength,
  };
  return (
    <article class="unit-card">
      <h2>
        <span>
          {tag !== null && `${tag} · `}
          {unit}
        </span>
        <span>{gold(cost)}</span>
      </h2>
      <p class="aside">
        {capitalised(spaced(build))}. Troops {troops}, rating {rating}, upkeep {gold(upkeep)}.
      </p>
      <dl>
        {Object.entries(stats).map(
          ([name, value]) =>
            value !== null && (
              <div key={name}>
                <dt>{name}</dt>
                <dd>{value}</dd>
              </div>
            ),
        )}
      </dl>
      {traits.map(({ trait, does }) => (
        <p key={trait}>
          <b>{capitalised(trait)}:</b> {does}.
        </p>
      ))}
      <div class="tracks">
        {health !== null && (
          <Track what="Health" full={health} left={card.health_left ?? health} shadedFrom={card.diminished_at ?? 0} />
        )}
        {unit_strength !== null && (
          <Track what="Unit Strength" full={unit_strength} left={card.strength_left ?? unit_strength} />
        )}
      </div>
    </article>
  );
}

export function Cards({ answer }: { answer: Answer }) {
  const traits = groupBy(records(answer, "card_traits"), (row) => row.unit);
  const cards = useEnclosingMark<HTMLDivElement>("cards");
  return (
    <>
      <p>
        <button onClick={() => print()}>Print</button>
      </p>
      <div class="unit-cards" ref={cards}>
        {records(answer, "cards").map((card, i) => (
          <Card key={i} card={card} traits={traits.get(card.unit) ?? []} />
        ))}
      </div>
    </>
  );
}
