import { shellRoutes } from '#protocol/shell/routes.ts';
import type { Loader } from './resource.ts';

export interface Crash {
  message: string;
  stack: string;
}

/** Reports a render crash, and gives the code that finds it in the server's log. */
export const reportCrash: Loader<string, Crash> = async (app, crash) => {
  // The crash may be that scripts no longer load, and the report matters more than this line.
  const browser = await import('./browser.ts')
    .then(({ detectBrowser }) => detectBrowser())
    .catch(() => navigator.userAgent);
  const { code } = await app.api(shellRoutes.logCrash, {
    body: {
      clientVersion: app.version,
      errorMessage: crash.message.slice(0, 2000),
      stack: `${crash.stack.slice(0, 19_000)}\nBrowser: ${JSON.stringify(browser).slice(0, 900)}`,
      time: new Date().toISOString(),
      // Without the query, where mailed links carry their tokens.
      url: (location.origin + location.pathname).slice(0, 2000),
    },
  });
  return code;
};
