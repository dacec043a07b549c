import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { accountRoutes } from '#protocol/account/routes.ts';
import { affiliateRoutes, affiliateStaffRoutes } from '#protocol/affiliates/routes.ts';
import { bannerRoutes } from '#protocol/brands/banners.ts';
import { brandRoutes } from '#protocol/brands/routes.ts';
import { staffRoutes } from '#protocol/moderation/staff-routes.ts';
import { LOBBY_PATH } from '#protocol/realtime/events.ts';
import { startMailCatcher } from '#server/demo/mail-catcher.ts';
import { DAY } from '#server/platform/clock.ts';
import { brandedFacts } from '#server/shell/page-facts.ts';
import { writePage } from '#server/shell/page-html.ts';
import { askAt, saveBrand } from '#server/testing/domains.ts';
import { jpeg, publish } from '#server/testing/media.ts';
import { startTestSite, TEST_PASSWORD } from '#server/testing/site.ts';
import { openSocket } from '#server/testing/socket.ts';
import { checkCss } from './custom-css.ts';

const BARE_PAGE = readFileSync(new URL('../../index.html', import.meta.url), 'utf8');
const MAIN = '127.0.0.1';
let site, catcher, admin, member;
beforeAll(async () => {
  catcher = await startMailCatcher();
  site = await startTestSite({ env: { FOOTLIGHT_SMTP_URL: catcher.smtpUrl } });
  [admin, member] = [await site.member({ roles: ['ADMIN'] }), await site.member()];
});
afterAll(async () => {
  await site.stop();
  await catcher.close();
});

const save = (domain, fields = {}) => saveBrand(admin, { domain, ...fields });
const api = async (host, path, client = member, body?) =>
  (await askAt(site, host, client, `/api/v1${path}`, body)).json();
const page = (host, path) => askAt(site, host, member, path);
const addPicture = async (use, bytes) =>
  (await admin.call(brandRoutes.addPicture, { body: { use, base64: bytes.toString('base64') } }))
    .name;
const refusal = (code, field?) => ({ code, ...(field && { details: { field } }) });

test('the domain selects the brand, and any other gets the main site', async () => {
  const logo = await addPicture('logo', await jpeg());
  const favicon = await addPicture('favicon', await jpeg());
  await save('Moon.Example', {
    favicon,
    logo,
    accent_color: '#7c3aed',
    support_email: 'hi@moon.example',
  });
  const config = await api('MOON.example:443', '/site_config');
  expect(config).toMatchObject({
    site: { display_name: 'Moonrise', domain_name: 'moon.example', is_whitelabel: true },
    supportEmail: 'hi@moon.example',
  });
  expect(config.site).toMatchObject({
    main_domain_url: site.url,
    custom_settings: { logo_height: 96 },
  });
  expect((await page('moon.example', config.customLogo)).headers['content-type']).toBe('image/png');
  expect((await page('moon.example', config.theme.css_url)).body).toContain('--accent:#7c3aed');
  expect((await page('moon.example', '/manifest.webmanifest')).json()).toMatchObject({
    name: 'Moonrise',
    icons: [{ src: config.theme.favicon_url }],
  });
  expect((await page('moon.example', '/robots.txt')).body).toContain('//moon.example:');

  expect(await api('other.example', '/site_config')).toMatchObject({
    site: { display_name: 'Footlight', variant: 'main', is_whitelabel: false },
    theme: null,
  });
  expect((await page('other.example', '/robots.txt')).body).not.toContain('other.example');

  const { id } = await save(MAIN, { display_name: 'Our own' });
  expect((await api('other.example', '/site_config')).site).toMatchObject({
    display_name: 'Our own',
    is_whitelabel: false,
  });
  await admin.call(brandRoutes.remove, { params: { id } });
  expect((await api(MAIN, '/site_config')).theme).toBeNull();
});

test('a white-label’s pages may open sockets, and a stranger’s may not', async () => {
  await save('socket.example');
  const { port } = site.platform;
  const open = (domain) =>
    openSocket(site.url + LOBBY_PATH, {
      headers: { host: `${domain}:${port}` },
      origin: `http://${domain}:${port}`,
    });
  await (await open('socket.example')).close();
  await expect(open('other.example')).rejects.toThrow(/403/);
});

test('markup in a theme stays text', async () => {
  const markup = '</title></style><script>$&</script>';
  const custom_css = `a::after { content: "${markup}" }`;
  await save('markup.example', {
    ...{ display_name: markup, h1_content: markup, meta_title: markup, custom_css },
    ...{ meta_description: `">${markup}`, force_dark_mode: true },
  });
  const config = await api('markup.example', '/site_config');
  const facts = brandedFacts({ title: '', body: { h1: '' } }, '/', config.site);
  const body = writePage(BARE_PAGE, facts, { config, url: site.url, socialImageUrl: undefined });
  expect(body).not.toContain('<script>$');
  expect(body).toContain(
    '<h1>&lt;/title&gt;&lt;/style&gt;&lt;script&gt;$&amp;&lt;/script&gt;</h1>',
  );
  expect(body).toContain('<html data-theme="dark" data-theme-forced');
  expect(await page('markup.example', '/api/v1/site/theme')).toMatchObject({
    body: custom_css,
    headers: { 'content-type': 'text/css; charset=utf-8', 'x-content-type-options': 'nosniff' },
  });
});

