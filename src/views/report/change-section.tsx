import type { Tally } from "../../core/record/common.js";
import { bulletsOr, Facts, type Html, Note, type Part } from "../html/components.js";
import { type Reading, votesFor } from "../reading.js";
import { type Change, type Likeness, leadersOf } from "./change.js";

type Reader = Omit<Reading, "record" | "options">;

export function changeParts(reader: Reader, change: Change | null): Part[] {
  if (!change) return [];
  const say = reader.words.change;
  return [
    { id: "change", title: say.heading, body: whatChanged(reader, change) },
    { id: "likeness", title: say.likenessHeading, body: change.likeness && howAlike(reader, change.likeness) },
  ];
}

function lead({ words, list, share, optionName }: Reader, tally: Tally): string {
  const leaders = list(
    leadersOf(tally).map((id) => words.pair(optionName(id), share(votesFor(tally, id), tally.ballots))),
  );
  return tally.winner === null ? `${leaders} (${words.count.margins.tie})` : leaders;
}

function chanceMoved({ words, percent, number, optionName }: Reader, { chance }: Change): Html {
  if (!chance) return null;
  const { option, before, after } = chance;
  const [from, to] = [percent(before.chance ?? 0), percent(after.chance ?? 0)];
  return (
    <>
      {words.pair(optionName(option), from === to ? words.change.stayed(to) : words.change.fromTo(from, to))}
      {before.estimates !== after.estimates && (
        <Note>{words.change.estimates(number(before.estimates), number(after.estimates))}</Note>
      )}
    </>
  );
}

function whatChanged(reader: Reader, change: Change): Html {
  const { words, seatName, optionName } = reader;
  const say = words.change;
  const { first, final, departure, same } = change;
  const moves = change.moves.map(({ seat, from, to }) =>
    words.pair(seatName(seat), say.fromTo(optionName(from), optionName(to))),
  );
  const chair = (final ?? first).winner === null ? words.count.tieBreak : words.count.departure;
  return (
    <>
      {same && <p>{say.nothing}</p>}
      {!final && <Note>{words.count.unreviewed}</Note>}
      <Facts
        rows={[
          [say.first, lead(reader, first)],
          [say.final, final && lead(reader, final)],
          [say.moved, final && !same ? (bulletsOr(moves) ?? say.nobody) : null],
          [words.verdict.chance, chanceMoved(reader, change)],
          [words.stages["chair/consensus"], departure && words.pair(chair, optionName(departure))],
        ]}
      />
    </>
  );
}

function howAlike({ words, percent, list, seatName }: Reader, { mean, closest }: Likeness): Html {
  const say = words.change;
  const pair = closest && words.pair(list(closest.seats.map(seatName)), percent(closest.likeness * 100));
  return (
    <>
      <Facts
        rows={[
          [say.shared, percent(mean * 100)],
          [say.closest, pair],
        ]}
      />
      <Note>{say.likenessKey}</Note>
    </>
  );
}
