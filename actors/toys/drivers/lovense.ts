import * as z from 'zod/mini';
import { ANSWER_MS, deviceOf, stepsOf, type Line } from './driver.ts';

const STEPS = 20;
/** A command runs out by itself, so the toy stops even if this browser dies. 0 would be for ever. */
const COMMAND_SECONDS = 2;

const answer = z.object({ code: z.number(), data: z.optional(z.unknown()) });
const listing = z.object({ toys: z.string() });
const toyRecords = z.record(
  z.string(),
  z.object({
    id: z.string(),
    name: z.string(),
    status: z.coerce.number(),
    battery: z.catch(z.nullable(z.number().check(z.gte(0), z.lte(100))), null),
  }),
);

/** Lovense Remote's local interface, at `https://{domain}:{httpsPort}`. */
export function openLovense(address: string): Line {
  let toyIds: string[] = [];

  async function ask(command: object): Promise<unknown> {
    const response = await fetch(new URL('/command', address), {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(command),
      signal: AbortSignal.timeout(ANSWER_MS),
    });
    const { code, data } = answer.parse(await response.json());
    if (code !== 200) throw new Error(`Lovense Remote answered ${code}.`);
    return data;
  }

  return {
    async read() {
      const { toys } = listing.parse(await ask({ command: 'GetToys' }));
      const connected = Object.values(toyRecords.parse(JSON.parse(toys || '{}')))
        .filter(({ status }) => status === 1)
        .map(({ id, name, battery }) => ({ id, name, battery }));
      toyIds = connected.map(({ id }) => id);
      return deviceOf('lovense', connected, ['vibrate']);
    },
    async set({ vibrate }) {
      const action = vibrate > 0 ? `Vibrate:${stepsOf(vibrate, STEPS)}` : 'Stop';
      const command = { command: 'Function', action, timeSec: COMMAND_SECONDS, apiVer: 1 };
      await Promise.all(toyIds.map((toy) => ask({ ...command, toy })));
    },
  };
}