test.each([
  '@import "https://cdn.example/a.css";',
  '@\\69mport "a.css";',
  'a { background: url(https://cdn.example/a.png) }',
  'a { background: \\75rl("//cdn.example/a.png") }',
  'a { --hidden: URL(/a.png) }',
  'a { background: -webkit-image-set("a.png" 1x) }',
  '@font-face { src: url(a.woff2) }',
])('custom CSS cannot load a file: %s', (css) => {
  expect(() => checkCss(`b { color: red }\n${css}`)).toThrow('Line 2 loads a file');
});

test('custom CSS may hold a picture, and the word url', () => {
  const css = `/* url(a) */ a { content: "url(a)"; background: url("data:image/png;base64,AA==") }
    @media (width > 40rem) { header { & a { color: red } } }`;
  expect(() => checkCss(css)).not.toThrow();
});

test('a wrong setting is refused by name and changes nothing', async () => {
  const { id } = await save('strict.example');
  await save('taken.example');
  const before = await admin.call(brandRoutes.list, {});
  for (const [fields, code, field] of [
    [{ domain: 'https://strict.example' }, 'invalid_request', 'domain'],
    [{ domain: 'taken.example' }, 'brand_domain_taken', 'domain'],
    [{ accent_color: 'red;}body{' }, 'invalid_request', 'accent_color'],
    [{ light_color: '#444444' }, 'invalid_request', 'light_color'],
    [{ dark_color: '#888888' }, 'invalid_request', 'dark_color'],
    [{ custom_css: 'a { color red }' }, 'brand_css_unreadable', 'custom_css'],
    [{ logo: 'none.png' }, 'site_picture_gone', 'logo'],
    [{ owner: 'nobody' }, 'brand_owner_unknown', 'owner'],
    [{ variant: 'niche' }, 'brand_niche_empty', 'tags'],
    [{ variant: 'ai' }, 'brand_variant_off', 'variant'],
    [{ revision: 7 }, 'brand_changed'],
  ]) {
    const change = { id, revision: 1, display_name: 'Changed', ...fields };
    await expect(save('strict.example', change)).rejects.toMatchObject(refusal(code, field));
  }
  expect(await admin.call(brandRoutes.list, {})).toEqual(before);
  for (const bytes of [Buffer.from('<svg width="9" height="9"/>'), (await jpeg()).subarray(0, 40)])
    await expect(addPicture('logo', bytes)).rejects.toMatchObject(
      refusal('site_picture_unreadable'),
    );
});

test('a variant opens with its own section', async () => {
  await save('ratings.example', { variant: 'ratings' });
  const config = await api('ratings.example', '/site_config');
  const redirectOf = (url) => brandedFacts({ title: '' }, url, config.site).redirect;
  expect(['/?id=ann', '/tags'].map(redirectOf)).toEqual(['/dickometrics?id=ann', undefined]);
});

test('the server filters rooms, pictures and media by the site’s flags', async () => {
  const models = {
    yoga_woman: { tags: ['yoga'] },
    yoga_man: { tags: ['yoga', 'non-nude'], gender: 'm' },
    chess_woman: { tags: ['chess'] },
  };
  let item;
  for (const [username, fields] of Object.entries(models)) {
    const model = await site.model({ username, ...fields });
    await site.stream.synthetic.goLive(model.user.id);
    if (username === 'yoga_man') item = await publish(model, admin);
  }
  await save('niche.example', { variant: 'niche', genders: ['f'], tags: ['yoga', 'dance'] });
  await save('clothed.example', { is_non_nude: true });
  await save('discreet.example', { hide_explicit: true });
  await save('still.example', { show_offline_pic_on_browse_page: true });

  const all = Object.keys(models).sort();
  for (const [host, rooms, hasThumbnails, hasMedia] of [
    [MAIN, all, true, true],
    ['niche.example', ['yoga_woman'], true, false],
    ['clothed.example', ['yoga_man'], true, false],
    ['discreet.example', all, false, false],
    ['still.example', all, false, true],
  ]) {
    const { userList } = await api(host, '/browse/react');
    expect(userList.map(({ username }) => username).sort(), host).toEqual(rooms);
    expect(
      userList.some(({ thumbUrl }) => thumbUrl),
      host,
    ).toBe(hasThumbnails);
    for (const name of all)
      expect('chat' in (await api(host, `/chat/react/${name}`)), name).toBe(rooms.includes(name));
    expect(Boolean((await api(host, `/media/get/${item.id}`)).media), host).toBe(hasMedia);
    expect(JSON.stringify(await api(host, '/media/list/picture')).includes('yoga_man'), host).toBe(
      hasMedia,
    );
  }
  const { thumbUrl } = (await api(MAIN, '/browse/react')).userList[0];
  expect((await page('discreet.example', thumbUrl)).json().errorType).toBe('not_on_this_site');
});

