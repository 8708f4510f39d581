import { InputError } from "../../core/errors.js";
import type { Environment } from "../../core/model.js";

export const REMOTE_PROVIDERS = ["anthropic", "openai", "google", "openrouter", "ollama", "compatible"] as const;

export type RemoteProvider = (typeof REMOTE_PROVIDERS)[number];

interface ProviderFacts {
  /** The first variable that is set wins. */
  keyVariables: string[];
  urlVariables: [string, ...string[]];
  defaultUrl?: string;
  /** Added to a base URL that names no version, since the provider's own clients take it that way. */
  version?: string;
  /** Where keys and credit are managed. */
  console?: string;
  defaults: string[];
}

const PROVIDERS: Record<RemoteProvider, ProviderFacts> = {
  anthropic: {
    keyVariables: ["ANTHROPIC_API_KEY"],
    urlVariables: ["ANTHROPIC_BASE_URL"],
    defaultUrl: "https://api.anthropic.com",
    version: "v1",
    console: "https://platform.claude.com",
    defaults: ["claude-sonnet-5-5"],
  },
  openai: {
    keyVariables: ["OPENAI_API_KEY"],
    urlVariables: ["OPENAI_BASE_URL"],
    defaultUrl: "https://api.openai.com/v1",
    console: "https://platform.openai.com",
    defaults: ["gpt-6.1-sol"],
  },
  google: {
    keyVariables: ["GOOGLE_GENERATIVE_AI_API_KEY", "GEMINI_API_KEY"],
    urlVariables: ["GOOGLE_GENERATIVE_AI_BASE_URL", "GOOGLE_GEMINI_BASE_URL"],
    defaultUrl: "https://generativelanguage.googleapis.com",
    version: "v1beta",
    console: "https://aistudio.google.com",
    defaults: ["gemini-3.8-flash"],
  },
  openrouter: {
    keyVariables: ["OPENROUTER_API_KEY"],
    urlVariables: ["OPENROUTER_BASE_URL"],
    defaultUrl: "https://openrouter.ai/api/v1",
    console: "https://openrouter.ai/settings",
    defaults: ["anthropic/claude-sonnet-5.5", "openai/gpt-6.1-sol", "google/gemini-3.8-flash"],
  },
  ollama: { keyVariables: [], urlVariables: ["OLLAMA_HOST"], defaultUrl: "127.0.0.1", defaults: [] },
  compatible: { keyVariables: ["COUNCIL_API_KEY"], urlVariables: ["COUNCIL_BASE_URL"], defaults: [] },
};

/** Where one model is reached, and the names that a message needs to give a remedy. */
export interface Endpoint {
  provider: RemoteProvider;
  name: string;
  url: string;
  urlVariable: string;
  key: string | undefined;
  keyVariable: string | undefined;
  console: string | undefined;
}

function firstSet(env: Environment, variables: string[]): { variable: string; value: string } | undefined {
  return variables.map((variable) => ({ variable, value: env[variable]?.trim() ?? "" })).find(({ value }) => value);
}

/** One model of each family that the keys reach. OpenRouter serves the families that have no key of their own. */
export function modelsFromKeys(env: Environment): { id: string; variable: string }[] {
  const reachedDirectly = (name: string): boolean =>
    REMOTE_PROVIDERS.some((maker) => name.startsWith(`${maker}/`) && firstSet(env, PROVIDERS[maker].keyVariables));
  return REMOTE_PROVIDERS.flatMap((provider) => {
    const key = firstSet(env, PROVIDERS[provider].keyVariables);
    const names = PROVIDERS[provider].defaults.filter((name) => !reachedDirectly(name));
    return key ? names.map((name) => ({ id: `${provider}:${name}`, variable: key.variable })) : [];
  });
}

export function endpointOf(provider: RemoteProvider, name: string, env: Environment): Endpoint {
  const facts = PROVIDERS[provider];
  const id = `${provider}:${name}`;
  if (!name.trim()) throw new InputError(`"${id}" names no model. Write its name after the colon.`);

  const key = firstSet(env, facts.keyVariables);
  if (!key && facts.console) {
    throw new InputError(`${id} needs a key. Get one at ${facts.console} and set ${facts.keyVariables.join(" or ")}.`);
  }
  if (key && /[^\x20-\x7e]/.test(key.value)) {
    throw new InputError(`${key.variable} holds a line break or another character that no key has. Copy it again.`);
  }

  const { variable, value } = firstSet(env, facts.urlVariables) ?? {
    variable: facts.urlVariables[0],
    value: facts.defaultUrl,
  };
  if (!value) {
    throw new InputError(`${id} needs the server's address. Set ${variable}, for example to http://localhost:8080/v1.`);
  }
  const url = baseUrl(provider === "ollama" ? ollamaAddress(value) : value, variable);
  return {
    provider,
    name,
    url: facts.version && !/\/v\d\w*$/.test(url) ? `${url}/${facts.version}` : url,
    urlVariable: variable,
    key: key?.value,
    keyVariable: key?.variable ?? facts.keyVariables[0],
    console: facts.console,
  };
}

/** The address is never quoted back, because it may hold a secret. */
function baseUrl(address: string, variable: string): string {
  const url = URL.parse(address);
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new InputError(`${variable} is not a web address. It must start with http:// or https://.`);
  }
  if (url.username || url.password || url.search) {
    throw new InputError(`${variable} may not hold a user name, a password or a query. Give the plain address.`);
  }
  return url.origin + url.pathname.replace(/\/+$/, "").replace(/\/chat\/completions$/, "");
}

/** Ollama reads `host`, `:port`, `host:port` and a URL. A server told to listen everywhere is reached on loopback. */
function ollamaAddress(value: string): string {
  const [, scheme, authority = "", path = ""] =
    /^(\w+:\/\/)?([^/]*)(.*)$/s.exec(value.replace(/^["']|["']$/g, "")) ?? [];
  const host = (/^[\da-f]*:[\da-f]*:[\da-f:]*$/i.test(authority) ? `[${authority}]` : authority)
    .replace(/^(0\.0\.0\.0)?(?=:|$)/, "127.0.0.1")
    .replace("[::]", "[::1]");
  const port = scheme || /:\d+$/.test(host) ? "" : ":11434";
  return `${scheme ?? "http://"}${host}${port}${path.replace(/\/(v1|api)\/?$/, "")}`;
}
