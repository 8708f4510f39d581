import type { Member } from "../../core/institution.js";
import { modelsIn } from "../../core/log.js";
import { isHostModel } from "../../core/model.js";
import { idOf } from "../../models/index.js";
import type { RunOptions } from "../options.js";
import { type Arrangement, arrange } from "../settings.js";
import type { Workspace } from "../workspace.js";

const providerOf = (model: string): string => model.slice(0, model.indexOf(":"));

/**
 * Gives members the models that their file asks for. The file may have come from anyone, so once the user has
 * named or configured a model, it can only choose among the providers that they named.
 */
export async function seatMembers(
  workspace: Workspace,
  options: RunOptions,
  members: readonly Member[],
): Promise<Arrangement> {
  const ids = members.map(({ id }) => id);
  const { settings, supplied } = await arrange(workspace, options, ids);
  const { seating } = settings;
  const providers = modelsIn(seating).map(providerOf);
  const named =
    [options.model ?? [], workspace.config.model ?? []].flat().length > 0 ||
    Boolean(workspace.env.COUNCIL_MODEL?.trim());
  const mayUse = (model: string): boolean =>
    providers.includes(providerOf(model)) || !(named || isHostModel(seating.chair) || isHostModel(model));

  const seats = { ...seating.seats };
  for (const { id, name, model } of members) {
    if (!model || Object.hasOwn(seats, id)) continue;
    if (mayUse(idOf(model))) {
      seats[id] = idOf(model);
      continue;
    }
    const remedy =
      isHostModel(seating.chair) || isHostModel(idOf(model)) ? "" : ` To allow it: --seat-model ${id}=MODEL`;
    const message = `${name} does not get ${model}, because you did not name that provider.${remedy}`;
    workspace.emit({ type: "notice", message });
  }
  return { settings: { ...settings, seating: { ...seating, seats } }, supplied };
}
