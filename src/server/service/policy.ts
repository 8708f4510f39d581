import { modelsIn, type RunSettings, type Seating } from "../../core/log.js";
import type { Offer } from "../../library/access/offer.js";
import type { RunOptions } from "../../library/options.js";
import type { Charge } from "../../library/protocols.js";
import { Problem } from "../problem.js";
import type { ResumeRequest } from "../requests.js";
import type { Conceal } from "./conceal.js";

/** `earlier` is the ceiling that a run had, which holds unless the operator's is lower. */
function within(field: string, most: number | null, asked: number | undefined, earlier?: number | null): number | null {
  if (most === null) return asked ?? earlier ?? null;
  if (asked === undefined || asked <= most) return asked ?? Math.min(earlier ?? most, most);
  throw new Problem("not-allowed", `On this server, "${field}" may be at most ${most}. Ask for no more.`);
}

/** Holds requests, and whatever they inherit from earlier runs, to what the operator offers. */
export class Policy {
  constructor(
    readonly offer: Offer,
    private readonly conceal: Conceal,
  ) {}

  /** A request's text is only compared, never parsed or opened. A local model goes by its name without the folder. */
  model(named: string): string {
    const model = this.offer.models.find((id) => this.conceal(id) === named);
    if (model) return model;
    throw this.#refusedModel(named);
  }

  institution(id: string): Offer["institutions"][number] {
    const { institutions } = this.offer;
    const offered = institutions.find((one) => one.id === id);
    if (offered) return offered;
    const ids = institutions.map((one) => one.id).join(", ");
    throw new Problem("not-allowed", `This server does not offer that institution. Choose from: ${ids}.`);
  }

  budget(asked: number | undefined, earlier?: number | null): number | null {
    return within("budget", this.offer.budgetUsd, asked, earlier);
  }

  runOptions({ models, chairModel, budget, maxTokens }: ResumeRequest, earlier?: RunSettings): RunOptions {
    return {
      model: models?.map((id) => this.model(id)),
      chairModel: chairModel === undefined ? undefined : this.model(chairModel),
      budget: this.budget(budget, earlier?.budgetUsd),
      maxTokens: within("maxTokens", this.offer.maxTokens, maxTokens, earlier?.maxTokens),
    };
  }

  checkModel(id: string): string {
    if (this.offer.models.includes(id)) return id;
    throw this.#refusedModel(id);
  }

  check(charge: Charge, seating: Seating): void {
    for (const id of modelsIn(seating)) this.checkModel(id);
    if (charge.input.research && !this.offer.research) {
      throw new Problem("not-allowed", "This server does not allow web research. Its operator can --allow-research.");
    }
    if (charge.protocol === "council") return;
    const { name } = charge.input.institution;
    if (this.offer.institutions.some(({ institution }) => institution.name === name)) return;
    throw new Problem("not-allowed", `This server does not offer ${name}. Its operator can add it with --institution.`);
  }

  #refusedModel(id: string): Problem {
    const allowed = this.offer.models.join(", ");
    return new Problem("not-allowed", `This server does not allow the model ${id}. Name one of: ${allowed}.`);
  }
}
