import { afterAll, beforeAll, expect, test } from 'vitest';
import { API_PREFIX, pathOf } from '#protocol/route.ts';
import { startAiStandIn } from '#server/demo/stand-ins/ai.ts';
import { BELONGINGS, studioOwner } from '#server/testing/matrix/belongings.ts';
import { nameOf, readCatalogue } from '#server/testing/matrix/catalogue.ts';
import { startTestShop } from '#server/testing/shop.ts';

const { routes } = await readCatalogue();

let ai, shop, stage, strangers;
beforeAll(async () => {
  ai = await startAiStandIn();
  shop = await startTestShop({ env: ai.env });
  const { site } = shop;
  stage = { site, staff: await site.member({ roles: ['SUPER_ADMIN'] }) };
  strangers = {
    'a model who owns a studio': await studioOwner(site, {
      type: 'model',
      compliance_status: 'approved',
    }),
    'a member': await site.member(),
    'a guest': await site.guest(),
  };
});
afterAll(async () => {
  await shop.stop();
  await ai.close();
});

/** `done`, or why not. Some calls refuse with a 200 whose status is false, or whose order is null. */
async function outcomeOf(client, route, params, body) {
  const init = { method: route.method, body: JSON.stringify(body) };
  const response = await client.fetch(pathOf(route, { params }), init);
  const { status = true, order, errorType, error } = await response.json().catch(() => ({}));
  return response.ok && status && order !== null ? 'done' : `${errorType}: ${error}`;
}

test.each(Object.keys(BELONGINGS))('nobody else can touch %s', async (name) => {
  const { make, calls, seenAt } = BELONGINGS[name];
  const { owner, ...params } = await make(stage);
  const look = async () => (await owner.fetch(API_PREFIX + seenAt)).json();
  for (const [call, body] of Object.entries(calls)) {
    const route = routes.find((one) => nameOf(one) === call);
    const before = seenAt && (await look());
    const outcomes = [];
    for (const [who, stranger] of Object.entries(strangers)) {
      outcomes.push(await outcomeOf(stranger, route, params, body));
      if (seenAt) expect(await look(), `${call} by ${who}`).toEqual(before);
      else expect(outcomes.at(-1), `${call} by ${who}`).not.toMatch(/^(done|server_error)/);
    }
    // So the strangers failed for who they are, and not for a wrong id or body.
    const own = await outcomeOf(owner, route, params, body);
    if (seenAt) await expect.poll(look).not.toEqual(before);
    else expect(outcomes, `${call} by its owner`).not.toContain(own);
  }
});
