import type { StateValueFrom } from 'xstate';
import type { guestPassMachine } from '#machines/guests/guest-pass.machine.ts';
import type { Migrations } from '#server/platform/db/tables.ts';

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    guest_passes: {
      /** The guest's name, which stays with their browser. */
      guest: string;
      model_id: number;
      state: StateValueFrom<typeof guestPassMachine>;
      ends_at: Date;
      created_at: Date;
    };
  }
}

export const guestsMigrations: Migrations = {
  '0262_guest_passes': `
    create table guest_passes (
      guest text not null,
      model_id bigint not null references users,
      state text not null,
      ends_at timestamptz not null,
      created_at timestamptz not null,
      primary key (guest, model_id)
    );`,
};
