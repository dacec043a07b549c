import type { SnapshotFrom } from 'xstate';
import type { BroadcastActor, CameraActor } from '#actors/stream/camera.ts';
import type { ConsoleActor } from '#actors/stream/console.ts';
import type { StreamerSettings } from '#protocol/stream/routes.ts';

/** The running `console` chart, once it has loaded. */
export interface Desk {
  actor: ConsoleActor;
  snapshot: SnapshotFrom<ConsoleActor>;
  settings: StreamerSettings;
  username: string;
}

/** The running `broadcast` chart. */
export interface Webcast {
  actor: BroadcastActor;
  snapshot: SnapshotFrom<BroadcastActor>;
}

/** The running `camera` chart. */
export interface Camera {
  actor: CameraActor;
  snapshot: SnapshotFrom<CameraActor>;
}
