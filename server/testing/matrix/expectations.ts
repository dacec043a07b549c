import type { Route } from '#protocol/route.ts';
import type { NewUser } from '../../account/index.ts';
import { matches, patternsIn } from './catalogue.ts';

const FOR_EVER = new Date('2999-01-01');

/** Whom the matrix plays. */
export const CALLERS = {
  guest: null,
  suspended: { type: 'model', roles: ['SUPER_ADMIN'], suspended_until: FOR_EVER },
  member: {},
  model: { type: 'model', compliance_status: 'approved' },
  studio: { roles: ['STUDIO_OWNER'] },
  moderator: { roles: ['SITE_MOD'] },
  finance: { roles: ['FINANCE'] },
  admin: { roles: ['ADMIN'] },
  adminWithoutTwoFactor: { roles: ['ADMIN'], two_factor_at: null },
} satisfies Record<string, Partial<NewUser> | null>;
export type Caller = keyof typeof CALLERS;

const everyone = Object.keys(CALLERS) as Caller[];
const except = (...left: Caller[]): Caller[] => everyone.filter((one) => !left.includes(one));

export const AUDIENCES = {
  everyone,
  notSuspended: except('suspended'),
  loggedIn: except('guest'),
  members: except('guest', 'suspended'),
  models: ['model'],
  moderators: ['moderator', 'admin'],
  finance: ['finance', 'admin'],
  admins: ['admin'],
  /** Only the demo serves these. */
  nobody: [],
} satisfies Record<string, Caller[]>;
export type Audience = keyof typeof AUDIENCES;

/**
 * Who gets past the door of each route. It is written from what the product must do, and never
 * from a route's own `access`. The longest pattern that matches decides.
 */
const DOORS: Partial<Record<Audience, string>> = {
  everyone: `
    /auth/* /site_config /user/current /tokens/pending /log/frontend-ws-fail /log/react-error
    /reference/* /legal/custodian /redir/:key/verify /reports /takedowns/* /browse/* /tags/*
    /billing/fling_live_site /billing/products_rcc /billing/promos /billing/show-live-help
    /chat/:username/* /chat/react/* /user/:username/bio /user/:username/media /user/:username/offers
    /user/like /user/model_shows /avatar/:username /emoticon/* /files/* /dickratings/*
    /exclusive-videos/* /free-porn/* /media/file/* /media/get/* /media/list/* /media/top_model/*
    /affiliates /affiliates/visit /log/analytics /thumb-tracker/click
    GET:/fanclub/* /ai/browse/* /ai/model/* /games
    /pages/* /faq/* /press /site/* /media/banner/list /support/* /email/leave /email/follow
    /versus/room/* /versus-tournament /versus-tournament/leaderboard/*
    /video/play/* /video/thumbnails/* /video/spy/:username/preview-duration

    /video/hls/* /video/rewind/* /video/viewers/* /yoti/callback /yoti/identity-callback
    /incode/callback/* /billing/btcpay/* /billing/ccbill/* /billing/epoch/*
    GET:/billing/checkout/:ticket /notifications/unsubscribe /feed/*`,
  loggedIn: `
    /email/subscriptions /user/data/* /moderation/decisions/* /houses
    /house-cameras/:username/off /house-cameras/:username/withdraw`,
  members: `
    /user/* /avatar /avatar/upload /notifications/* /onesignal_subscribed /redir /log/purchase
    /age-verification/* /yoti/url /incode/url/* /identity/* /legal/document/* /partners/*
    /billing/* /ccbill/* /payment/* /tokens/* /wheels/* /promo-wheel/* /earnings/* /payouts/*
    /studio/* /tip/* /tip-split/* /private/* /limited/* /rating/* /shows/receipts /recording/*
    /together/* /cam2cam/* /video/links/* /video/spy/* /video/spyend/* /media/* /held-orders/*
    /fanclub/* /fan-posts/:id/thumb /pm/* /friends/* /blocks/* /follow/* /swipe /view-history
    /affiliates/* /log /log/react-toast
    /houses/* /house-cameras/*
    /browse/react/home/custom/setting /moderation/rooms/* /ai/chat/* /ai/image/*
    /support/chat /tikichat/* /speed-date/*`,
  models: `
    /versus/* /versus-tournament/enter
    /creator/* /profile /chat/subject /video/* /shows/* /earnings /fan-posts/* GET:/cam2cam
    /private/:username/accept /private/:username/decline /studio/memberships/* POST:/partners
    /partners/:id/remove /moderation/terms /moderation/emergency_stop /ai/bot`,
  moderators: `/admin/safety/* /admin/users/* /admin/identity/* /admin/uploads/* /admin/tags/*
    /admin/support/*`,
  finance: `/finance/* /admin/buyers/* /admin/packs /admin/promotions/*`,
  admins: `
    /admin/* POST:/admin/safety/terms /admin/users/:username/grants /admin/identity/records
    /admin/identity/applications/:id/export`,
  nobody: `/demo/*`,
};

