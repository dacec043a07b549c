import { withoutCardNumbers, withoutQueries } from '#protocol/diagnostics/scrub.ts';
import { OK } from '#protocol/schemas.ts';
import { shellRoutes } from '#protocol/shell/routes.ts';
import type { ShellParts } from './index.ts';

/** What browsers report goes to our own log and nowhere else. */
export function serveClientReports({ platform: { log }, account: { router } }: ShellParts): void {
  router.handle(shellRoutes.logCrash, ({ body, request }) => {
    const { clientVersion, time, errorMessage, stack, url } = body;
    const crash = {
      clientVersion,
      time,
      errorMessage: withoutCardNumbers(errorMessage),
      stack: withoutCardNumbers(withoutQueries(stack)),
      url: withoutQueries(url),
    };
    log.error({ code: request.id, crash }, 'a page crashed');
    return { ...OK, code: request.id };
  });

  router.handle(shellRoutes.logSocketFailure, ({ body }) => {
    log.warn({ server: withoutQueries(body.server) }, 'a browser lost its socket for ten seconds');
    return OK;
  });
}
