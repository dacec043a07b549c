import { randomUUID } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import { refuse, serveChoice, type Query, type Stage } from './common.ts';

export const INCODE_API_KEY = randomUUID();
export const INCODE_FLOWS = { estimate: 'estimate-flow', document: 'document-flow' };

interface Interview {
  interviewId: string;
  redirectionUrl: string;
  score?: 'OK' | 'FAIL';
}

/** Incode's hosted onboarding. Its webhook's address is set in the dashboard, so it is given here. */
export function serveIncode(stage: Stage, webhookUrl: string): void {
  const { http, notify } = stage;
  const byToken = new Map<string, Interview>();
  const isOurs = ({ headers }: FastifyRequest): boolean =>
    headers['x-api-key'] === INCODE_API_KEY && headers['api-version'] === '1.0';

  function serveRead(
    path: string,
    answer: (interview: Interview, request: FastifyRequest) => object,
  ): void {
    http.get<Query>(path, (request, reply) => {
      const interview = byToken.get(String(request.headers['x-incode-hardware-id']));
      const { id = interview?.interviewId } = request.query;
      return isOurs(request) && interview && interview.interviewId === id
        ? answer(interview, request)
        : refuse(reply, 401);
    });
  }

  http.post<{ Body: { configurationId: string; redirectionUrl: string } }>(
    '/omni/start',
    (request, reply) => {
      const { configurationId, redirectionUrl } = request.body;
      if (!isOurs(request) || !Object.values(INCODE_FLOWS).includes(configurationId))
        return refuse(reply, 401);
      const [token, interviewId] = [randomUUID(), randomUUID()];
      byToken.set(token, { interviewId, redirectionUrl });
      return { token, interviewId };
    },
  );

  serveRead('/0/omni/onboarding-url', ({ interviewId }, { host }) => ({
    url: `http://${host}/onboarding?id=${interviewId}`,
  }));
  serveRead('/omni/get/onboarding/status', ({ score }) => ({
    onboardingStatus: score ? 'ONBOARDING_FINISHED' : 'UNKNOWN',
  }));
  serveRead('/omni/get/score', ({ score = 'UNKNOWN' }) => ({ overall: { status: score } }));

  serveChoice(stage, { url: '/onboarding', title: 'Test age check: Incode' }, ({ id }) => {
    const interview = [...byToken.values()].find(({ interviewId }) => interviewId === id);
    return (
      interview && {
        returnUrl: interview.redirectionUrl,
        async finish({ hasPassed, isSilent }) {
          interview.score = hasPassed ? 'OK' : 'FAIL';
          if (!isSilent)
            await notify(webhookUrl, { interviewId: id, onboardingStatus: 'ONBOARDING_FINISHED' });
        },
      }
    );
  });
}
