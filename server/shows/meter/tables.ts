import type { Generated, Selectable } from 'kysely';
import type { StateValueFrom } from 'xstate';
import type { MeterContext, meterMachine } from '#machines/shows/meter.machine.ts';
import type { ShowEnd } from '#protocol/shows/ticks.ts';
import type { Json, Migrations } from '#server/platform/db/tables.ts';

/** What is being billed. It is also the type of the transfers in the ledger. */
export type MeterKind = 'private' | 'spy' | 'cam2cam' | 'recording';

interface MetersTable {
  id: Generated<number>;
  kind: MeterKind;
  model_id: number;
  user_id: number;
  /** The login that agreed to pay, and from where. Billing ends with its access. */
  login_id: string;
  ip: string;
  state: StateValueFrom<typeof meterMachine>;
  context: Json<MeterContext>;
  /** The sum of the media server's reports. */
  delivered_ms: Generated<number>;
  /** The chart takes a step once this much is delivered. While it is null, reports are ignored. */
  due_ms: number | null;
  /** Each report puts it off. */
  deadline_at: Date | null;
  /** These two repeat what the chart holds, for queries. */
  tokens: Generated<number>;
  ended_because: ShowEnd | null;
  /** The model's share, in millionths of a token. */
  earned: Generated<number>;
}

export type Meter = Selectable<MetersTable>;

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    meters: MetersTable;
  }
}

/** No index covers what a report changes, so that its updates stay within their page. */
export const meterMigrations: Migrations = {
  '0111_meters': `
    create table meters (
      id bigint generated always as identity primary key,
      kind text not null,
      model_id bigint not null references users,
      user_id bigint not null references users check (user_id <> model_id),
      login_id text not null,
      ip text not null,
      state text not null,
      context jsonb not null,
      delivered_ms bigint not null default 0,
      due_ms bigint,
      deadline_at timestamptz,
      tokens integer not null default 0,
      ended_because text,
      earned bigint not null default 0
    ) with (fillfactor = 50);
    create unique index meters_open on meters (model_id, user_id, kind) where ended_because is null;
    create index meters_open_by_user on meters (user_id) where ended_because is null;`,
};
