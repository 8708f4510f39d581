import type { ChosenSeat } from "../../core/record/council.js";
import { type Fact, Facts, type Html, Note } from "../html/components.js";
import type { Reading } from "../reading.js";

/** Who was seated and why, where advisors were chosen for the decision. */
export function chosenSeats({ record, words, number, seatName }: Reading): Html {
  if (!record.chosen) return null;
  const say = words.chosen;
  const why = ({ reason, outcomes = 0 }: ChosenSeat): string =>
    reason === "track-record" ? say.trackRecord(number(outcomes)) : say.reasons[reason];
  return (
    <>
      <Note>{words.pair(say.kind, say.kinds[record.brief.kind])}</Note>
      <Facts rows={record.chosen.map((one): Fact => [seatName(one.seat), why(one)])} />
    </>
  );
}
