import { controlApp } from '#protocol/apps/catalogue/control-app.ts';
import type { ControlTerms } from '#protocol/toys/records.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { Audience } from '#server/platform/outbox.ts';
import type { ToyParts } from './parts.ts';

/** What a room is doing, as far as its toy is concerned. */
export interface Scene {
  /** Differs after any change of viewer mode, and after a toy app starts or stops. */
  key: string;
  /** Somebody is getting the picture. */
  isOnAir: boolean;
  /** A running private's buyer. */
  buyerId: number | null;
  control: ControlTerms | null;
  /** Who may hear what the toy does. Undefined is the whole room. */
  audience: Audience | undefined;
}

export async function sceneOf(
  { stream, shows, apps }: ToyParts,
  db: Reader,
  modelId: number,
): Promise<Scene> {
  const { status, audience, show } = await stream.statusOf(db, modelId);
  const buyerId = (show && (await shows.runningIn(db, modelId))?.buyerId) ?? null;
  const toyApps = (await apps.runningIn(db, modelId)).filter(({ app }) =>
    app.needs?.includes('vibrate'),
  );
  const control = toyApps.find(({ app }) => app === controlApp)?.settings as
    ControlTerms | undefined;
  const ticketHolders = show ? ({ room: { modelId, part: 'video' } } as const) : undefined;
  return {
    key: [status, audience, show?.id, ...toyApps.map(({ app, run }) => `${app.id}.${run}`)].join(),
    isOnAir: status === 'online' && (audience === 'public' || audience === 'show'),
    buyerId,
    control: control ?? null,
    audience: show?.kind === 'private' ? { userIds: [modelId, buyerId ?? modelId] } : ticketHolders,
  };
}
