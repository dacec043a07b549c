import { expect, test } from 'vitest';
import { lifecycles } from './lifecycles.ts';
import { charts } from './registry.ts';
import { statesOf } from './testing/definition.ts';

/** The headings of "States and transitions", and the items under the first heading of part 2. */
const SPECIFIED = {
  1: `Login state; Media purchase; Fan club access; Token purchase flow;
    Age-verification modal choice; Post-pay; Private entry; Spy affordability; Promo modal;
    Guest overlay; Avatar upload; Support chat; Push subscription; Toast; Realtime connection`,
  2: `Chat status and viewer mode; Stream status; Private request; Spy; Ticket and recording;
    Sharecam; Chat list; Rating prompt; Tip split; Socket reconnect back-off; Realtime lifecycle;
    Data loaders; Media viewer; Speed date; Tikichat; Legal signing; Redirect key;
    Age-verification modal; Versus muting and multi-filter cache`,
};
const AREAS = `shell account access realtime stream room shows ledger billing trust browse content
  messages apps match site`.split(/\s+/);

/** What a home names that does not exist. */
async function missingFrom(home) {
  if ('notBuilt' in home) return AREAS.includes(home.area) ? [] : [home.area];
  if ('rule' in home) {
    const address = new URL(`../${home.file}`, import.meta.url).href;
    const exports = await import(/* @vite-ignore */ address).catch(() => undefined);
    if (!exports) return [home.file];
    return home.rule in exports ? [] : [home.rule];
  }
  const chart = charts.find(({ id }) => id === home.chart);
  if (!chart) return [home.chart];
  const ids = statesOf(chart.machine).map(({ id }) => id);
  return home.states.length === 0 ? ['any state'] : home.states.filter((id) => !ids.includes(id));
}

test.each([1, 2])('every lifecycle of part %i is listed once', (part) => {
  const listed = lifecycles.filter((lifecycle) => lifecycle.part === part);
  expect(listed.map(({ name }) => name)).toEqual(SPECIFIED[part].split(/;\s+/));
});

test.each(lifecycles)('$name points at things that exist', async ({ homes }) => {
  expect(homes).not.toEqual([]);
  expect((await Promise.all(homes.map(missingFrom))).flat()).toEqual([]);
});

test.each([
  [{ chart: 'nowhere', states: [] }, 'nowhere'],
  [{ chart: 'resource', states: ['resource.idle', 'resource.gone'] }, 'resource.gone'],
  [{ rule: 'isLoggedIn', file: 'protocol/gone.ts' }, 'protocol/gone.ts'],
  [{ rule: 'isGone', file: 'protocol/account/rules.ts' }, 'isGone'],
  [{ notBuilt: 'Everything.', area: 'elsewhere' }, 'elsewhere'],
])('an entry that points nowhere is caught: %j', async (home, missing) => {
  expect(await missingFrom(home)).toEqual([missing]);
});
