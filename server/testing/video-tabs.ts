import { chromium, type LaunchOptions, type Page } from 'playwright';
import { onTestFinished } from 'vitest';
import { API_PREFIX } from '#protocol/route.ts';
import type { SiteClient } from '../platform/client.ts';
import type { VideoPage } from './video-page.ts';
import { buildVideoScript } from './video-script.ts';

/** The functions of `video-page.ts`, in a tab that lasts as long as the test. */
export type VideoTab = { page: Page } & {
  [Name in keyof VideoPage]: (
    ...args: Parameters<VideoPage[Name]>
  ) => Promise<Awaited<ReturnType<VideoPage[Name]>>>;
};

export interface VideoBrowser {
  /** The tab calls the server as `client`. */
  openTab: (client: SiteClient) => Promise<VideoTab>;
  /** A page of the built client, logged in as `client`, with a small camera picture. */
  openPage: (client: SiteClient, path: string) => Promise<Page>;
  close: () => Promise<void>;
}

type Remote = { browser: Record<string, (...args: unknown[]) => unknown> };

export async function startVideoBrowser(
  url: string,
  options: LaunchOptions,
): Promise<VideoBrowser> {
  const script = await buildVideoScript();
  const chrome = await chromium.launch(options);

  return {
    close: () => chrome.close(),
    async openPage({ cookies }, path) {
      const page = await chrome.newPage({ permissions: ['camera', 'microphone'] });
      onTestFinished(() => page.close());
      await page.context().addCookies([...cookies].map(([name, value]) => ({ name, value, url })));
      await page.addInitScript(
        (choice) => localStorage.setItem('footlight.camera', JSON.stringify(choice)),
        { cameraId: null, microphoneId: null, facing: 'user', quality: '360p' },
      );
      await page.goto(url + path);
      return page;
    },
    async openTab(client) {
      const page = await chrome.newPage({ bypassCSP: true, permissions: ['microphone'] });
      onTestFinished(() => page.close());
      await page.exposeFunction('post', async (path: string, body: unknown) => {
        const response = await client.fetch(API_PREFIX + path, {
          method: 'POST',
          body: JSON.stringify(body),
        });
        const answer = (await response.json()) as { errorType?: string };
        if (!response.ok) throw new Error(answer.errorType);
        return answer;
      });
      await page.goto(`${url}/healthz`);
      await page.addScriptTag({ content: script });
      const names = await page.evaluate(() => Object.keys((window as unknown as Remote).browser));
      const call =
        (name: string) =>
        (...args: unknown[]) =>
          page.evaluate((one) => (window as unknown as Remote).browser[one.name]?.(...one.args), {
            name,
            args,
          });
      return { page, ...Object.fromEntries(names.map((name) => [name, call(name)])) } as VideoTab;
    },
  };
}
