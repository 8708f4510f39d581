import type { CouncilRecord } from "../../core/record/council.js";
import { Facts, Listing, type Part, Table } from "../html/components.js";
import { comparisonOf } from "./moved.js";

/** The report's section on what a revisit moved. Any other run has none. */
export function movedParts(record: CouncilRecord): Part[] {
  const comparison = comparisonOf(record);
  if (!comparison) return [];
  const { title, lead, earlier, now, rows, assumptions } = comparison;
  const body = (
    <>
      <p>{lead}</p>
      <Table
        columns={["", earlier, now]}
        rows={rows.map(({ label, before, after }) => [<b>{label}</b>, before, after])}
      />
      <Facts rows={[[earlier, record.moved?.before.recommendation]]} />
      {assumptions.map((group) => (
        <Listing title={group.title} items={group.items} />
      ))}
    </>
  );
  return [{ id: "moved", title, body }];
}
