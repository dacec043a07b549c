import { randomUUID } from 'node:crypto';
import Fastify from 'fastify';
import { portraitFor } from '../art/index.ts';

export const AI_ANSWERS = ['answer', 'unavailable', 'filtered'] as const;
type Answer = (typeof AI_ANSWERS)[number];

interface Request {
  model?: string;
  messages?: { role: string; content: string }[];
  prompt?: string;
  input?: string;
}

export interface AiStandIn {
  env: Record<string, string>;
  /** The bodies of the latest calls. */
  requests: Request[];
  setAnswer: (answer: Answer) => void;
  /** Words the replies from now on. It may take its time. */
  replyWith: (write: ((said: string) => string | Promise<string>) | undefined) => void;
  close: () => Promise<void>;
}

const KEY = 'stand-in';
const usualReply = (said: string): string =>
  `I am the demo’s stand-in, not a language model, so I can only repeat you: “${said}”`;

/** An OpenAI-compatible API on loopback. It echoes, and draws scenery whatever it is asked for. */
export async function startAiStandIn(): Promise<AiStandIn> {
  const requests: Request[] = [];
  let answer: Answer = 'answer';
  let write: Parameters<AiStandIn['replyWith']>[0];
  const http = Fastify({ forceCloseConnections: true });
  const failure = (message: string, code: string): object => ({
    error: { message, type: 'error', code },
  });

  http.addHook<{ Body: Request }>('preHandler', async ({ headers, body }, reply) => {
    if (headers.authorization !== `Bearer ${KEY}`)
      return reply.code(401).send(failure('Wrong key.', 'invalid_api_key'));
    if (!body.model) return reply.code(400).send(failure('Name a model.', 'model_not_found'));
    if (requests.push(body) > 20) requests.shift();
    if (answer === 'unavailable') return reply.code(503).send(failure('Overloaded.', 'overloaded'));
  });

  http.post<{ Body: Request }>('/v1/chat/completions', async ({ body }) => {
    const content = await (write ?? usualReply)(body.messages?.at(-1)?.content ?? '');
    const finish_reason = answer === 'filtered' ? 'content_filter' : 'stop';
    return { choices: [{ index: 0, message: { role: 'assistant', content }, finish_reason }] };
  });

  http.post('/v1/images/generations', async (_, reply) => {
    if (answer === 'filtered')
      return reply.code(400).send(failure('Refused.', 'content_policy_violation'));
    const picture = await portraitFor({ username: randomUUID(), motif: 'orbit', palette: 'neon' });
    return { data: [{ b64_json: picture.toString('base64') }] };
  });

  // A harmless word stands for what a real classifier would find.
  http.post<{ Body: Request }>('/v1/moderations', ({ body: { input = '' } }) => {
    const flagged = input.includes('flagme');
    return { results: [{ flagged, categories: { 'sexual/minors': flagged } }] };
  });

  const url = await http.listen({ port: 0, host: '127.0.0.1' });
  return {
    requests,
    env: {
      FOOTLIGHT_AI_URL: `${url}/v1`,
      FOOTLIGHT_AI_KEY: KEY,
      FOOTLIGHT_AI_CHAT_MODEL: 'stand-in',
      FOOTLIGHT_AI_IMAGE_MODEL: 'stand-in',
      FOOTLIGHT_AI_MODERATION_MODEL: 'stand-in',
    },
    setAnswer: (chosen) => void (answer = chosen),
    replyWith: (given) => void (write = given),
    close: () => http.close(),
  };
}
