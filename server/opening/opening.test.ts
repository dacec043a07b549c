import getPort from 'get-port';
import { expect, onTestFinished, test } from 'vitest';
import { accountRoutes } from '#protocol/account/routes.ts';
import { OPENING_STEPS, openingRoutes as routes } from '#protocol/opening/routes.ts';
import { startMailCatcher } from '#server/demo/mail-catcher.ts';
import { DAY } from '#server/platform/clock.ts';
import { createStorage, ENGINES } from '#server/testing/databases.ts';
import { codeOf } from '#server/testing/shows.ts';
import { startTestSite, TEST_PASSWORD as password } from '#server/testing/site.ts';

const person = (username) => ({ username, email: `${username}@example.com`, password });
const newSite = (options = {}) => startTestSite({ mode: 'production', isClosed: true, ...options });

test('only the printed link makes a first admin, for a day, and once', async () => {
  const site = await newSite();
  onTestFinished(site.stop);
  const printedToken = async () =>
    /\/setup#(\S+)/.exec((await site.opening.guidance()).join())?.[1];
  const claim = async (token, name) =>
    codeOf(
      (await site.guest()).call(routes.createFirstAdmin, { body: { token, ...person(name) } }),
    );

  const old = await printedToken();
  site.platform.clock.advance(DAY);
  const forOtherUse = site.platform.signer.seal('checkout', site.platform.clock.now() + DAY);
  for (const token of ['', 'a.b', old, forOtherUse])
    expect(await claim(token, 'intruder')).toBe('setup_link_wrong');

  const token = await printedToken();
  expect(await claim(token, 'no spaces')).toBe('username_characters');
  const answers = await Promise.all(['ada', 'bea', 'cleo'].map((name) => claim(token, name)));
  expect(answers.sort()).toEqual(['admin_exists', 'admin_exists', 'ok']);
  expect(await printedToken()).toBeUndefined();
});

test('nobody signs up until an admin opens the site, knowing of every step that is not done', async () => {
  const site = await newSite();
  onTestFinished(site.stop);
  const [admin, guest] = [await site.member({ roles: ['ADMIN'] }), await site.guest()];
  const body = { ...person('newcomer'), birth_date: '1990-01-01' };
  const signUp = () => codeOf(guest.call(accountRoutes.register, { body }));
  const open = (despite) => codeOf(admin.call(routes.open, { body: { despite } }));
  expect((await admin.call(routes.progress, {})).blockers).toEqual(OPENING_STEPS);
  expect([await signUp(), (await guest.identity()).is_site_closed]).toEqual([
    'site_not_open',
    true,
  ]);

  // Without a biller, no pack can be sold, whoever has reviewed them.
  for (const step of ['ageRules', 'packs']) await admin.call(routes.review, { body: { step } });
  const left = ['mail', 'biller', 'legal', 'custodian', 'packs'];
  expect(await open(left.slice(1))).toBe('opening_blocked');
  expect(await signUp()).toBe('site_not_open');

  expect(await open(left)).toBe('ok');
  expect([await signUp(), (await guest.identity()).is_site_closed]).toEqual(['ok', undefined]);
  expect(await admin.call(routes.progress, {})).toMatchObject({ isOpen: true, blockers: left });
  const log = await site.platform.db.root
    .selectFrom('audit_log')
    .selectAll()
    .orderBy('id')
    .execute();
  expect(log.at(-1)).toMatchObject({ action: 'opening.open', details: { despite: left } });
});

test('mail is done when the server has taken a test mail, and undone by another server', async () => {
  const [catcher, storage] = await Promise.all([startMailCatcher(), createStorage(ENGINES[0])]);
  onTestFinished(async () => void (await Promise.all([catcher.close(), storage.remove()])));
  async function tryOut(FOOTLIGHT_SMTP_URL) {
    const site = await newSite({ storage, env: { FOOTLIGHT_SMTP_URL } });
    try {
      const admin = await site.member({ roles: ['ADMIN'] });
      const failure = await admin.call(routes.testMail, {}).then(() => '', String);
      return { failure, to: admin.user.email, ...(await admin.call(routes.progress, {})) };
    } finally {
      await site.stop();
    }
  }

  const working = await tryOut(catcher.smtpUrl);
  expect(working.blockers).not.toContain('mail');
  expect(catcher.mails).toMatchObject([{ to: working.to, subject: 'A test mail from Footlight' }]);

  const broken = await tryOut(`smtp://ada:hunter2@127.0.0.1:${await getPort()}`);
  expect(broken.blockers).toContain('mail');
  expect(broken.failure).toMatch(/did not take the test mail: .*ECONNREFUSED/);
  expect(JSON.stringify(broken)).not.toContain('hunter2');
});
