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

export function UnitForm({ name }: { name: string }) {
  return <TableForm path={["units", name]} first={first} />;
}
