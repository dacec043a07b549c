import getPort from 'get-port';
import { expect, onTestFinished, test } from 'vitest';
import { Refusal } from '#protocol/refusal.ts';
import { tipRoutes } from '#protocol/tips/routes.ts';
import { verifyLedger } from '#server/ledger/index.ts';
import { footlight } from '#server/testing/command.ts';
import { createStorage, SOME_ENGINES } from '#server/testing/databases.ts';
import { ownMediaPorts, startTestSite } from '#server/testing/site.ts';

const TOKENS = 100_000;
const TIPPERS = 12;
const ACKNOWLEDGED_BEFORE_KILL = 150;

test.each(SOME_ENGINES)(
  'kill -9 during tipping loses no acknowledged tip, on %s',
  { timeout: 300_000 },
  async (engine) => {
    const [storage, port] = [await createStorage(engine), await getPort()];
    onTestFinished(storage.remove);
    const env = {
      ...storage.env,
      FOOTLIGHT_URL: `http://127.0.0.1:${port}`,
      FOOTLIGHT_SECRET: 'one secret for every start of this site',
      FOOTLIGHT_RATE_SPEND: '1000000/1',
      ...(await ownMediaPorts()),
    };
    const start = () => startTestSite({ mode: 'production', storage, port, env });

    const before = await start();
    const [member, model] = [await before.member(), await before.model()];
    await before.platform.db.transaction((tx) =>
      before.ledger.grant(tx, { userId: member.user.id, tokens: TOKENS, reason: 'a test' }),
    );
    await before.stop();

    const server = footlight(['serve', '--port', port, '--data', storage.dataPath], env);
    onTestFinished(() => void server.process.kill('SIGKILL'));
    await server.ready();

    const tip = (key) =>
      member.call(tipRoutes.send, {
        params: { recipient: model.user.username },
        body: { amount: 1 },
        idempotencyKey: key,
      });
    const sent = [];
    const acknowledged = new Map();
    async function tipUntilCut() {
      for (;;) {
        const key = `tip ${sent.length}`;
        sent.push(key);
        acknowledged.set(key, await tip(key));
        if (acknowledged.size === ACKNOWLEDGED_BEFORE_KILL) server.process.kill('SIGKILL');
      }
    }
    const cuts = await Promise.allSettled(Array.from({ length: TIPPERS }, tipUntilCut));
    expect(cuts.filter(({ reason }) => reason instanceof Refusal)).toEqual([]);
    expect(acknowledged.size).toBeGreaterThanOrEqual(ACKNOWLEDGED_BEFORE_KILL);
    await server.ended;
    expect(server.process.signalCode).toBe('SIGKILL');

    const after = await start();
    onTestFinished(after.stop);
    const { db } = after.platform;
    const stored = (await db.root.selectFrom('tips').select('id').execute()).map(({ id }) => id);
    expect(stored).toEqual(
      expect.arrayContaining([...acknowledged.values()].map(({ tip_id }) => tip_id)),
    );
    expect((await member.identity()).tokens).toBe(TOKENS - stored.length);

    // The tips that were cut off may or may not have committed. Repeating them all pays each once.
    const repeated = new Map(await Promise.all(sent.map(async (key) => [key, await tip(key)])));
    for (const [key, answer] of acknowledged) expect(repeated.get(key)).toEqual(answer);
    expect((await member.identity()).tokens).toBe(TOKENS - sent.length);
    expect((await verifyLedger(db)).problems).toEqual([]);
  },
);
