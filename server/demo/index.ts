import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { sql } from 'kysely';
import { DEMO_PASSWORD, demoRoutes } from '#protocol/demo/routes.ts';
import { OK } from '#protocol/schemas.ts';
import type { User } from '#server/account/index.ts';
import { startApp, type App } from '#server/app.ts';
import { migrations } from '#server/migrations.ts';
import { lockDataFolder } from '#server/platform/data-folder.ts';
import { openDatabase } from '#server/platform/db/open.ts';
import type { PlatformOptions } from '#server/platform/index.ts';
import { createLifecycle } from '#server/platform/lifecycle.ts';
import { readSettings } from '#server/platform/settings.ts';
import { DEMO_ACCOUNTS } from './accounts.ts';
import { seedAffiliates } from './affiliates.ts';
import { seedAi } from './ai.ts';
import { seedBrands } from './brands.ts';
import { seedCatalogue } from './catalogue.ts';
import { seedApps } from './apps.ts';
import { serveControls, type Provider } from './controls.ts';
import { seedFanClubs } from './fans.ts';
import { startMailCatcher } from './mail-catcher.ts';
import { seedMedia, seedOffers } from './media.ts';
import { seedMoney } from './money.ts';
import { seedPages } from './pages.ts';
import { prepareRooms, untilLive } from './rooms.ts';
import { seedCases } from './safety.ts';
import { seedAccounts } from './seed.ts';
import { demoSettings } from './settings.ts';
import { prepareShows } from './shows.ts';
import { AI_ANSWERS, startAiStandIn } from './stand-ins/ai.ts';
import { ALERT_ANSWERS, startAlertsStandIn } from './stand-ins/alerts.ts';
import { startSignInStandIns } from './stand-ins/sign-in.ts';
import { startDemoBillers } from './shop.ts';
import { startIntifaceStandIn, startLovenseStandIn, TOY_ANSWERS } from './stand-ins/toys.ts';
import { startVerifierStandIns } from './stand-ins/verifiers/index.ts';
import { serveStudio } from './studio.ts';
import { seedToysAndHouse, simulateDevices } from './toys.ts';
import { seedVerification, serveForgetAge } from './verification.ts';
import { seedSpeedDates } from './speed-dates.ts';
import { prepareVersus } from './versus.ts';
import { seedVideoOffers } from './video-offers.ts';

export interface Demo {
  app: App;
  roomsLive: Promise<void>;
  /** A tester has asked for a fresh start: stop, erase and start again. */
  resetRequested: Promise<'reset'>;
  stop: () => Promise<void>;
}

/** The real server, with its real adapters pointed at stand-ins on loopback. */
export async function startDemo(options: PlatformOptions): Promise<Demo> {
  const parts = createLifecycle(console);
  const stopping = new AbortController();
  let requestReset = (): void => {};
  const resetRequested = new Promise<'reset'>((resolve) => (requestReset = () => resolve('reset')));

  try {
    const catcher = await startMailCatcher();
    parts.onStop(catcher.close);
    const alerts = await startAlertsStandIn(({ channel: subject, to, text }) =>
      catcher.add({ to, subject, text, date: new Date().toISOString() }),
    );
    parts.onStop(alerts.close);
    const billers = await startDemoBillers(`http://127.0.0.1:${options.port}`);
    parts.onStop(billers.close);
    const verifiers = await startVerifierStandIns({ siteUrl: `http://127.0.0.1:${options.port}` });
    parts.onStop(verifiers.close);
    const ai = await startAiStandIn();
    parts.onStop(ai.close);
    const signIn = await startSignInStandIns();
    parts.onStop(signIn.close);
    const { hasCaptcha } = readSettings(demoSettings, options.env, options.mode);
    const lovense = await startLovenseStandIn();
    parts.onStop(lovense.close);
    const intiface = await startIntifaceStandIn();
    parts.onStop(intiface.close);
    const providers: Provider[] = [
      { name: 'alerts', answers: ALERT_ANSWERS, setAnswer: alerts.setAnswer } as Provider,
      ...billers.providers,
      ...verifiers.providers,
      ...signIn.providers.filter(({ name }) => hasCaptcha || name !== 'recaptcha'),
      { name: 'ai', answers: AI_ANSWERS, setAnswer: ai.setAnswer } as Provider,
      { name: 'lovense', answers: TOY_ANSWERS, setAnswer: lovense.setAnswer },
      { name: 'intiface', answers: TOY_ANSWERS, setAnswer: intiface.setAnswer },
    ];
    const env = {
      FOOTLIGHT_PROMOTION_BUDGET_TOKENS: '1000000',
      FOOTLIGHT_LOVENSE_URL: lovense.url,
      FOOTLIGHT_INTIFACE_URL: intiface.url,
      ...options.env,
      ...alerts.env,
      ...billers.env,
      ...verifiers.env,
      ...signIn.env,
      ...(hasCaptcha && signIn.captchaEnv),
      ...ai.env,
      FOOTLIGHT_SMTP_URL: catcher.smtpUrl,
    };

    let liveModels: User[] = [];
    const app = await startApp({ ...options, env }, async (app) => {
      const accounts = DEMO_ACCOUNTS.map(({ username, about }) => ({ username, about }));
      app.shell.extendConfig({ demo: { password: DEMO_PASSWORD, accounts } });
      await serveControls(app, { providers, mails: catcher.mails, requestReset });
      await serveStudio(app);
      serveForgetAge(app);
      app.account.router.handle(demoRoutes.subscribeToPush, async ({ visitor }) => {
        await app.notifications.subscribeToPush(visitor, alerts.subscribe(visitor.name));
        return OK;
      });
      await seedAccounts(app);
      await seedVerification(app);
      await seedCatalogue(app);
      await seedFanClubs(app);
      await seedApps(app);
      await seedToysAndHouse(app);
      await seedAi(app);
      await seedCases(app);
      await seedPages(app);
      await seedBrands(app);
      await billers.open(app);
      await seedVideoOffers(app);
      await seedSpeedDates(app);
      await seedOffers(app);
      await seedMoney(app);
      await seedAffiliates(app);
      liveModels = await prepareRooms(app, app.platform.settings(demoSettings).liveRooms);
      await prepareShows(app, liveModels);
      await prepareVersus(app, liveModels);
      simulateDevices(app, liveModels);
    });
    parts.onStop(app.stop);
    const media = seedMedia(app, liveModels.length, stopping.signal);
    parts.onStop(() => media.all);
    parts.onStop(() => stopping.abort());
    void app.platform.jobs.runAll();
    return {
      app,
      resetRequested,
      roomsLive: untilLive(app, liveModels, stopping.signal).then(() => media.first),
      stop: parts.stop,
    };
  } catch (error) {
    await parts.stop();
    throw error;
  }
}

/** Only for a database that {@link startDemo} has just run on, which proves that it is a demo's. */
export async function eraseDemo({ dataPath, env }: PlatformOptions): Promise<void> {
  const folder = lockDataFolder(dataPath);
  const db = await openDatabase({
    url: env.DATABASE_URL || undefined,
    dataPath: folder.path,
    migrations,
    log: console,
  });
  await sql`drop schema public cascade; create schema public`.execute(db.root);
  await db.root.destroy();
  await Promise.all(
    ['files', 'loops', 'uploads'].map((name) =>
      rm(join(folder.path, name), { recursive: true, force: true }),
    ),
  );
  folder.release();
}