const RULES = Object.entries(DOORS).flatMap(([audience, patterns]) =>
  patternsIn(patterns).map((pattern) => ({ pattern, audience: audience as Audience })),
);

/** An exact path outranks the same path with all below it, and a method breaks what ties remain. */
const weightOf = (pattern: string): number =>
  pattern.replace(/^[A-Z]+:|\/\*$/g, '').length * 4 +
  (pattern.endsWith('/*') ? 0 : 2) +
  (pattern.startsWith('/') ? 0 : 1);

export const audienceOf = (route: Route): Audience | undefined =>
  RULES.filter(({ pattern }) => matches(pattern, route)).sort(
    (a, b) => weightOf(b.pattern) - weightOf(a.pattern),
  )[0]?.audience;

export const unusedPatterns = (routes: Route[]): string[] =>
  RULES.map(({ pattern }) => pattern).filter((one) => !routes.some((route) => matches(one, route)));

/** Who may send each event, on a room that is none of theirs. The suspended get no socket. */
export const EVENTS: Record<string, [on: 'lobby' | 'room', Audience]> = {
  'v3.ping': ['lobby', 'notSuspended'],
  'v3.authorize': ['lobby', 'notSuspended'],
  'v3.pagevisibility.change': ['lobby', 'notSuspended'],
  'v3.lobby.discover': ['lobby', 'notSuspended'],
  'v3.lobby.status_update.start': ['lobby', 'notSuspended'],
  'v3.lobby.status_update.stop': ['lobby', 'notSuspended'],
  'v3.lobby.to_user': ['lobby', 'moderators'],
  'v3.pm.list': ['lobby', 'members'],
  'v3.pm.new': ['lobby', 'members'],
  'v3.pm.message': ['lobby', 'members'],
  'v3.pm.read': ['lobby', 'members'],
  'v3.pm.close': ['lobby', 'members'],
  'v3.pm.delete': ['lobby', 'members'],
  'v3.chat.userlist.start': ['room', 'notSuspended'],
  'v3.chat.userlist.stop': ['room', 'notSuspended'],
  'v3.chat.message': ['room', 'members'],
  'v3.chat.moderate': ['room', 'moderators'],
  'v3.versus.moderate': ['room', 'moderators'],
  'v3.lovense.heartbeat': ['room', 'nobody'],
  'v3.lovense.control': ['room', 'members'],
  'v3.lovense.pattern': ['room', 'members'],
  'v3.lovense.cruise_control': ['room', 'members'],
  'v3.app.controlapp.join': ['room', 'members'],
  'v3.app.controlapp.leave': ['room', 'members'],
  'v3.private.ping': ['room', 'notSuspended'],
};

/**
 * Routes whose id names something public, such as an app, or that also need the random id of a video connection.
 * Every other route with an id that users can call must be tried in belongings.ts.
 */
export const NOBODYS_OWN = patternsIn(`
  /media/get/:id POST:/media/purchase/:id /free-porn/video-by-id/:id /billing/purchase-link/:id
  /faq/:id /creator/apps/:id
  /versus-tournament/leaderboard/:id
  /ai/chat/:id /ai/image/generate/prompt/:id /video/viewers/* /video/links/:kind/:id/connect`);
