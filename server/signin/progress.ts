import type { FastifyReply, FastifyRequest } from 'fastify';
import { signInRefusals } from '#protocol/signin/refusals.ts';
import type { SignInProvider } from '#protocol/signin/routes.ts';
import { MINUTE } from '#server/platform/clock.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Person, Trip } from './provider.ts';

const COOKIE = 'footlight_sign_in';
const LIFE_MS = 15 * MINUTE;

interface Stages {
  /** At the provider. With a `loginId`, that member is adding it to their account. */
  away: Trip & { provider: SignInProvider; returnPath: string; loginId: string | null };
  /** Back, and vouched for. */
  vouched: Person & { provider: SignInProvider };
}

export type Vouched = Stages['vouched'];

/** How far one browser's sign-in has come. It is an encrypted cookie, so no other can finish it. */
export interface Progress {
  write: <Stage extends keyof Stages>(
    reply: FastifyReply,
    stage: Stage,
    value: Stages[Stage],
  ) => void;
  /** Throws `sign_in_expired` unless the browser is at this stage. */
  read: <Stage extends keyof Stages>(request: FastifyRequest, stage: Stage) => Stages[Stage];
  clear: (reply: FastifyReply) => void;
}

export function createProgress({ vault, clock }: Platform): Progress {
  function open<Value>(stage: string, sealed = ''): { value: Value; expires: number } | undefined {
    try {
      return vault.decrypt(`sign-in ${stage}`, sealed);
    } catch {
      return undefined;
    }
  }

  return {
    write(reply, stage, value) {
      const sealed = vault.encrypt(`sign-in ${stage}`, { value, expires: clock.now() + LIFE_MS });
      reply.setCookie(COOKIE, sealed, { maxAge: LIFE_MS / 1000 });
    },
    read(request, stage) {
      const kept = open<Stages[typeof stage]>(stage, request.cookies[COOKIE]);
      if (!kept || kept.expires < clock.now()) throw signInRefusals.sign_in_expired();
      return kept.value;
    },
    clear: (reply) => void reply.clearCookie(COOKIE),
  };
}
