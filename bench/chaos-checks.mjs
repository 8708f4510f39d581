// Each check holds a run's stored log and record against the provider's own account, and counts what is wrong.
export const marksIn = (log) =>
  new Set(log.flatMap((entry) => (entry.type === "replied" && entry.text.match(/zq\d+x/)) || []));

/** An answer that was on its way when the process was killed: sent, but neither stored nor used. */
export const diedInFlight = ({ kills, calls }, { life, mark }) =>
  kills.has(life) && !kills.get(life).has(mark) && !calls.some((call) => call.used.includes(mark));

const finished = (run) => run.calls.filter((call) => call.usable && !diedInFlight(run, call));

function invented({ record, calls }) {
  if (!record) return 0;
  const ballots = record.votes ?? record.reviews.map(({ ballot }) => ballot);
  const isGiven = (vote, hasPick) =>
    calls.some(({ step, mark, usable, answer }) => {
      const { pick, confidence } = answer.ballot ?? answer;
      const samePick = !hasPick || pick === vote.pick || (pick === "new" && vote.proposal);
      const own = step.split("/")[1] === vote.seat && JSON.stringify(vote).includes(mark);
      return usable && own && samePick && confidence === vote.confidence;
    });
  // A member's first position is placed in an option by the clerk.
  const positions = record.positions.filter((position) => !isGiven(position, record.protocol === "council"));
  const counted = ballots.length > 0 ? ballots : record.positions;
  const miscounted = (record.tally?.rows ?? []).filter(
    ({ option, votes }) => votes !== counted.filter(({ pick }) => pick === option).length,
  );
  return positions.length + ballots.filter((ballot) => !isGiven(ballot, true)).length + miscounted.length;
}

function overspent({ calls }) {
  let usd = 0;
  return calls.filter((call) => {
    usd += call.usd;
    return usd > call.budget;
  }).length;
}

/** A stop must name a step that the provider really failed, and `resume` must lead on from it. */
function stoppedBadly({ stop, record, calls }) {
  if (!stop) return 0;
  const named = calls.some(({ step, usable }) => !usable && stop.message.includes(`\n${step}: compatible:served`));
  return record && (named || stop.cause === "rate-limit") ? 0 : 1;
}

/** `spoil` does to a sound run what the check is there to find. */
export const CHECKS = [
  {
    name: "Stops that do not resume, or give the wrong message",
    count: stoppedBadly,
    spoil: (run) => Object.assign(run, { stop: { cause: "outage", message: "Something went wrong." } }),
  },
  {
    name: "Stored answers lost",
    count: (run) =>
      finished(run).filter(({ mark, answer }) => JSON.stringify(answer).includes(mark) && !run.stored.has(mark)).length,
    spoil: (run) => run.stored.delete(finished(run)[0].mark),
  },
  {
    name: "Finished calls repeated",
    count: (run) =>
      finished(run).filter((call) => run.calls.findLast(({ step }) => step === call.step) !== call).length,
    spoil: (run) => run.calls.push({ ...finished(run)[0] }),
  },
  {
    name: "Votes invented or miscounted",
    count: invented,
    spoil: ({ record }) => record.positions.push({ ...record.positions[0], seat: "nobody" }),
  },
  {
    name: "Calls past the budget",
    count: overspent,
    spoil: ({ calls }) => Object.assign(calls.at(-1), { usd: calls.at(-1).budget }),
  },
];
