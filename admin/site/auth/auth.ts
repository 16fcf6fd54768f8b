import { createHash, randomUUID } from "node:crypto";
import { drizzleAdapter } from "better-auth/adapters/drizzle";
import { betterAuth } from "better-auth/minimal";
import { type GenericOAuthConfig, genericOAuth } from "better-auth/plugins/generic-oauth";
import { magicLink } from "better-auth/plugins/magic-link";
import { eq, inArray, type SQL } from "drizzle-orm";
import { z } from "zod";
import { type Actor, audit } from "../../../core/merchants/audit.ts";
import { merchantOfWorkspace } from "../../../core/merchants/installations.ts";
import { currentMerchant } from "../../../core/merchants/merchants.ts";
import { findStaff } from "../../../core/merchants/staff.ts";
import { siteOrigin } from "../../../core/platform/db/site-address.ts";
import { only, type Store, type Tx } from "../../../core/platform/db/store.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { signInAccounts, signInSessions, signInUsers, signInVerifications } from "./tables.ts";

export interface SlackSignIn {
  apiUrl: string;
  clientId: string;
  clientSecret: string;
}

export interface Identity {
  merchantId: string;
  slackId: string;
}

const SESSION_SECONDS = 12 * 3600;
const LINK_SECONDS = 15 * 60;

export const AFTER_SIGN_IN = { callbackURL: "/admin", errorCallbackURL: "/admin/sign-in" };

const profileSchema = z.object({ "https://slack.com/team_id": z.string(), "https://slack.com/user_id": z.string() });

/** better-auth knows people by e-mail. Ours is made from the identity, so no real address is held or trusted. */
function accountOf({ merchantId, slackId }: Identity): { name: string; email: string } {
  const name = `${merchantId}/${slackId}`;
  return { name, email: `${createHash("sha256").update(name).digest("hex")}@staff.invalid` };
}

export function identityOf(user: { name: string }): Identity {
  const [merchantId = "", slackId = ""] = user.name.split("/");
  return { merchantId, slackId };
}

/** The built-in Slack provider cannot be pointed at a stand-in. */
function slackProvider(store: Store, { apiUrl, clientId, clientSecret }: SlackSignIn): GenericOAuthConfig {
  return {
    providerId: "slack",
    clientId,
    clientSecret,
    scopes: ["openid", "profile"],
    pkce: false,
    authorizationUrl: new URL("../openid/connect/authorize", apiUrl).href,
    tokenUrl: `${apiUrl}openid.connect.token`,
    async getUserInfo({ accessToken }) {
      const response = await fetch(`${apiUrl}openid.connect.userInfo`, {
        headers: { authorization: `Bearer ${accessToken}` },
        signal: AbortSignal.timeout(10_000),
      });
      const { data: profile } = profileSchema.safeParse(await response.json());
      const merchantId = profile && (await merchantOfWorkspace(store, profile["https://slack.com/team_id"]));
      const member =
        merchantId && (await store.within(merchantId, (tx) => findStaff(tx, profile["https://slack.com/user_id"])));
      return member ? { id: accountOf(member).name, ...accountOf(member), emailVerified: true } : null;
    },
  };
}

export function createAuth(
  store: Store,
  origin: string,
  slack?: SlackSignIn,
  onLink: (url: string) => void = () => {},
) {
  const withoutTokens = {
    before: async <Account>(account: Account) => ({
      data: { ...account, accessToken: null, refreshToken: null, idToken: null },
    }),
  };
  return betterAuth({
    baseURL: origin,
    basePath: "/admin/auth",
    secret: store.keys.rings().token.derive("site sessions"),
    database: drizzleAdapter(store.db, {
      provider: "pg",
      schema: {
        user: signInUsers,
        session: signInSessions,
        account: signInAccounts,
        verification: signInVerifications,
      },
    }),
    databaseHooks: { account: { create: withoutTokens, update: withoutTokens } },
    session: { expiresIn: SESSION_SECONDS, disableSessionRefresh: true },
    advanced: {
      cookiePrefix: "qinghe",
      ipAddress: { disableIpTracking: true },
      useSecureCookies: origin.startsWith("https:"),
    },
    onAPIError: { errorURL: AFTER_SIGN_IN.errorCallbackURL },
    // There is no password to guess.
    rateLimit: { enabled: false },
    telemetry: { enabled: false },
    logger: { disabled: true },
    plugins: [
      magicLink({ expiresIn: LINK_SECONDS, storeToken: "hashed", sendMagicLink: ({ url }) => onLink(url) }),
      genericOAuth({ config: slack ? [slackProvider(store, slack)] : [] }),
    ],
  });
}

export type Auth = ReturnType<typeof createAuth>;

export async function issueSignInLink(store: Store, identity: Identity, publicUrl?: string): Promise<string> {
  const member = await store.within(identity.merchantId, (tx) =>
    currentMerchant(tx).then(() => findStaff(tx, identity.slackId)),
  );
  if (!member) throw new InputError(`${identity.slackId} is not on the staff list. Add them with: qinghe staff add`);
  const origin = publicUrl ?? (await siteOrigin(store.db)) ?? "http://127.0.0.1:3000";
  let link = "";
  const auth = createAuth(store, origin, undefined, (url) => {
    link = url;
  });
  await auth.api.signInMagicLink({ body: { ...accountOf(identity), ...AFTER_SIGN_IN }, headers: new Headers() });
  return link;
}

export const SIGN_IN_LINK_PATH = "/admin/auth/magic-link/verify";

/** Answers the request with a session and the way on, or with the way back to the sign-in page. */
export function spendSignInLink(
  auth: Auth,
  { url, headers }: Request,
  token: string | null | undefined,
  callbackURL: string = AFTER_SIGN_IN.callbackURL,
): Promise<Response> {
  const query = new URLSearchParams({ token: token ?? "", ...AFTER_SIGN_IN, callbackURL });
  return auth.handler(new Request(new URL(`${SIGN_IN_LINK_PATH}?${query}`, url), { headers }));
}

/** Whoever is signed in as one member of staff is the other from now on. */
export async function moveSessions(tx: Tx, fromSlackId: string, toSlackId: string): Promise<void> {
  const { merchantId, now } = tx;
  const to = accountOf({ merchantId, slackId: toSlackId });
  const { id: userId } = only(
    await tx
      .insert(signInUsers)
      .values({ ...to, id: randomUUID(), emailVerified: true, createdAt: now, updatedAt: now })
      .onConflictDoUpdate({ target: signInUsers.email, set: { updatedAt: now } })
      .returning(),
  );
  await tx.update(signInSessions).set({ userId }).where(heldBy(tx, fromSlackId));
}

function heldBy(tx: Tx, slackId: string): SQL {
  const { email } = accountOf({ merchantId: tx.merchantId, slackId });
  return inArray(
    signInSessions.userId,
    tx.select({ id: signInUsers.id }).from(signInUsers).where(eq(signInUsers.email, email)),
  );
}

export async function revokeSessions(tx: Tx, actor: Actor, slackId: string): Promise<void> {
  const { count } = await tx.delete(signInSessions).where(heldBy(tx, slackId));
  if (count > 0) await audit(tx, actor, "staff.signed_out", slackId);
}
