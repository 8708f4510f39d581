import { z } from "zod";
import { lines, listed, quoted } from "../../core/prompt.js";
import type { Option } from "../../core/record/common.js";
import type { Minority } from "../../core/record/council.js";
import type { Request } from "../../core/run.js";
import { optionsPart } from "../../stages/brief.js";
import { ANSWER_TOKENS, listOf, Text } from "../../stages/fields.js";
import { type Matter, matterParts, SYSTEM } from "../matter.js";
import type { Draft } from "./chair.js";

const Restored = z.object({ restored: listOf(z.object({ point: Text, whyItMatters: Text })) });

const TASK = `Your task is to compare the two chairs, and to restore what the verdict softened or left out.
restored: at most three points from the second chair that a user who read only the verdict would be sorry to have missed. Each has the point, at full strength and in at most 40 words, and whyItMatters: what they should do or watch because of it, in at most 30. Leave out whatever the verdict already says fairly in any of its parts, make no point twice, and add nothing of your own. An empty list is a good result.`;

export function dissentRequest(
  model: string,
  { matter, options, draft, minority }: { matter: Matter; options: Option[]; draft: Draft; minority: Minority },
): Request<z.infer<typeof Restored>> {
  const verdict = lines(
    `Picks ${draft.pick}: ${draft.recommendation}`,
    draft.reasoning,
    `Confidence ${draft.confidence}: ${draft.confidenceReason}`,
    `First step: ${draft.firstStep}`,
    listed(
      "Assumptions",
      draft.assumptions.map(({ assumption, check }) => `${assumption} Check: ${check}`),
    ),
    listed("Unknowns", draft.unknowns),
    listed(
      "Reverse it if",
      draft.breakers.map(({ signal, response }) => `${signal} Then: ${response}`),
    ),
    listed(
      "Clashes",
      draft.clashes.map(({ issue, sides, resolution }) => `${issue} ${sides} ${resolution}`),
    ),
    listed("Blind spots", draft.blindSpots),
  );
  const counter = lines(
    `Picks ${minority.pick}: ${minority.argument}`,
    listed("Right if", minority.rightIf),
    `Safeguard: ${minority.safeguard}`,
  );
  return {
    model,
    system: SYSTEM,
    shared: [...matterParts(matter), optionsPart(options)],
    own: [{ text: quoted("the verdict", verdict) }, { text: quoted("the second chair", counter) }, { text: TASK }],
    schema: Restored,
    maxOutputTokens: ANSWER_TOKENS,
  };
}
