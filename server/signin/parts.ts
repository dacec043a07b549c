import type { FastifyInstance } from 'fastify';
import type { Account } from '#server/account/index.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Shell } from '#server/shell/index.ts';

export interface SignInParts {
  platform: Platform;
  http: FastifyInstance;
  account: Account;
  shell: Shell;
}
