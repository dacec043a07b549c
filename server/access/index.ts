import type { Expression, SqlBool } from 'kysely';
import { accessRefusals, type Denial } from '#protocol/access/refusals.ts';
import { findUserByName, userChanged, type User, type Visitor } from '#server/account/index.ts';
import { busRecovered } from '#server/platform/bus.ts';
import { afterCommit, type Reader, type Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import { defineSettings, kinds } from '#server/platform/settings.ts';
import { basicDenial, listableSql, type Facts, type Part } from './rules.ts';
import { WHOLE_SITE, type Scope } from './scope.ts';

export type { Scope } from './scope.ts';
export { isClearedForCamera, mayBroadcast, type Part } from './rules.ts';

export const accessSettings = defineSettings({
  guestsMayWatch: {
    env: 'FOOTLIGHT_GUESTS_MAY_WATCH',
    about: 'Whether guests see video and chat without an age check. Many places forbid this.',
    schema: kinds.flag,
    default: 'false',
    demoDefault: 'true',
  },
});

type Rule = (db: Reader, visitor: Visitor, model: User, part: Part) => Promise<Denial | undefined>;

/** How a visitor came to a room's video. `vidstop` is from the link that brought them. */
interface Arrival {
  at: 'room' | 'player';
  vidstop?: string;
}
type ArrivalListener = (visitor: Visitor, model: User, arrival: Arrival) => Promise<void>;

export interface Access {
  /** May this person see this, now? Undefined means yes. Everything that serves a room asks here. */
  denial: Rule;
  /** Finds a room by name, or throws the refusal that {@link denial} gives. */
  requireRoom: (db: Reader, visitor: Visitor, username: string, part: Part) => Promise<User>;
  /** The rooms whose `page` the visitor may see, as a condition on the table `users`. */
  listable: (visitor: Visitor) => Expression<SqlBool>;
  needsAgeCheck: (visitor: Visitor) => boolean;
  /** Says who needs an age check from now on, in this process. Until it is called, everyone does. */
  setAgePolicy: (needsAgeCheck: (visitor: Visitor) => boolean) => Promise<void>;
  /** What the domain at which the visitor asked shows of the site. */
  scopeOf: (visitor: Visitor) => Scope;
  scopeWith: (scopeAt: (domain: string | undefined) => Scope | undefined) => void;
  /** Lets a higher area add facts of its own, such as bans and shows. */
  addRule: (rule: Rule) => void;
  /** Whatever hands out video says so first, outside a transaction, for rules that keep time. */
  arrive: ArrivalListener;
  onArrival: (listener: ArrivalListener) => void;
  /** A higher area calls this when one of its facts changes for a viewer or a model. */
  factsChanged: (tx: Tx, userId: number) => void;
  /**
   * Whatever holds something open asks again for this user, as viewer and as model. Without an
   * id, it asks again for everyone.
   */
  onChange: (listener: (userId: number | undefined) => unknown) => void;
}

export function createAccess({ platform }: { platform: Platform }): Access {
  const { bus, clock } = platform;
  let needsAgeCheck: Facts['needsAgeCheck'] = () => true;
  let scopeAt: Parameters<Access['scopeWith']>[0] | undefined;
  // Without a domain, the server is asking for itself, as when it bills a show.
  const scopeOf: Access['scopeOf'] = ({ domain }) =>
    (domain === undefined ? undefined : scopeAt?.(domain)) ?? WHOLE_SITE;
  const facts = (visitor: Visitor): Facts => ({
    nowMs: clock.now(),
    needsAgeCheck,
    scope: scopeOf(visitor),
  });
  const listeners: Parameters<Access['onChange']>[0][] = [];
  const rules: Rule[] = [];
  const arrivalListeners: ArrivalListener[] = [];

  const denial: Rule = async (db, visitor, model, part) => {
    let reason = basicDenial(visitor, model, part, facts(visitor));
    for (const rule of rules) {
      // A show can be bought into, so it must not hide what no ticket would mend.
      if (reason && reason !== 'show_in_progress') break;
      reason = (await rule(db, visitor, model, part)) ?? reason;
    }
    return reason;
  };

  return {
    denial,
    async requireRoom(db, visitor, username, part) {
      const model = await findUserByName(db, username);
      if (!model) throw accessRefusals.room_not_found();
      const reason = await denial(db, visitor, model, part);
      if (reason) throw accessRefusals[reason]();
      return model;
    },
    listable: (visitor) => listableSql(visitor, facts(visitor)),
    scopeOf,
    scopeWith: (given) => void (scopeAt = given),
    needsAgeCheck: (visitor) => needsAgeCheck(visitor),
    async setAgePolicy(policy) {
      needsAgeCheck = policy;
      await Promise.all(listeners.map((listener) => listener(undefined)));
    },
    addRule: (rule) => void rules.push(rule),
    async arrive(...arrival) {
      for (const listener of arrivalListeners) await listener(...arrival);
    },
    onArrival: (listener) => void arrivalListeners.push(listener),
    factsChanged: (tx, userId) => afterCommit(tx, () => bus.publish(userChanged, { userId })),
    onChange(listener) {
      listeners.push(listener);
      bus.subscribe(userChanged, ({ userId }) => listener(userId));
      bus.subscribe(busRecovered, () => listener(undefined));
    },
  };
}