test('a white-label’s owner is credited with its sign-ups, unless a link may count', async () => {
  async function affiliate(code) {
    const one = await site.member();
    await one.call(affiliateRoutes.apply, { body: { code, plan: 'On my own site, for adults.' } });
    const body = { decision: 'approve', reason: 'A test' } as const;
    await admin.call(affiliateStaffRoutes.decide, { params: one.user, body });
    return one.user.username;
  }
  const owner = await affiliate('landlord');
  await affiliate('linker');
  await save('open.example', { owner });
  await save('shut.example', { owner, is_allow_affiliate_id: false });
  for (const [host, id, credited] of [
    ['open.example', '', 'landlord'],
    ['open.example', 'linker', 'linker'],
    ['shut.example', 'linker', 'landlord'],
    [MAIN, '', undefined],
  ]) {
    const newcomer = await site.member();
    await api(host, '/affiliates/claim', newcomer, { id });
    expect((await newcomer.identity()).userTracking?.advert_id, host).toBe(credited);
  }
});

test('banners show by page, site and day, and never to those who are spared them', async () => {
  const day = (days) =>
    site.platform.clock
      .date(days * DAY)
      .toISOString()
      .slice(0, 10);
  const add = (title, fields = {}) => {
    const blank = { text: '', picture: null, brand_id: null, first_day: '', last_day: '' };
    const body = { ...blank, title, link: '/tags', places: ['room'], is_active: true, ...fields };
    return admin.call(bannerRoutes.save, { body });
  };
  const shown = async (host, query = 'place=room', client = member) =>
    (await api(host, `/media/banner/list?${query}`, client)).data.map(({ title }) => title);
  const { id: brand_id } = await save('own.example');
  await save('plain.example', { hide_banner: true });
  await save('modest.example', { is_non_nude: true });
  const picture = await addPicture('banner', await jpeg());
  const unused = await addPicture('banner', await jpeg());
  await add('Everywhere', { picture });
  await add('Own', { brand_id });
  await add('Media', { places: ['media'] });
  await add('Off', { is_active: false });
  await add('Later', { first_day: day(2) });
  await add('Ending', { last_day: day(1) });
  await expect(add('Bad', { link: 'javascript:alert(1)' })).rejects.toMatchObject(
    refusal('invalid_request', 'link'),
  );

  expect(await shown(MAIN)).toEqual(['Ending', 'Everywhere']);
  expect(await shown('own.example')).toEqual(['Ending', 'Own', 'Everywhere']);
  expect((await api(MAIN, '/site_config')).bannerPlaces).toEqual(['room', 'media']);
  const [man, woman] = [await site.model({ gender: 'm' }), await site.model()];
  expect(await shown(MAIN, `place=room&room=${woman.user.username}`)).toHaveLength(2);
  expect([
    ...(await shown(MAIN, `place=room&room=${man.user.username}`)),
    ...(await shown(MAIN, '', woman)),
    ...(await shown(MAIN, '', await site.member({ membership: 'premium' }))),
    ...(await shown('plain.example')),
    ...(await shown('modest.example')),
  ]).toEqual([]);

  await site.advance(2 * DAY);
  expect(await shown(MAIN)).toEqual(['Later', 'Everywhere']);
  const statusOf = async (name) => (await page(MAIN, `/api/v1/site/pictures/${name}`)).statusCode;
  expect([await statusOf(picture), await statusOf(unused)]).toEqual([200, 404]);
});

test('whoever signs up at a white-label belongs to it, and is mailed in its name', async () => {
  const { id } = await save('home.example', { display_name: 'Homely' });
  const signUp = async (host, username) =>
    api(host, accountRoutes.register.path, await site.guest(), {
      ...{ username, email: `${username}@example.com` },
      ...{ password: TEST_PASSWORD, birth_date: '1990-01-01' },
    });
  async function lastMailTo(username) {
    await site.advance(0);
    return catcher.mails.find(({ to }) => to === `${username}@example.com`);
  }
  const forget = (host) =>
    api(host, accountRoutes.forgotPassword.path, member, { email: 'resident@example.com' });

  expect((await signUp('Home.example:443', 'resident')).user.white_label).toBe('home.example');
  expect((await signUp('unknown.example', 'stranger')).user.white_label).toBeUndefined();
  const params = { username: 'resident' };
  expect((await admin.call(staffRoutes.user, { params })).user.home_domain).toBe('home.example');
  expect(await lastMailTo('resident')).toMatchObject({
    from: 'Homely',
    text: expect.stringMatching(/\/\/home\.example:\d+\/email\/confirm[^]*Homely/),
  });
  expect((await lastMailTo('stranger')).text).toContain(`${site.url}/email/confirm`);

  // Whoever asks for a reset cannot choose where its link leads.
  await save('elsewhere.example');
  await forget('elsewhere.example');
  expect((await lastMailTo('resident')).text).toMatch(/home\.example:\d+\/reset-password/);

  await admin.call(brandRoutes.remove, { params: { id } });
  await forget(MAIN);
  expect((await lastMailTo('resident')).text).toContain(`${site.url}/reset-password`);
});
