import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { findUserByName } from '#server/account/index.ts';
import { verifyLedger } from '#server/ledger/index.ts';
import { startTestSite } from '#server/testing/site.ts';
import { importMembers } from './import.ts';
import { readMembers } from './member-file.ts';

const NOW = Date.UTC(2027, 0, 1);
const read = (text, order?) =>
  readMembers(typeof text === 'string' ? Buffer.from(text) : text, NOW, order).members;
const PLAIN =
  'username,email,tokens,birth_date\nada,ada@example.com,1200,1990-03-25\nbob,bob@example.com,0,1985-01-02\n';
const withoutLines = (members) => members.map((member) => ({ ...member, line: 0 }));

test.each([
  [
    'semicolons and German numbers',
    'Username;E-Mail;Balance;Date of birth\r\nada;ada@example.com;1.200;25.03.1990\r\nbob;bob@example.com;0,00;02.01.1985',
  ],
  [
    'a title, blank rows and a total',
    '\uFEFFMembers export\n\nLOGIN,EMAIL,CREDITS,DOB\nada,ada@example.com,"1,200",3/25/1990\n,,,\nbob,bob@example.com,0,1/2/1985\nTotal,,1200,',
  ],
  ['UTF-16 with tabs', Buffer.from(`\uFEFF${PLAIN.replaceAll(',', '\t')}`, 'utf16le')],
])('a file with %s reads the same', (_, file) => {
  expect(withoutLines(read(file))).toEqual(withoutLines(read(PLAIN)));
});

test.each([
  ['eve,eve@example.com,1.5,', /Line 4.*not a whole number/],
  ['eve,eve@example.com,-3,', /Line 4.*not a whole number/],
  ['eve,eve@example.com,$5,', /Line 4.*not a whole number/],
  ['eve,eve@example.com,,', /Line 4.*not a whole number/],
  ['eve,eve@example.com,2.000,', /Line 4.*thousands or decimals/],
  ['eve,eve@example.com,1,01/02/1990', /Line 4.*could be 1990-02-01 or 1990-01-02/],
  ['eve,eve@example.com,1,2015-01-01', /Line 4.*not an adult/],
  ['eve,eve,1,', /Line 4.*not an e-mail/],
  ['login,eve@example.com,1,', /Line 4.*"login"/],
  ['ADA,eve@example.com,1,', /Line 4.*also on line 2/],
])('%s is refused with its line and cause', (row, message) => {
  expect(() => read(PLAIN + row)).toThrow(message);
});

describe('importing', () => {
  let site;
  beforeAll(async () => void (site = await startTestSite()));
  afterAll(() => site.stop());

  test('is all or nothing, can be rehearsed, and is safe to repeat', async () => {
    const { db } = site.platform;
    const { user } = await site.member();
    const many = Array.from(
      { length: 600 },
      (_, index) => `old${index},old${index}@example.com,1,\n`,
    ).join('');
    const run = (text, isDryRun = false) => importMembers(db, read(text), isDryRun);

    expect(await run(PLAIN + many, true)).toEqual({ added: 602, tokens: 1800, known: 0 });
    await expect(run(`${PLAIN}${many}late,${user.email},5,`)).rejects.toThrow(
      /Line 604: the address .* belongs to another/,
    );
    expect(await findUserByName(db.root, 'ada')).toBeUndefined();

    await run(PLAIN);
    expect(await run(PLAIN + many)).toEqual({ added: 600, tokens: 600, known: 2 });
    await expect(run(PLAIN.replace('1200', '1300'))).rejects.toThrow(
      /Line 2: ada was imported before, with 1200 tokens/,
    );
    const ada = await findUserByName(db.root, 'ada');
    expect(ada).toMatchObject({ birth_date: '1990-03-25', age_verified_at: null });
    expect((await site.ledger.balanceOf(db.root, ada.id)).tokens).toBe(1200);
    expect((await verifyLedger(db)).problems).toEqual([]);
  });
});
