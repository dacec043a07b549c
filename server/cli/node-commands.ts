import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE, SECOND } from '#server/platform/clock.ts';
import type { Database } from '#server/platform/db/database.ts';
import { kinds, OperatorError } from '#server/platform/settings.ts';
import type { Command, Invocation } from './command.ts';

const loadStream = () => import('#server/stream/index.ts');
type Stream = Awaited<ReturnType<typeof loadStream>>;

const MAX_MINUTES = 24 * 60;

/** Works from any machine that reaches the database, and loads the server only when it runs. */
async function withNodes(
  { dataPath }: Invocation,
  work: (db: Database, stream: Stream) => Promise<void>,
): Promise<void> {
  const url = process.env.DATABASE_URL;
  if (!url) throw new OperatorError('Set DATABASE_URL to the database that the nodes share.');
  const { connectDatabase } = await import('#server/platform/db/open.ts');
  const stream = await loadStream();
  const db = await connectDatabase({ url, dataPath, log: console });
  await work(db, stream).finally(() => db.root.destroy());
}

function deadlineOf({ flags: { within } }: Invocation): number | null {
  if (within === undefined) return null;
  const minutes = within.trim() ? kinds.integer(0, MAX_MINUTES).safeParse(within).data : undefined;
  if (minutes === undefined) {
    throw new OperatorError(`--within takes a number of minutes from 0 to ${MAX_MINUTES}.`);
  }
  return Date.now() + minutes * MINUTE;
}

async function untilDrained(db: Database, { readNode }: Stream, address: string): Promise<void> {
  for (let said = ''; ; await sleep(SECOND)) {
    const { state, report } = await readNode(db, address);
    if (state === 'drained') return console.log(`${address} is drained, and can be stopped.`);
    if (state === 'serving') throw new OperatorError(`${address} was put back in service.`);
    const { rooms, shows, mirrors, links } = report;
    const left = `Rooms: ${rooms}. Paid shows: ${shows}. Mirrors: ${mirrors}. Links: ${links}.`;
    const news = rooms + mirrors + links > 0 ? left : 'Finishing any recordings.';
    if (news !== said) console.log((said = news));
  }
}

export const nodeCommands: Command[] = [
  {
    name: 'nodes list',
    about: 'Shows the media nodes, and what each carries.',
    run: (invocation) =>
      withNodes(invocation, async (db, { listNodes }) => console.log(await listNodes(db))),
  },
  {
    name: 'nodes drain',
    words: ['ADDRESS'],
    about: 'Moves rooms off a media node, and lets its paid shows and calls finish.',
    flags: {
      wait: { about: 'Returns only once the node can be stopped.' },
      within: { value: 'MINUTES', about: 'After this long, paid shows move too and calls end.' },
      force: { about: 'Drains even the last node in service.' },
    },
    async run(invocation) {
      const { flags, words } = invocation;
      const [address = ''] = words;
      const terms = { deadlineMs: deadlineOf(invocation), isForced: 'force' in flags };
      await withNodes(invocation, async (db, stream) => {
        await stream.drainNode(db, address, terms);
        console.log(`Nothing new is placed on ${address}.`);
        if ('wait' in flags) await untilDrained(db, stream, address);
      });
    },
  },
  {
    name: 'nodes resume',
    words: ['ADDRESS'],
    about: 'Puts a drained media node back in service. So does restarting it.',
    run: (invocation) =>
      withNodes(invocation, async (db, { resumeNode }) => {
        const [address = ''] = invocation.words;
        await resumeNode(db, address);
        console.log(`${address} is in service.`);
      }),
  },
];
