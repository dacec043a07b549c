import type { AppParts, Apps } from '#server/apps/index.ts';
import type { Browse } from '#server/browse/index.ts';
import type { RoomParts } from '#server/room/index.ts';
import type { FastifyInstance } from 'fastify';

export interface ToyParts extends AppParts, Pick<RoomParts, 'ledger'> {
  http: FastifyInstance;
  apps: Apps;
  browse: Pick<Browse, 'setRoomFeatures'>;
}
