import { expect, onTestFinished, test } from 'vitest';
import { tournamentRoutes } from '#protocol/versus/routes.ts';
import { liveModel } from '#server/testing/shows.ts';
import { startTestSite } from '#server/testing/site.ts';
import { battleOf, pass } from '#server/testing/versus.ts';
import { prepareVersus } from './versus.ts';

test('two of the demo’s live rooms battle each other, and want a rematch', async () => {
  const site = await startTestSite();
  onTestFinished(site.stop);
  const models = [];
  for (let count = 0; count < 6; count++) models.push(await liveModel(site));
  await prepareVersus(
    site,
    models.map(({ user }) => user),
  );
  await pass(site, 30);

  const guest = await site.guest();
  const battles = await Promise.all(models.map((model) => battleOf(model, model)));
  const both = { phase: 'round', autoRestart: { own: true, opponent: true } };
  expect(battles).toMatchObject([null, null, null, null, both, both]);
  expect((await guest.call(tournamentRoutes.current, {})).tournament?.entrantCount).toBe(2);
});
