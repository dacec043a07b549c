import type { ToyControlContext, toyControlMachine } from '#machines/toys/toy-control.machine.ts';
import type { Device, Playing, ToyStatus } from '#protocol/toys/records.ts';
import type { Limits } from '#protocol/toys/rules.ts';
import type { Json, Migrations } from '#server/platform/db/tables.ts';
import type { Stored } from '#server/platform/step.ts';

export interface Toy {
  state: Stored<typeof toyControlMachine>['state'];
  context: ToyControlContext;
  /** Null until the model chooses. */
  limits: Limits | null;
  /** The console that has the device, and when it last said so. */
  console: { link: string; device: Device; heardMs: number } | null;
  /** What the room was doing at the last look. Any difference resets the queue. */
  scene: string;
  /** Before the limit on strength. */
  playing: (NonNullable<Playing> & { sinceMs: number }) | null;
  /** What the room was last told. */
  status: ToyStatus | null;
}

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    toys: { model_id: number; toy: Json<Toy>; due_at: Date | null };
  }
}

export const toysMigrations: Migrations = {
  '0230_toys': `
    create table toys (
      model_id bigint primary key references users,
      toy jsonb not null,
      due_at timestamptz
    );
    create index toys_due on toys (due_at) where due_at is not null;`,
};
