import type { Generated, Selectable } from 'kysely';
import type { HouseCameraContext } from '#machines/houses/house-camera.machine.ts';
import type { CameraState, Place } from '#protocol/houses/records.ts';
import type { Json, Migrations, Tables } from '#server/platform/db/tables.ts';

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    houses: { id: Generated<number>; name: string; owner_id: number };
    house_residents: { house_id: number; user_id: number };
    house_cameras: {
      model_id: number;
      house_id: number;
      place: Place;
      /** The chart's innermost state. */
      state: CameraState;
      context: Json<HouseCameraContext>;
    };
    /** Those in force. The audit log has each as it was given and withdrawn. */
    camera_consents: {
      model_id: number;
      house_id: number;
      user_id: number;
      version: number;
      allows_movement: boolean;
      allows_waking: boolean;
    };
  }
}

export type HouseRow = Selectable<Tables['houses']>;
export type Camera = Selectable<Tables['house_cameras']>;

export const housesMigrations: Migrations = {
  '0231_houses': `
    create table houses (
      id bigint generated always as identity primary key,
      name text not null,
      owner_id bigint not null references users
    );
    create index houses_by_owner on houses (owner_id);

    create table house_residents (
      house_id bigint not null references houses on delete cascade,
      user_id bigint not null references users,
      primary key (house_id, user_id)
    );
    create index house_residents_by_user on house_residents (user_id);

    create table house_cameras (
      model_id bigint primary key references users,
      house_id bigint not null references houses,
      place text not null,
      state text not null,
      context jsonb not null
    );
    create index house_cameras_by_house on house_cameras (house_id);

    create table camera_consents (
      model_id bigint not null references house_cameras on delete cascade,
      house_id bigint not null,
      user_id bigint not null,
      version integer not null,
      allows_movement boolean not null,
      allows_waking boolean not null,
      primary key (model_id, user_id),
      foreign key (house_id, user_id) references house_residents on delete cascade
    );`,
};
