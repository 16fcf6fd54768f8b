import { existsSync, writeFileSync } from "node:fs";
import { createKeyFile, keyFileIn } from "../../../core/platform/keys/key-source.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { configFileIn, readConfig } from "../config.ts";
import { print } from "../output.ts";

const TEMPLATE = `# Qinghe's settings. A variable in the environment overrides its line here.

# Without it, Qinghe runs a PostgreSQL of its own in this folder.
DATABASE_URL=
# The https address at which Slack and staff reach Qinghe. Socket Mode needs none.
QINGHE_PUBLIC_URL=

# For events over HTTP, the signing secret; for Socket Mode, the app-level token.
SLACK_SIGNING_SECRET=
SLACK_APP_TOKEN=
# For "Sign in with Slack" and "Add to Slack".
SLACK_CLIENT_ID=
SLACK_CLIENT_SECRET=

# Without a key, the offline assistant answers.
ANTHROPIC_API_KEY=
QINGHE_MODEL=
`;

export function init(): void {
  const { QINGHE_DATA_DIR: dataDir } = readConfig();
  const [keyFile, configFile] = [keyFileIn(dataDir), configFileIn(dataDir)];
  if (existsSync(keyFile))
    throw new InputError(
      `${keyFile} already exists, and stored data may need it. To start afresh, set another QINGHE_DATA_DIR.`,
    );
  createKeyFile(dataDir);
  if (!existsSync(configFile)) writeFileSync(configFile, TEMPLATE, { mode: 0o600 });
  print(
    `Settings: ${configFile}\nKeys: ${keyFile} (back these up: without them no case can be read)\nNext: fill in the settings, then run qinghe migrate.`,
  );
}
