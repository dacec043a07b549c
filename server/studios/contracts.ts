import {
  contractMachine,
  type ContractEvent,
  type ModelNews,
  type StudioNews,
} from '#machines/studios/contract.machine.ts';
import { phrase } from '#protocol/phrase.ts';
import type { Contract, ContractState, Terms } from '#protocol/studios/records.ts';
import { studioRefusals } from '#protocol/studios/refusals.ts';
import type { Account } from '#server/account/index.ts';
import { MILLIONTHS, type Ledger } from '#server/ledger/index.ts';
import type { Notifications } from '#server/notifications/index.ts';
import { violatedConstraint, type Reader, type Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import { firstStep, step, type Step, type Stored } from '#server/platform/step.ts';
import { staffOf } from './posts.ts';
import type { ContractRow } from './tables.ts';

export interface StudioParts {
  platform: Platform;
  account: Account;
  ledger: Ledger;
  notifications: Notifications;
}

type Place = Pick<ContractRow, 'studio_id' | 'substudio_id' | 'model_id'>;
type Request<Event = ContractEvent> = Event extends unknown ? Omit<Event, 'now'> : never;
type Chart = Stored<typeof contractMachine>;

export interface Contracts {
  invite: (tx: Tx, place: Place, terms: Terms) => Promise<ContractRow>;
  /** One step of a locked contract. It throws if the event means nothing now. */
  advance: (tx: Tx, row: ContractRow, request: Request) => Promise<void>;
  lapseOverdue: () => Promise<void>;
}

const TO_MODEL: Record<ModelNews, (studio: string) => string> = {
  invited: (studio) => phrase`The studio ${studio} has invited you to join.`,
  offered: (studio) => phrase`The studio ${studio} has offered you new terms.`,
  lowered: (studio) => phrase`The studio ${studio} has lowered or confirmed its cut.`,
  released: (studio) =>
    phrase`The studio ${studio} has released you. You keep your whole share from now on.`,
};
const TO_STUDIO: Record<StudioNews, (username: string) => string> = {
  accepted: (username) => phrase`${username} has accepted your terms.`,
  declined: (username) => phrase`${username} has declined your terms.`,
  left: (username) => phrase`${username} has left your studio.`,
};

export const isActive = (state: ContractState): state is 'agreed' | 'renegotiating' =>
  state === 'agreed' || state === 'renegotiating';

const chartOf = ({ state, terms, offer, deadline }: ContractRow): Chart => ({
  state: isActive(state) ? { active: state } : state,
  context: { terms, offer, deadline: deadline?.getTime() ?? null },
});

const columnsOf = ({ state, context }: Chart) => ({
  state: (typeof state === 'string' ? state : state.active) as ContractState,
  terms: JSON.stringify(context.terms),
  offer: JSON.stringify(context.offer),
  deadline: context.deadline === null ? null : new Date(context.deadline),
});

function refuseSecond(error: unknown): never {
  const constraint = violatedConstraint(error);
  if (constraint === 'studio_contracts_one_active') throw studioRefusals.in_another_studio();
  if (constraint === 'studio_contracts_one_open')
    throw studioRefusals.already_invited({ field: 'username' });
  throw error;
}

export const lockContract = (tx: Tx, id: number): Promise<ContractRow | undefined> =>
  tx.selectFrom('studio_contracts').selectAll().where('id', '=', id).forUpdate().executeTakeFirst();

/** Contracts with the names that go with them. */
export const selectContracts = (db: Reader) =>
  db
    .selectFrom('studio_contracts as contract')
    .innerJoin('studios as studio', 'studio.id', 'studio_id')
    .innerJoin('users as model', 'model.id', 'model_id')
    .leftJoin('studios as sub', 'sub.id', 'substudio_id')
    .selectAll('contract')
    .select([
      'studio.name as studio',
      'sub.name as substudio',
      'studio.owner_id',
      'model.username',
    ]);

export const describeContract = (
  row: ContractRow & Pick<Contract, 'studio' | 'substudio'>,
): Contract => ({
  ...row,
  deadline: row.deadline?.toISOString() ?? null,
  started_at: row.started_at?.toISOString() ?? null,
  ended_at: row.ended_at?.toISOString() ?? null,
});

export function createContracts({
  platform,
  account,
  ledger,
  notifications,
}: StudioParts): Contracts {
  const { db, clock } = platform;

  async function applyEffects(
    tx: Tx,
    id: number,
    { effects }: Step<typeof contractMachine>,
  ): Promise<void> {
    const row = await selectContracts(tx).where('contract.id', '=', id).executeTakeFirstOrThrow();
    for (const effect of effects) {
      if (effect.type === 'applyCut') {
        const terms = isActive(row.state) ? row.terms : null;
        const perMillion = (terms?.cut_percent ?? 0) * (MILLIONTHS / 100);
        await ledger.setCuts(tx, row.model_id, [{ payeeId: row.owner_id, perMillion }]);
        const details = { studio: row.studio, terms };
        await account.audit(tx, {
          actor: null,
          action: 'studio.terms',
          subjectId: row.model_id,
          details,
        });
      } else if (effect.type === 'tellModel') {
        const text = TO_MODEL[effect.params.news](row.studio);
        await notifications.send(tx, row.model_id, {
          kind: 'account',
          text,
          path: '/creator/studio',
        });
      } else if (effect.type === 'tellStudio') {
        const text = TO_STUDIO[effect.params.news](row.username);
        await notifications.send(tx, await staffOf(tx, row), {
          kind: 'account',
          text,
          path: '/account/studio',
        });
      }
    }
  }

  const advance: Contracts['advance'] = async (tx, row, request) => {
    const next = step(contractMachine, chartOf(row), { ...request, now: clock.now() });
    if (!next.isAccepted) throw studioRefusals.contract_changed();
    const columns = columnsOf(next);
    await tx
      .updateTable('studio_contracts')
      .set({
        ...columns,
        started_at: row.started_at ?? (isActive(columns.state) ? clock.date() : null),
        ended_at: columns.state === 'ended' ? clock.date() : null,
        updated_at: clock.date(),
      })
      .where('id', '=', row.id)
      .execute()
      .catch(refuseSecond);
    await applyEffects(tx, row.id, next);
  };

  return {
    advance,

    async invite(tx, place, terms) {
      const first = firstStep(contractMachine, { terms, now: clock.now() });
      const row = await tx
        .insertInto('studio_contracts')
        .values({ ...place, ...columnsOf(first), updated_at: clock.date() })
        .returningAll()
        .executeTakeFirstOrThrow()
        .catch(refuseSecond);
      await applyEffects(tx, row.id, first);
      return row;
    },

    lapseOverdue: () =>
      db.transaction(async (tx) => {
        const overdue = await tx
          .selectFrom('studio_contracts')
          .selectAll()
          .where('deadline', '<=', clock.date())
          .limit(200)
          .forUpdate()
          .skipLocked()
          .execute();
        for (const row of overdue) await advance(tx, row, { type: 'offer.overdue' });
      }),
  };
}
