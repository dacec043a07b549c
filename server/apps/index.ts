import type { RoomApp } from '#protocol/apps/app.ts';
import { appEvents } from '#protocol/apps/events.ts';
import { APPS, appWithId } from '#protocol/apps/list.ts';
import { appRefusals } from '#protocol/apps/refusals.ts';
import { appRoutes } from '#protocol/apps/routes.ts';
import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import type { User } from '#server/account/index.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import { channels } from '#server/platform/outbox.ts';
import type { Devices } from './devices.ts';
import { serveFeed } from './feed.ts';
import { scratchBoardOf } from './game-events.ts';
import {
  installedIn,
  mainOf,
  panelsOf,
  runningOf,
  store,
  tellPanels,
  type Installed,
} from './installed.ts';
import { crownKings, kingOf } from './king.ts';
import type { AppParts } from './parts.ts';
import { runApps } from './play.ts';

export { shownName, type AppParts } from './parts.ts';
export { appsMigrations } from './tables.ts';

type StartGuard = (tx: Tx, model: User, app: RoomApp) => Promise<void>;
type Reaction = (tx: Tx, model: User) => Promise<void>;

export interface Apps {
  /** Starts an app afresh. It refuses settings that the app's schema does not take. */
  start: (tx: Tx, model: User, appId: number, settings: unknown) => Promise<void>;
  stop: (tx: Tx, model: User, appId: number) => Promise<void>;
  runningIn: (db: Reader, modelId: number) => Promise<Installed[]>;
  /** The guard throws a refusal to keep an app from starting. It holds the room's lock. */
  guardStart: (guard: StartGuard) => void;
  /** The reaction joins the transaction that starts or stops an app. */
  onRearranged: (reaction: Reaction) => void;
  driveDevicesWith: (devices: Devices) => void;
}

const GAME_IDS = APPS.filter(({ kind }) => kind === 'game').map(({ id }) => id);
const GAMES_LISTED = 120;

const textsIn = (value: unknown): string[] =>
  typeof value === 'string'
    ? [value]
    : typeof value === 'object' && value
      ? Object.values(value).flatMap(textsIn)
      : [];

/** A room runs one goal or game, and one of each set of rival modules. */
const placeOf = ({ kind, rivalry, slug }: RoomApp): string =>
  kind === 'module' ? (rivalry ?? slug) : 'main';

export function createApps(parts: AppParts): Apps {
  const { platform, account, access, realtime, stream, room, moderation } = parts;
  const { db, clock, outbox } = platform;
  const { router } = account;
  const guards: StartGuard[] = [];
  const reactions: Reaction[] = [];
  let devices: Devices | undefined;
  runApps(parts, () => devices);
  crownKings(parts);
  serveFeed(parts);

  /** Stops the apps that `isStopped` picks, stores any new one, and tells the room. */
  async function rearrange(
    tx: Tx,
    model: User,
    isStopped: (one: Installed) => boolean,
    started?: Pick<Installed, 'app' | 'settings'>,
  ): Promise<void> {
    await room.lock(tx, model.id);
    const before = await installedIn(tx, model.id);
    for (const one of runningOf(before).filter(isStopped))
      await store(tx, Object.assign(one, { is_running: false }));
    if (started) {
      const { app, settings } = started;
      for (const guard of guards) await guard(tx, model, app);
      const { run = 0, version = 0 } = before.find((one) => one.app === app) ?? {};
      await store(tx, {
        ...{
          model_id: model.id,
          app_id: app.id,
          is_running: true,
          run: run + 1,
          version,
          due_at: null,
        },
        ...{ app, settings, state: app.start(settings, clock.now()) },
      });
    }
    const installed = await installedIn(tx, model.id);
    const app_id = mainOf(installed)?.app_id ?? null;
    const module_ids = runningOf(installed).flatMap(({ app }) =>
      app.kind === 'module' ? app.id : [],
    );
    await room.setState(tx, model, { own_app_id: app_id, module_ids });
    outbox.publish(tx, channels.room(model.id), appEvents.changed, { app_id, module_ids });
    tellPanels(platform, tx, model.id, installed);
    for (const react of reactions) await react(tx, model);
  }

  const start: Apps['start'] = async (tx, model, appId, given) => {
    const app = appWithId(appId);
    if (!app) throw appRefusals.app_unknown();
    const { data: settings, error } = app.settings.safeParse(given);
    if (error) {
      const field = error.issues[0]?.path.join('.') || 'settings';
      throw shellRefusals.invalid_request({
        field,
        reason: `${field}: ${error.issues[0]?.message}`,
      });
    }
    await moderation.screenText(tx, { settings: textsIn(settings).join('\n') });
    await rearrange(tx, model, (one) => placeOf(one.app) === placeOf(app) && one.app !== app, {
      app,
      settings,
    });
  };

  const stop: Apps['stop'] = (tx, model, appId) =>
    rearrange(tx, model, ({ app_id }) => app_id === appId);

  router.handle(appRoutes.start, async ({ visitor: { user }, params, body }) => {
    await db.transaction((tx) => start(tx, user, params.id, body.settings));
    return OK;
  });

  router.handle(appRoutes.stop, async ({ visitor: { user }, params }) => {
    await db.transaction((tx) => stop(tx, user, params.id));
    return OK;
  });

  router.handle(appRoutes.mine, async ({ visitor: { user } }) => ({
    ...OK,
    apps: (await installedIn(db.root, user.id)).map(
      ({ app_id: id, settings, is_running: isRunning }) => ({ id, settings, isRunning }),
    ),
  }));

  router.handle(appRoutes.panels, async ({ visitor, params }) => {
    const model = await access.requireRoom(db.root, visitor, params.username, 'chat');
    return panelsOf(await installedIn(db.root, model.id), clock.now());
  });

  realtime.room.onSnapshot(async (peer) => {
    const installed = await installedIn(db.root, peer.model.id);
    if (installed.length > 0) peer.send(appEvents.panels, panelsOf(installed, clock.now()));
  });

  room.extendRecord(async (reader, visitor, model) => {
    if (await access.denial(reader, visitor, model, 'chat')) return undefined;
    return {
      koth: await kingOf(reader, model.id),
      scratchoff: scratchBoardOf(mainOf(await installedIn(reader, model.id))),
    };
  });

  router.handle(appRoutes.games, async ({ visitor }) => {
    const rows = await db.root
      .selectFrom('users')
      .innerJoin('rooms', 'rooms.model_id', 'users.id')
      .innerJoin('transmissions', 'transmissions.model_id', 'users.id')
      .select(['username', 'display_name', 'status', 'stream_name', 'viewers', 'own_app_id'])
      .where('own_app_id', 'in', GAME_IDS)
      .where('app_id', 'is', null)
      .where(room.sql.status, '=', 'online')
      .where(access.listable(visitor))
      .orderBy('viewers', 'desc')
      .orderBy('users.id')
      .limit(GAMES_LISTED)
      .execute();
    const rooms = rows.map((row) => ({
      ...{ username: row.username, displayName: row.display_name, viewers: row.viewers },
      thumbUrl:
        access.needsAgeCheck(visitor) || !access.scopeOf(visitor).listsLivePictures
          ? null
          : stream.thumbnailUrl(row),
      appId: row.own_app_id ?? 0,
    }));
    return { ...OK, rooms };
  });

  return {
    start,
    stop,
    runningIn: async (reader, modelId) => runningOf(await installedIn(reader, modelId)),
    guardStart: (guard) => void guards.push(guard),
    onRearranged: (reaction) => void reactions.push(reaction),
    driveDevicesWith: (given) => void (devices = given),
  };
}
