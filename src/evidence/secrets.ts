import { basename, dirname } from "node:path";

const SECRET_FOLDER = /^\.(?:ssh|aws|azure|gnupg|kube|docker)$/i;
const SECRET_FILES = [
  /^\.env(?:rc)?(?:$|[._-])|\.env$/i,
  /^[._](?:netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials|vault-token|my\.cnf)$/i,
  /^id_(?:rsa|dsa|ecdsa|ed25519)(?:_sk)?$/i,
  /\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfvars|tfstate|tfstate\.backup)$/i,
  /^\.?(?:secrets?|credentials?|passwords?)(?:\.(?:json|ya?ml|toml|ini|txt|csv|xlsx))?$/i,
];

/** Only shapes that are unmistakable: a paper that talks about passwords is still evidence. */
const SECRET_CONTENTS: [kind: string, shape: RegExp][] = [
  [
    "a private key",
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[rn]){0,40}(?:[\w+/]{20}|Proc-Type|Version|Comment)/,
  ],
  ["an API key", /(?<![\w/-])sk-(?=[\w-]{0,80}\d)(?:(?:ant|proj|or|svcacct|admin)-[\w-]{32}|[A-Za-z\d]{32})/],
  ["an API key", /\b(?:AIza[\w-]{35}|(?:gsk_|xai-|hf_|npm_|pplx-)[A-Za-z\d]{34}|[sr]k_live_[A-Za-z\d]{20})/],
  ["an AWS access key", /\b(?:AKIA|ASIA)(?![A-Z\d]{9}EXAMPLE)(?=[A-Z]{0,15}\d)[A-Z\d]{16}\b/],
  ["an access token", /\b(?:gh[pousr]_[A-Za-z\d]{36}|github_pat_\w{40}|glpat-[\w-]{20}|xox[abprs]-\d{6}[\w-]{14})/],
];

export function isSecretFolder(name: string): boolean {
  return SECRET_FOLDER.test(name);
}

export function hasSecretName(path: string): boolean {
  return isSecretFolder(basename(dirname(path))) || SECRET_FILES.some((pattern) => pattern.test(basename(path)));
}

/** The kind of secret that a text holds and where it starts, never the secret itself. */
export function findSecret(text: string): { kind: string; offset: number } | null {
  for (const [kind, shape] of SECRET_CONTENTS) {
    const offset = text.search(shape);
    if (offset >= 0) return { kind, offset };
  }
  return null;
}
