import { afterAll, beforeAll, expect, test } from 'vitest';
import { articleRoutes, REQUIRED_LEGAL } from '#protocol/pages/articles.ts';
import { startTestSite } from '#server/testing/site.ts';
import { missingLegal } from './index.ts';
import { parseMarkdown, toHtml } from './markdown.ts';

let site, admin, guest;
beforeAll(async () => {
  site = await startTestSite({ env: { FOOTLIGHT_SITE_NAME: '*Star* <b>' } });
  [admin, guest] = [await site.member({ roles: ['ADMIN'] }), await site.guest()];
});
afterAll(() => site.stop());

const BLANK = {
  slug: '',
  title: 'Title',
  summary: '',
  markdown: 'Text',
  group: '',
  link: '',
  date: '',
};
const save = (kind, fields) =>
  admin.call(articleRoutes.save, {
    body: { ...BLANK, kind, position: 0, is_published: true, ...fields },
  });
const refusal = (code, field?) => ({ code, ...(field && { details: { field } }) });

test('a legal text is missing until it is published, and each wording is kept', async () => {
  const read = () => guest.call(articleRoutes.legalText, { params: { slug: 'terms' } });
  const { id } = await save('legal', { slug: 'terms', is_published: false });
  expect(await missingLegal(site.platform.db.root)).toEqual(REQUIRED_LEGAL);
  expect((await read()).article).toBeNull();

  const terms = { id, slug: 'terms', revision: 1 };
  await expect(save('legal', { ...terms, markdown: '[[Who you are]]' })).rejects.toMatchObject(
    refusal('page_outline_unfinished', 'markdown'),
  );
  await save('legal', { ...terms, markdown: 'Old' });
  await expect(save('legal', terms)).rejects.toMatchObject(refusal('page_changed'));
  await save('legal', { ...terms, revision: 2, markdown: 'Welcome to {site}' });

  expect(await missingLegal(site.platform.db.root)).toEqual(REQUIRED_LEGAL.slice(1));
  expect((await read()).article.body).toEqual([{ tag: 'p', children: ['Welcome to *Star* <b>'] }]);
  const { revisions } = await admin.call(articleRoutes.revisions, { params: { id } });
  expect(revisions.map(({ markdown }) => markdown)).toEqual(['Welcome to {site}', 'Old']);
  await expect(admin.call(articleRoutes.remove, { params: { id } })).rejects.toMatchObject(
    refusal('page_is_record'),
  );
  for (const slug of ['terms', 'takedown'])
    await expect(save('legal', { slug })).rejects.toMatchObject(refusal('page_address_taken'));
});

test.each([
  ['<script>alert(1)</script>', '<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>'],
  ['a <img src=x> & b', '<p>a &lt;img src=x&gt; &amp; b</p>'],
  ['[a](javascript:alert(1)) [b](//x.test) [c](/faq)', '<p>a b <a href="/faq">c</a></p>'],
  ['![a](https://x.test/a.png)', '<p>![a](https://x.test/a.png)</p>'],
  ["# L'été\n\n- **1** < 2", '<h2>L&#39;été</h2><ul><li><strong>1</strong> &lt; 2</li></ul>'],
])('markup stays text: %s', (markdown, html) => {
  expect(toHtml(parseMarkdown(markdown))).toBe(html);
});

test('the FAQ is searched by every word, and hides drafts', async () => {
  const { id } = await save('faq', { title: 'Refunds', markdown: 'Up to 100% back' });
  await save('faq', { title: 'Tips', markdown: 'Never back' });
  const draft = await save('faq', { title: 'Secret', is_published: false });
  const titles = async (search) =>
    (await guest.call(articleRoutes.questions, { query: { search } })).articles.map((a) => a.title);
  expect(await titles(undefined)).toEqual(['Refunds', 'Tips']);
  expect(await titles('BACK %')).toEqual(['Refunds']);
  expect((await guest.call(articleRoutes.answer, { params: { id } })).article.title).toBe(
    'Refunds',
  );
  await expect(guest.call(articleRoutes.answer, { params: draft })).rejects.toMatchObject(
    refusal('not_found'),
  );
});

test('press articles are paged, newest first, and filtered by outlet', async () => {
  for (let day = 10; day <= 21; day++)
    await save('press', { group: day === 15 ? 'Herald' : 'Post', date: `2026-03-${day}` });
  const press = (query) => guest.call(articleRoutes.press, { query });
  expect(await press({ page: 2 })).toMatchObject({
    last_page: 2,
    outlets: ['Herald', 'Post'],
    articles: [{ date: '2026-03-11' }, { date: '2026-03-10' }],
  });
  expect(await press({ outlet: 'Herald' })).toMatchObject({
    last_page: 1,
    articles: [{ date: '2026-03-15' }],
  });
  await expect(save('press', { link: 'javascript:alert(1)' })).rejects.toMatchObject(
    refusal('invalid_request', 'link'),
  );
});

test('a landing page is not found until it is published', async () => {
  const read = () => guest.call(articleRoutes.landing, { params: { slug: 'esports' } });
  const { id } = await save('landing', { slug: 'esports', is_published: false });
  await expect(read()).rejects.toMatchObject(refusal('not_found'));
  await save('landing', { id, revision: 1, slug: 'esports' });
  expect((await read()).article.title).toBe('Title');
});
