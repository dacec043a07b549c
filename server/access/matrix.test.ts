import { afterAll, beforeAll, expect, test } from 'vitest';
import { LOBBY_PATH, socketEvents } from '#protocol/realtime/events.ts';
import { socketRequests } from '#protocol/realtime/requests.ts';
import { API_PREFIX } from '#protocol/route.ts';
import { BELONGINGS } from '#server/testing/matrix/belongings.ts';
import { matches, nameOf, readCatalogue } from '#server/testing/matrix/catalogue.ts';
import {
  AUDIENCES,
  audienceOf,
  CALLERS,
  EVENTS,
  NOBODYS_OWN,
  unusedPatterns,
} from '#server/testing/matrix/expectations.ts';
import { startTestSite } from '#server/testing/site.ts';
import { joinLobby, joinRoom, openSocket } from '#server/testing/socket.ts';

const EXPECTATIONS = 'server/testing/matrix/expectations.ts';
const TURNED_AWAY = [
  'login_required',
  'suspended',
  'forbidden',
  'second_factor_required',
  'chat_needs_login',
  'not_a_moderator',
];
const { routes, requests } = await readCatalogue();

let site;
const clients = {};
beforeAll(async () => {
  const rates = ['READ', 'WRITE', 'SIGNUP', 'MAIL', 'SPEND', 'LOG'];
  const env = Object.fromEntries(rates.map((name) => [`FOOTLIGHT_RATE_${name}`, '100000/60']));
  site = await startTestSite({
    mode: 'production',
    env: { ...env, FOOTLIGHT_GUESTS_MAY_WATCH: 'true' },
  });
  for (const [caller, fields] of Object.entries(CALLERS))
    clients[caller] = await (fields ? site.member(fields) : site.guest());
});
afterAll(() => site.stop());

const isServed = ({ method, path }) => site.http.hasRoute({ method, url: API_PREFIX + path });

/** A write gets a body that is no JSON, so that one that passes the door still changes nothing. */
async function knock(client, { method, path }) {
  const address = API_PREFIX + path.replace(/:\w+|\*/g, '0');
  const body = method === 'GET' ? undefined : '{';
  const response = await client.fetch(address, { method, body, redirect: 'manual' });
  const text = await response.text();
  if (response.status === 500) return 'crashed';
  if (![401, 403].includes(response.status)) return 'in';
  return TURNED_AWAY.includes(JSON.parse(text).errorType) ? 'out' : 'in';
}

test('every route and event has an expectation, and none is left over', () => {
  expect(routes.length).toBeGreaterThan(300);
  const add = `Say who may call these: add each, or its path followed by /*, to DOORS in ${EXPECTATIONS}`;
  expect(routes.filter((route) => !audienceOf(route)).map(nameOf), add).toEqual([]);
  expect(unusedPatterns(routes), `Remove these from ${EXPECTATIONS}`).toEqual([]);
  expect(
    requests.map(({ name }) => name).sort(),
    `Bring EVENTS in ${EXPECTATIONS} up to date`,
  ).toEqual(Object.keys(EVENTS).sort());
});

test('every route that takes the id of something is tried with somebody else’s', () => {
  const tried = Object.values(BELONGINGS).flatMap(({ calls }) => Object.keys(calls));
  const untried = routes
    .filter(
      (route) =>
        /:id\b/.test(route.path) && AUDIENCES[audienceOf(route) ?? 'nobody'].includes('model'),
    )
    .filter(
      (route) => !tried.includes(nameOf(route)) && !NOBODYS_OWN.some((one) => matches(one, route)),
    );
  const add = `Add these to server/testing/matrix/belongings.ts or, if what they name is public, to NOBODYS_OWN in ${EXPECTATIONS}`;
  expect(untried.map(nameOf), add).toEqual([]);
});

test('production serves none of the demo’s routes', () => {
  const demos = routes.filter((route) => audienceOf(route) === 'nobody');
  expect(demos.filter(isServed).map(nameOf)).toEqual([]);
});

test.each(Object.keys(CALLERS))(
  'each route lets %s in or not, as expected',
  async (caller) => {
    const served = routes.filter((route) => (audienceOf(route) ?? 'nobody') !== 'nobody');
    const surprises = [];
    const queue = served.values();
    await Promise.all(
      Array.from({ length: 4 }, async () => {
        for (const route of queue) {
          const expected = AUDIENCES[audienceOf(route)].includes(caller) ? 'in' : 'out';
          const actual = await knock(clients[caller], route);
          if (actual !== expected)
            surprises.push(`${nameOf(route)}: ${actual}, but is for ${audienceOf(route)}`);
        }
      }),
    );
    expect(surprises, `Mend the route, or its entry in ${EXPECTATIONS}`).toEqual([]);
  },
  120_000,
);

test.each(AUDIENCES.notSuspended)(
  'each event is taken from %s or not, as expected',
  async (caller) => {
    const [host, other] = [await site.model(), await site.member()];
    const room = host.user.username;
    const sockets = {
      lobby: await joinLobby(site, clients[caller]),
      room: await joinRoom(site, clients[caller], room),
    };
    const payload = {
      room,
      username: other.user.username,
      message: 'Hi',
      state: 'silenced',
      hidden: false,
      ...{ device: null, isStopped: false, minutes: 1, pricePerMinute: 1 },
      ...{ strength: 0, pattern: 'pulse', isOn: false },
    };
    for (const [name, [on]] of Object.entries(EVENTS)) sockets[on].send({ name }, payload);

    const refused = {};
    for (const socket of Object.values(sockets)) {
      // Frames are answered in order, so this one's refusal comes last.
      socket.send({ name: 'v3.last' });
      await socket.next(socketEvents.refused, ({ event }) => event === 'v3.last');
      for (const { event, errorType } of socket.all(socketEvents.refused))
        refused[event] = errorType;
      await socket.close();
    }
    for (const [name, [, audience]] of Object.entries(EVENTS)) {
      expect(['invalid_request', 'unknown_event'], `${name} was not understood`).not.toContain(
        refused[name],
      );
      expect(!TURNED_AWAY.includes(refused[name]), name).toBe(AUDIENCES[audience].includes(caller));
    }
  },
);

test('a suspended user gets no socket', async () => {
  const socket = await openSocket(site.url + LOBBY_PATH);
  socket.send(socketRequests.authorize, {
    token: (await clients.suspended.identity()).user.node_token,
    version: 'test',
  });
  expect(await socket.next(socketEvents.authorizeFailed)).toMatchObject({ errorType: 'suspended' });
  await socket.close();
});
