import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { Agent, createServer, request, type AgentOptions } from 'node:https';
import type { ConnectionOptions } from 'node:tls';
import { deserialize, serialize } from 'node:v8';
import { Refusal, type RefusalDetails } from '#protocol/refusal.ts';
import { SECOND } from '#server/platform/clock.ts';
import type { Signer } from '#server/platform/signer.ts';

/**
 * Calls between processes go over TLS with a key that both derive from the site's secret. So each
 * end proves itself to the other, and there are no certificates to issue or renew. This one suite
 * is the only one allowed, as TLS 1.3 would let a stranger's certificate stand in for the key.
 */
const PRE_SHARED = { ciphers: 'ECDHE-PSK-CHACHA20-POLY1305', maxVersion: 'TLSv1.2' } as const;
const HANDSHAKE_MS = 5 * SECOND;
/** The caller lets an idle connection go first, so that it never reuses one that is closing. */
const IDLE_MS = { caller: 60 * SECOND, answerer: 75 * SECOND };

type Outcome =
  | { value: unknown }
  | { refusal: [code: string, httpStatus: number, message: string, details: RefusalDetails] };

export interface Endpoint {
  host: string;
  port: number;
}

const keyOf = (signer: Signer): Buffer =>
  Buffer.from(signer.digest('calls between processes', ''), 'base64url');

const read = async (message: IncomingMessage): Promise<unknown> =>
  deserialize(Buffer.concat((await message.toArray()) as Buffer[]));

function refused(error: unknown): Outcome {
  if (!(error instanceof Refusal)) throw error;
  return { refusal: [error.code, error.httpStatus, error.message, error.details] };
}

/** Resolves, once it listens, with a function that stops it. */
export async function answerCalls(
  at: Endpoint,
  signer: Signer,
  answer: (name: string, input: unknown) => unknown,
  onFault: (error: unknown) => void,
): Promise<() => void> {
  const key = keyOf(signer);
  const options = { ...PRE_SHARED, pskCallback: () => key, handshakeTimeout: HANDSHAKE_MS };
  const server = createServer(options, (incoming, response) => {
    read(incoming)
      .then(async (call) => ({ value: await answer(...(call as [string, unknown])) }))
      .catch(refused)
      .then((outcome) => response.end(serialize(outcome)))
      .catch((error: unknown) => {
        if (incoming.complete) onFault(error);
        response.writeHead(500).end();
      });
  });
  server.keepAliveTimeout = IDLE_MS.answerer;
  await once(server.listen(at), 'listening');
  server.on('error', onFault);
  return () => server.close().closeAllConnections();
}

export interface Caller {
  /** Gives what the other process returned, or throws its Refusal. Any other error is a failure. */
  call: (to: Endpoint, name: string, input: unknown, timeoutMs: number) => Promise<unknown>;
  close: () => void;
}

export function createCaller(signer: Signer): Caller {
  const psk = keyOf(signer);
  const options: AgentOptions & ConnectionOptions = {
    ...PRE_SHARED,
    pskCallback: () => ({ psk, identity: 'footlight' }),
    checkServerIdentity: () => undefined,
    maxCachedSessions: 0,
    keepAlive: true,
    maxFreeSockets: 4096,
    timeout: IDLE_MS.caller,
  };
  const agent = new Agent(options);

  return {
    async call(to, name, input, timeoutMs) {
      const response = await new Promise<IncomingMessage>((resolve, reject) => {
        const outgoing = request({ ...to, agent, method: 'POST' }, resolve).on('error', reject);
        const timer = setTimeout(() => outgoing.destroy(new Error('no answer in time')), timeoutMs);
        outgoing.once('close', () => clearTimeout(timer)).end(serialize([name, input]));
      });
      if (response.statusCode !== 200) {
        response.resume();
        throw new Error(`${name} failed there, and its log says why`);
      }
      const outcome = (await read(response)) as Outcome;
      if ('refusal' in outcome) throw new Refusal(...outcome.refusal);
      return outcome.value;
    },
    close: () => agent.destroy(),
  };
}
