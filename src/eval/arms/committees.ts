import type { BriefedMember } from "../../committee/input.js";
import { holdMeeting } from "../../committee/protocol.js";
import { paragraphs } from "../../core/prompt.js";
import type { CommitteeProtocol } from "../../core/record/committee.js";
import type { Run } from "../../core/run.js";
import { type Finding, forecastOf, indexIn, pooledChances, seatForecastOf } from "./forecasts.js";
import { asDocument, type Putting } from "./variants.js";

const PERSONA = "Wants the decision to come out right by the stated rule, and has no stake in any option.";
const USUAL_MEMBERS = { fewest: 2, most: 4 };
/** These members have no character to drift from, so no check is paid for. */
const NO_DRIFT_CHECKS = 100;

/** Fact i goes to member i, and round again. */
function deal(roles: readonly string[], facts: readonly string[]): BriefedMember[] {
  return roles.map((role, index) => {
    const hand = facts.filter((_, place) => place % roles.length === index);
    const documents = hand.length > 0 ? [asDocument({ name: `notes ${index + 1}`, text: hand.join("\n") })] : [];
    return { id: `member-${index + 1}`, name: role, role, persona: PERSONA, aliases: [], documents };
  });
}

function rolesFor({ members, facts }: Putting): string[] {
  const count = Math.min(Math.max(facts.length, USUAL_MEMBERS.fewest), USUAL_MEMBERS.most);
  return members.length > 0 ? members : Array.from({ length: count }, (_, index) => `Member ${index + 1}`);
}

/** `informed` is one member who is given every fact, and decides alone. */
export async function askCommittee(
  run: Run,
  putting: Putting,
  {
    protocol,
    seed,
    today,
    turn,
  }: { protocol: CommitteeProtocol | "informed"; seed: number; today: string; turn: number },
): Promise<Finding> {
  const { ids } = putting;
  const members = deal(protocol === "informed" ? ["Sole decision-maker"] : rolesFor(putting), putting.facts);
  const { verdict, positions, firstTally, tally } = await holdMeeting(
    run,
    protocol === "rounds" ? protocol : "staged",
    {
      ...{ question: putting.text, options: putting.options, documents: putting.papers, skipped: [] },
      ...{
        institution: { name: "The committee", description: "" },
        members,
        maxMembers: members.length,
        speaker: null,
      },
      ...{ turn, driftThreshold: NO_DRIFT_CHECKS, rounds: 2, research: false, seed, today },
    },
  );
  const chances = tally ? pooledChances(tally) : {};
  return {
    forecast: forecastOf(ids, { pick: verdict.pick, confidence: verdict.confidence?.value ?? 0, chances }),
    reasoning: paragraphs(verdict.recommendation, verdict.reasoning),
    seats: positions.map((one) => seatForecastOf(ids, { ...one, chances: {} }, [one.stance, ...one.arguments])),
    counts: firstTally && tally && { first: indexIn(ids, firstTally.winner), final: indexIn(ids, tally.winner) },
  };
}
