import { randomUUID } from 'node:crypto';
import { Agent, request, type RequestOptions } from 'node:http';
import {
  IDEMPOTENCY_HEADER,
  pathOf,
  type RequestOf,
  type ResponseOf,
  type Route,
} from '#protocol/route.ts';
import type { Person } from './real-site.ts';

const agent = new Agent({ keepAlive: true, maxFreeSockets: 1000, timeout: 30_000 });

export interface Answer {
  status: number;
  chunks: Buffer[];
}

/** The load shares its cores with the server, and this costs a fraction of what `fetch` does. */
export function send(
  url: string | URL,
  options: RequestOptions = {},
  body?: string,
): Promise<Answer> {
  return new Promise((resolve, reject) => {
    request(url, { agent, ...options }, (response) => {
      const chunks: Buffer[] = [];
      response.on('data', (chunk: Buffer) => chunks.push(chunk)).on('error', reject);
      response.on('end', () => resolve({ status: response.statusCode ?? 0, chunks }));
    })
      .on('error', reject)
      .end(body);
  });
}

export const textOf = ({ chunks }: Answer): string => Buffer.concat(chunks).toString();

/** Calls a route as the person's browser would, and throws if it is refused. */
export async function call<R extends Route>(
  site: { url: string },
  { headers }: Person,
  route: R,
  given: RequestOf<R> & { params?: unknown; body?: unknown },
): Promise<ResponseOf<R>> {
  const answer = await send(
    site.url + pathOf(route, given),
    {
      method: route.method,
      headers: {
        ...headers,
        ...(given.body !== undefined && { 'content-type': 'application/json' }),
        ...(route.idempotent && { [IDEMPOTENCY_HEADER]: randomUUID() }),
      },
    },
    JSON.stringify(given.body),
  );
  const text = textOf(answer);
  if (answer.status !== 200) throw new Error(`${route.path} answered ${answer.status}: ${text}`);
  return (typeof route.response === 'string' ? text : JSON.parse(text)) as ResponseOf<R>;
}
