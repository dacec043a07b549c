import { sql, type Expression } from 'kysely';
import type { ChatAllowed } from '#protocol/account/settings.ts';
import type { ChatPermission, ChatUser } from '#protocol/room/records.ts';
import { tokenBand, unmetRequirement, type ChatRequirement } from '#protocol/room/rules.ts';
import { toBit } from '#protocol/schemas.ts';
import { isSiteModerator, settingOf, type User, type Visitor } from '#server/account/index.ts';
import type { Ledger } from '#server/ledger/index.ts';
import type { Reader } from '#server/platform/db/database.ts';

/** What chat records and `chat_allowed` need to know of a member, in one room. */
export interface ChatFacts {
  /** Their balance. */
  tokens: number;
  /** Tokens tipped in this room in the last 24 hours. */
  recentTips: number;
  /** Has ever tipped in this room. */
  hasTipped: boolean;
  has_cc: boolean;
  has_purchase: boolean;
  /** Any number above 0 is shown as 1. */
  recent_purchases: number;
  isSilenced: boolean;
}

/** A query for `user_id` and some facts. It may leave out those of whom it knows nothing. */
export type ChatFactSource = (
  modelId: number,
  userIds: number[],
) => Expression<Partial<ChatFacts> & { user_id: number }>;

export type ChatBar = ChatRequirement | 'chat_needs_login' | 'chat_silenced';

/** How some visitors stand in one room. */
export interface Standings {
  recordOf: (visitor: Visitor, socketId: string) => ChatUser;
  /** Why they may not write, if they may not. */
  barOf: (visitor: Visitor) => ChatBar | undefined;
  permissionOf: (visitor: Visitor) => ChatPermission;
}

export interface Records {
  addSource: (source: ChatFactSource) => void;
  /** It takes one query for any number of visitors. */
  standings: (db: Reader, model: User, visitors: Visitor[]) => Promise<Standings>;
}

const NO_FACTS: ChatFacts = {
  tokens: 0,
  recentTips: 0,
  hasTipped: false,
  has_cc: false,
  has_purchase: false,
  recent_purchases: 0,
  isSilenced: false,
};

export const chatAllowedIn = (model: User): ChatAllowed =>
  settingOf(model, 'chat_allowed') as ChatAllowed;

/** The model and site moderators may always write, and see invisible users. */
export const runsRoom = ({ user }: Visitor, model: User): boolean =>
  user?.id === model.id || isSiteModerator(user);

function chatRecord({ name, user }: Visitor, facts: ChatFacts, socketId: string): ChatUser {
  return {
    username: name,
    gender: user?.gender ?? null,
    is_model: user?.type === 'model',
    is_vip: user?.membership === 'vip' || user?.membership === 'super_vip',
    is_super_vip: user?.membership === 'super_vip',
    has_tokens: facts.tokens > 0,
    email_confirmed: user?.email_confirmed ?? false,
    has_cc: facts.has_cc,
    has_purchase: facts.has_purchase,
    is_guest: user === null,
    recentTips: facts.recentTips,
    tokens: tokenBand(facts.tokens),
    recent_purchases: toBit(facts.recent_purchases > 0),
    socket_id: socketId,
    invisible_mode_level: Number(settingOf(user, 'invisible_mode_level')),
  };
}

export function createRecords(ledger: Ledger): Records {
  const sources: ChatFactSource[] = [(_modelId, userIds) => ledger.tokensQuery(userIds)];

  return {
    addSource: (source) => void sources.push(source),
    async standings(db, model, visitors) {
      const ids = [...new Set(visitors.flatMap(({ user }) => user?.id ?? []))];
      const known = new Map(ids.map((id) => [id, { ...NO_FACTS }]));
      if (ids.length > 0) {
        const queries = sources.map(
          (source) => sql`select to_json(found) as facts from (${source(model.id, ids)}) found`,
        );
        const { rows } = await sql<{ facts: { user_id: number } }>`
          ${sql.join(queries, sql` union all `)}`.execute(db);
        for (const { facts } of rows) Object.assign(known.get(facts.user_id) ?? {}, facts);
      }
      const factsOf = ({ user }: Visitor): ChatFacts => known.get(user?.id ?? 0) ?? NO_FACTS;
      const barOf: Standings['barOf'] = (visitor) => {
        if (!visitor.user) return 'chat_needs_login';
        if (runsRoom(visitor, model)) return undefined;
        if (factsOf(visitor).isSilenced) return 'chat_silenced';
        return unmetRequirement(chatAllowedIn(model), factsOf(visitor));
      };
      return {
        barOf,
        recordOf: (visitor, socketId) => chatRecord(visitor, factsOf(visitor), socketId),
        permissionOf: (visitor) => permissionIn(model, barOf(visitor)),
      };
    },
  };
}

export const permissionIn = (model: User, reason: string | undefined): ChatPermission => ({
  can_chat: reason === undefined,
  chat_allowed: chatAllowedIn(model),
  reason: reason ?? null,
});
