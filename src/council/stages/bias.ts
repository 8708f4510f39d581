import { z } from "zod";
import { quoted } from "../../core/prompt.js";
import { Bias } from "../../core/record/council.js";
import type { Request } from "../../core/run.js";
import { ANSWER_TOKENS, listOf, Text } from "../../stages/fields.js";
import { SYSTEM } from "../matter.js";

const Audit = z.object({ flags: listOf(z.object({ bias: Bias, signal: Text, reframing: Text })) });
export type Audit = z.infer<typeof Audit>;

const TASK = `Your task is to audit how the user tells this decision, not to advise on it. Look for:
- sunk-cost: what is already spent or done leads the story, or is given as a reason for what comes next
- confirmation: only evidence for one side was sought or mentioned
- anchoring: a first figure or offer sets the scale for everything else
- survivorship: the lesson is drawn from those who succeeded and are still visible
- attachment: something is valued because they made it
- status-quo: the present course is treated as free of risk or cost
- planning-fallacy: an estimate of time or cost is taken as given, although such work usually overruns or this work already has
- narrative-fallacy: a tidy story stands in for evidence
- false-dilemma: a few options are put as the only ones, when an obvious other exists

flags: at most four, the strongest first. Give the bias, the signal (the user's exact words, a short unbroken run) and a reframing (one question, in the user's language, that would free them of it and favours no option). A flag is a signal that the telling invites the error, not a charge that the user has made it. Raise one only where it could change this choice: naming two options is not in itself a false dilemma, and an empty list is a good result.`;

export function biasRequest(model: string, question: string): Request<Audit> {
  return {
    model,
    system: SYSTEM,
    shared: [{ text: quoted("the user's text", question) }],
    own: [{ text: TASK }],
    schema: Audit,
    maxOutputTokens: ANSWER_TOKENS,
  };
}
