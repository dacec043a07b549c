import { writeFile } from 'node:fs/promises';
import { By, Key } from 'selenium-webdriver';
import { DEMO_PASSWORD } from '#protocol/demo/routes.ts';
import { broadcastRoutes } from '#protocol/stream/routes.ts';
import { startObs } from '#server/testing/obs.ts';
import { expect, test } from './support/fixtures.ts';
import { OTHER_BROWSERS, withBrowser } from './support/webdriver.ts';

const named = (tag, name) =>
  `//${tag}[starts-with(normalize-space(), "${name}") or @aria-label="${name}"]`;
const field = (label) =>
  `//*[@aria-label="${label}" or @id=//label[normalize-space()="${label}"]/@for]`;
const DIALOG = '//*[@role="dialog"]';

/** WebDriver does not wait, so each of these is tried until the page is ready for it. */
function handsOn(driver) {
  const at = (path, act) =>
    expect(async () => act(await driver.findElement(By.xpath(path)))).toPass({ timeout: 45_000 });
  return {
    click: (path) => at(path, (element) => element.click()),
    type: (path, ...keys) => at(path, (element) => element.sendKeys(...keys)),
    see: (path) => at(path, async (element) => expect(await element.isDisplayed()).toBe(true)),
  };
}

/** Runs in the page: how far the video that the player shows has played. */
function position() {
  const player = document.querySelector<HTMLElement>('[data-transport]');
  const video = [...(player?.querySelectorAll('video') ?? [])].find(
    ({ style }) => style.opacity === '1',
  );
  return {
    transport: player?.dataset.transport,
    width: video?.videoWidth ?? 0,
    seconds: video?.currentTime ?? 0,
  };
}

for (const name of Object.keys(OTHER_BROWSERS)) {
  test(
    `in ${name}, a newcomer signs up, buys tokens, watches, chats and tips`,
    { tag: '@full' },
    async ({ site }, info) => {
      test.setTimeout(600_000);
      const obs = startObs(
        (await (await site.client('demo_model')).call(broadcastRoutes.settings, {})).obs,
      );
      const username = `fan_in_${name}`;

      async function journey(driver) {
        const { click, type, see } = handsOn(driver);
        await driver.manage().window().setRect({ width: 1400, height: 950 });
        await driver.get(site.url);
        await click(`//header${named('button', 'Sign up')}`);
        await type(field('Username'), username);
        await type(field('E-mail'), `${username}@example.com`);
        await type(field('Password'), DEMO_PASSWORD);
        for (const [part, value] of Object.entries({ Year: 1995, Month: 7, Day: 14 }))
          await click(`${field(part)}/option[@value="${value}"]`);
        await click(named('button', 'Create account'));

        const shop = await driver.getWindowHandle();
        await click(`//header${named('button', 'Buy tokens')}`);
        await click(`${DIALOG}//label[contains(normalize-space(), "100")]`);
        await click(DIALOG + named('button', 'Pay $'));
        await expect.poll(() => driver.getAllWindowHandles()).toHaveLength(2);
        await driver
          .switchTo()
          .window((await driver.getAllWindowHandles()).find((one) => one !== shop));
        await click(named('button', 'Approve'));
        await see('//*[contains(text(), "100 tokens were added")]');
        await driver.close();
        await driver.switchTo().window(shop);
        await click(named('button', 'Done'));

        await click('//main//a[@href="/demo_model"]');
        const look = () => driver.executeScript(position);
        await expect.poll(async () => (await look()).width, { timeout: 90_000 }).toBeGreaterThan(0);
        const { seconds, transport } = await look();
        await expect.poll(async () => (await look()).seconds).toBeGreaterThan(seconds + 3);
        console.log(
          `${name} ${(await driver.getCapabilities()).getBrowserVersion()} played over ${transport}.`,
        );

        await type(field('Chat message'), `Hello from ${name}`, Key.ENTER);
        await see(`//*[@role="log"]//*[text()="Hello from ${name}"]`);
        await click(named('button', 'Send tip'));
        await click(named('button', 'Send 25 tokens'));
        await see('//header//a[contains(., "75")]');
      }

      await withBrowser(name, (driver) =>
        journey(driver).finally(async () => {
          await writeFile(info.outputPath('last.png'), await driver.takeScreenshot(), 'base64');
        }),
      ).finally(obs.stop);
      expect((await (await site.client(username)).identity()).tokens).toBe(75);
    },
  );
}
