import { TableForm } from "./TableForm";

const first = [
  "ancestry",
  "veterancy",
  "type",
  "melee",
  "ranged",
  "engine",
  "armor",
  "weapon_tier",
  "armor_tier",
  "stance",
  "health_left",
  "qualities",
];
const orders = { title: "Orders in a battle", keys: ["targets", "guards", "arrives", "arrives_at"] };

export function UnitForm({ name }: { name: string }) {
  return <TableForm path={["units", name]} first={first} group={orders} />;
}
