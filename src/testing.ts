export {
  failure,
  placeholderAnswer,
  refusal,
  type Script,
  type ScriptedAnswer,
  type ScriptedCall,
  type ScriptedModel,
  type ScriptedOptions,
  scriptedModel,
} from "./models/scripted.js";
