import type { FastifyInstance, FastifyReply } from 'fastify';
import { page } from '../biller-page.ts';

/**
 * What follows a press on Pass. `ask` reports it properly, `fail` fails the check anyway, `forged`
 * fails it but sends a callback that claims a pass, and `silent` sends no callback. With `down`,
 * every call to the provider fails.
 */
export const VERIFIER_ANSWERS = ['ask', 'fail', 'forged', 'silent', 'down'] as const;
export type VerifierAnswer = (typeof VERIFIER_ANSWERS)[number];

export interface Stage {
  /** This provider's own scope of the server. */
  http: FastifyInstance;
  answer: () => string;
  /** Delivers a callback, and keeps a copy for tests. */
  notify: (url: string, body: object, headers?: Record<string, string>) => Promise<void>;
}

export type Query = { Querystring: Record<string, string | undefined> };

export const refuse = (reply: FastifyReply, status: number): FastifyReply =>
  reply.code(status).send({ message: 'The stand-in refused this call.' });

interface Visit {
  returnUrl: string;
  /** `isClaimed` is what the callback says, which for a forged one is not the result. */
  finish: (outcome: { hasPassed: boolean; isClaimed: boolean; isSilent: boolean }) => Promise<void>;
}

/** The provider's own page, on which the visitor chooses how the check ends. */
export function serveChoice(
  { http, answer }: Stage,
  { url, title }: { url: string; title: string },
  find: (query: Query['Querystring']) => Visit | undefined,
): void {
  http.route<Query & { Body: { choice?: string } | undefined }>({
    method: ['GET', 'POST'],
    url,
    async handler({ method, query, body }, reply) {
      reply.type('text/html; charset=utf-8');
      const visit = find(query);
      if (!visit) return reply.code(404).send(page(title, '<p>This session has ended.</p>'));
      if (method !== 'POST') {
        return page(
          title,
          `<p>This page stands in for the provider's. No camera or ID is needed. Choose how the check ends.</p>
          <form method="post">
            <button name="choice" value="approve">Pass</button>
            <button name="choice" value="decline">Fail</button>
          </form>`,
        );
      }
      const hasPassed = body?.choice === 'approve' && !['fail', 'forged'].includes(answer());
      await visit.finish({
        hasPassed,
        isClaimed: hasPassed || answer() === 'forged',
        isSilent: answer() === 'silent',
      });
      return reply.redirect(visit.returnUrl, 303);
    },
  });
}
