/** Each scope, and what stops working without it. */
export const BOT_SCOPES = {
  "chat:write": "Replies and cards",
  "channels:history": "Messages in public channels",
  "groups:history": "Messages in private channels",
  "channels:read": "Who can read a public channel",
  "groups:read": "Who can read a private channel",
  "users:read": "Telling staff, guests and other companies apart",
  "team:read": "The names of the organisations in Slack Connect channels",
  "files:read": "The photos and files that customers send",
  "files:write": "Invoices, statements and other files for customers",
  "im:write": "Private answers",
  "im:history": "Follow-ups to private answers",
  "reactions:write": "The sign that a message has been seen",
};

/** Of the scopes that a token was not granted, those that matter. Without `team:read`, one page shows ids for names. */
export function scopesLacking(granted: string[] = []): string[] {
  return Object.keys(BOT_SCOPES).filter((scope) => scope !== "team:read" && !granted.includes(scope));
}

/** With no public address, the manifest is for Socket Mode. */
export function appManifest(publicUrl: string | undefined): Record<string, unknown> {
  const endpoint = publicUrl ? { request_url: `${publicUrl}/slack/events` } : {};
  const redirects = ["/slack/oauth_redirect", "/admin/auth/callback/slack"].map((path) => `${publicUrl}${path}`);
  return {
    display_information: {
      name: "Qinghe",
      description: "Answers policy and order questions, and prepares refunds for approval.",
    },
    features: {
      bot_user: { display_name: "Qinghe" },
      app_home: { home_tab_enabled: true, messages_tab_enabled: true, messages_tab_read_only_enabled: false },
    },
    oauth_config: { scopes: { bot: Object.keys(BOT_SCOPES) }, ...(publicUrl && { redirect_urls: redirects }) },
    settings: {
      event_subscriptions: {
        ...endpoint,
        bot_events: [
          "message.channels",
          "message.groups",
          "message.im",
          "app_home_opened",
          "channel_id_changed",
          "file_deleted",
          "app_uninstalled",
          "tokens_revoked",
        ],
      },
      interactivity: { is_enabled: true, ...endpoint },
      socket_mode_enabled: !publicUrl,
      org_deploy_enabled: false,
      token_rotation_enabled: false,
    },
  };
}
