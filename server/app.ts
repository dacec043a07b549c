import type { FastifyInstance } from 'fastify';
import { createAccess } from './access/index.ts';
import { createAccount } from './account/index.ts';
import { createAffiliates } from './affiliates/index.ts';
import { createAi } from './ai/index.ts';
import { createApps } from './apps/index.ts';
import { createBilling } from './billing/index.ts';
import { createBrands } from './brands/index.ts';
import { createBrowse } from './browse/index.ts';
import { createDiagnostics } from './diagnostics/index.ts';
import { createFanclubs } from './fanclubs/index.ts';
import { createFinance } from './finance/index.ts';
import { createGuests } from './guests/index.ts';
import { createHouses } from './houses/index.ts';
import { createInbox } from './inbox/index.ts';
import { createCam2cam } from './cam2cam/index.ts';
import { createLedger } from './ledger/index.ts';
import { createMatching } from './match/index.ts';
import { createMailings } from './mailings/index.ts';
import { createMedia } from './media/index.ts';
import { migrations } from './migrations.ts';
import { createModeration } from './moderation/index.ts';
import { createNotifications } from './notifications/index.ts';
import { createOpening } from './opening/index.ts';
import { createOrders } from './orders/index.ts';
import { createOverview } from './overview/index.ts';
import { createPages } from './pages/index.ts';
import { createPayouts } from './payouts/index.ts';
import { createHttpServer, explainListenFailure } from './platform/http/server.ts';
import { openPlatform, type Platform, type PlatformOptions } from './platform/index.ts';
import { createPrivacy } from './privacy/index.ts';
import { createPromotions } from './promotions/index.ts';
import { createRealtime } from './realtime/index.ts';
import { createRecordings } from './recordings/index.ts';
import { createRoom } from './room/index.ts';
import { checkSettings } from './settings.ts';
import { createShell } from './shell/index.ts';
import { createShows } from './shows/index.ts';
import { createSignIn } from './signin/index.ts';
import { createStream } from './stream/index.ts';
import { createStudios } from './studios/index.ts';
import { createSupport } from './support/index.ts';
import { createTips } from './tips/index.ts';
import { createTogether } from './together/index.ts';
import { createTracking } from './tracking/index.ts';
import { createToys } from './toys/index.ts';
import { createVerification } from './verification/index.ts';
import { createVersus } from './versus/index.ts';

/**
 * Builds the areas from the lowest up. Each is handed the ones below it, and registers its access
 * facts, reactions and response fields with them.
 */
async function assemble(platform: Platform, http: FastifyInstance) {
  const account = createAccount({ platform, http });
  const base = { platform, http, account, access: createAccess({ platform }) };
  const transport = { ...base, ledger: createLedger(base), realtime: createRealtime(base) };
  const video = { ...transport, stream: await createStream(transport) };
  const rooms = { ...video, room: createRoom(video) };
  const core = { ...rooms, notifications: createNotifications(rooms) };
  const tips = createTips(core);
  const verification = await createVerification(core);
  const moderation = createModeration(core);
  const media = await createMedia({ ...core, verification, moderation });
  const { hasRatings } = createOrders({ ...core, moderation, media });
  const shows = createShows({ ...core, tips, moderation });
  const billing = createBilling({ ...core, verification });
  createFinance({ ...core, billing, media });
  createOverview(core);
  createDiagnostics(core);
  const { isOn: hasPromotions } = createPromotions({ ...core, billing });
  const ai = createAi({ ...core, moderation, media });
  const browse = createBrowse({ ...core, tips, moderation, media, shows });
  const shell = await createShell({ ...core, browse });
  shell.extendConfig({
    hasAi: ai.isOn,
    tracking: createTracking(core),
    isRatingsEnabled: hasRatings,
    isFlingSubdomain: billing.isDiscreet,
    arePromoProductsEnabled: { freeTokensProduct: hasPromotions, wheelProduct: hasPromotions },
  });
  await createBrands({ ...core, shell });
  createAffiliates({ ...core, billing, shell });
  createPages({ ...core, shell });
  for (const create of [createSupport, createMailings]) create(core);
  createSignIn({ ...core, shell });
  await createPrivacy({ ...core, media });
  createMatching({ ...core, moderation, shows });
  createGuests(core);
  const showParts = { ...core, tips, moderation, shows, media };
  for (const create of [createCam2cam, createRecordings, createTogether]) create(showParts);
  const apps = createApps({ ...core, tips, moderation, shows });
  return {
    ...core,
    shows,
    tips,
    verification,
    moderation,
    apps,
    toys: createToys({ ...showParts, apps, browse }),
    houses: createHouses({ ...showParts, apps, browse }),
    fanclubs: createFanclubs({ ...core, moderation }),
    inbox: createInbox({ ...core, moderation }),
    studios: createStudios(core),
    versus: createVersus({ ...showParts, browse }),
    payouts: createPayouts(core),
    opening: createOpening({ ...core, billing }),
    media,
    ai,
    billing,
    browse,
    shell,
  };
}

export type App = Awaited<ReturnType<typeof assemble>> & { stop: () => Promise<void> };

/** Starts the whole server. `prepare` may add routes and data before it listens. */
export async function startApp(
  options: PlatformOptions,
  prepare?: (app: App) => unknown,
): Promise<App> {
  checkSettings(options.env, options.mode);
  const platform = await openPlatform(options, migrations);
  const { lifecycle, jobs, port, config } = platform;
  try {
    const http = await createHttpServer(platform);
    // Areas stop first, as they still have sockets to say goodbye on and rows to write.
    lifecycle.onStop(() => http.close());
    const app = { ...(await assemble(platform, http)), stop: lifecycle.stop };
    await prepare?.(app);
    await lifecycle.start();
    await http.listen({ port, host: config.host }).catch((error: unknown) => {
      throw explainListenFailure(error, port, '--port N');
    });
    jobs.start();
    lifecycle.onStop(jobs.stop);
    return app;
  } catch (error) {
    await lifecycle.stop();
    throw error;
  }
}
