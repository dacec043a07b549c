import { detailsPurpose, taxPurpose } from '#server/payouts/index.ts';
import { applicationPurpose } from '#server/verification/index.ts';
import { erase, keep, retain, type Fate } from './fate.ts';

const SECRET = { hide: '*' };

/**
 * What export and deletion do with each table that refers to a person. `fates.test.ts` reads the
 * database's catalogue, and fails for a table that is missing here. Most need one line:
 *
 *     favourite_colours: erase('user_id'),
 */
export const FATES: Record<string, Fate | Fate[]> = {
  // Closing an account rewrites this row.
  users: keep('impersonal', 'id', { hide: 'flags was_ever_removed holds_email linked_ids' }),
  passwords: erase('user_id', SECRET),
  authenticators: erase('user_id', SECRET),
  recovery_codes: erase('user_id', SECRET),
  mailed_links: erase('user_id', SECRET),
  logins: erase('user_id', { hide: 'id' }),
  sign_in_connections: erase('user_id'),
  imported_members: erase('user_id'),
  account_deletions: keep('impersonal', 'user_id', { hide: 'state context deadline' }),
  audit_log: keep('safety'),

  ledger_accounts: keep('books'),
  ledger_transfers: keep('books'),
  ledger_entries: keep('books'),
  ledger_refunds: keep('books'),
  ledger_cuts: keep('books'),
  ledger_earnings: keep('books', 'user_id'),
  ledger_cut_earnings: keep('books', 'payee_id'),
  adjustments: keep('books', 'user_id'),
  gifts: keep('books', 'user_id'),
  tips: keep('books', 'sender_id model_id', { blank: `comment = '', app_data = null` }),
  promo_redemptions: keep('books', 'user_id'),
  wheel_spins: keep('books', 'user_id'),

  orders: retain('tax', 'user_id', {
    blank: 'device = null',
    thenBlank: 'checkout_reference = null, card_id = null, state = null',
  }),
  sale_taxes: keep('books', 'order_id'),
  // A cancellation is sent to the biller until it is confirmed, even after the account has gone.
  subscriptions: retain('tax', 'user_id', { thenBlank: 'reference = id' }),
  billing_consents: retain('consent', 'user_id'),
  cards: erase('user_id'),
  spending_terms: erase('user_id'),
  payees: retain('tax', 'user_id', {
    open: { details: detailsPurpose, tax_form: taxPurpose },
    blank: 'details = null, method = null, account_hint = null, is_automatic = false',
  }),
  payouts: retain('tax', 'user_id', {
    hide: 'details',
    thenBlank: `details = '', account_hint = ''`,
  }),
  payout_lines: keep('books', 'owner_id'),
  payout_runs: keep('books'),
  studios: keep('books', 'owner_id'),
  studio_contracts: keep('books', 'model_id'),
  studio_managers: erase('user_id'),
  affiliates: keep('books', 'user_id', {
    blank: `code = 'deleted.' || user_id, state = 'paused', plan = '', reason = null`,
  }),
  client_logs: erase('user_id'),
  affiliate_visits: erase('affiliate_id'),
  referrals: keep('books', 'member_id', { hide: 'affiliate_id' }),
  commissions: keep('books', 'affiliate_id', { hide: 'member_id order_id' }),

  age_checks: retain('consent', 'user_id', { blank: 'credential = null, reason = null' }),
  applications: retain('performer', 'user_id', {
    hide: 'context scan scan_session',
    open: { details: applicationPurpose },
  }),
  identity_pictures: [
    retain('performer', 'user_id', { only: 'application_id is not null' }),
    erase('user_id', { only: 'application_id is null', hide: '*' }),
  ],
  legal_documents: retain('performer', 'signer_id', { hide: 'id content signature' }),
  depictions: retain('performer', 'model_id', { about: 'performer_ids', hide: 'performer_ids' }),
  partnerships: keep('impersonal', 'model_id partner_id'),

  rooms: keep('impersonal', 'model_id', { blank: `subject = ''` }),
  transmissions: keep('impersonal'),
  stream_admissions: erase('', { about: 'user_id model_id' }),
  presence: erase('', { about: 'model_id' }),
  chat_lines: erase('user_id', { about: 'model_id', hide: 'is_ignored', isEvidence: true }),
  room_marks: erase('model_id', { about: 'user_id' }),
  room_terms: erase('model_id'),
  room_apps: erase('model_id'),
  room_kings: erase('', { about: 'model_id' }),
  feed_tokens: erase('model_id'),
  // It names the viewers in the queue.
  toys: erase('model_id', SECRET),
  houses: keep('impersonal', 'owner_id'),
  // Deleting an account is not moving out: the cameras stay off until an admin says that it was.
  house_residents: keep('safety', 'user_id'),
  house_cameras: erase('model_id', { hide: 'context' }),
  camera_consents: erase('user_id'),
  cam_passwords: erase('model_id', SECRET),
  cam_unlocks: erase('password_id', SECRET),

  shows: keep('books'),
  seats: keep('books', 'user_id model_id', { hide: 'chart' }),
  meters: keep('books', 'user_id', { hide: 'context login_id', blank: `ip = '', login_id = ''` }),
  shared_cameras: keep('books', 'user_id', { blank: `username = ''` }),
  recordings: keep('books', 'model_id', { hide: 'buyer_ids' }),
  ticket_passes: keep('books', 'user_id'),
  shared_videos: erase('owner_id'),
  show_prices: erase('model_id'),
  ratings: erase('user_id', { about: 'model_id' }),
  rating_totals: erase('model_id'),
  airtime: erase('model_id'),

  // Closing withdraws each upload, and its own lifecycle then erases the files.
  uploads: keep('safety', 'user_id', {
    hide: 'status reason removed_with deadline lease_until digests performer_ids',
    blank: `filename = '', caption = ''`,
  }),
  upload_hashes: keep('safety'),
  marked_copies: keep('impersonal'),
  media: keep('books', 'user_id', { blank: `name = '', description = '', tags = '{}'` }),
  media_purchases: erase('user_id'),
  media_playlists: erase('user_id'),
  media_shops: erase('user_id'),
  held_orders: keep('books', 'buyer_id model_id', { blank: `request = '', reply = ''` }),
  order_offers: erase('model_id'),

  fan_clubs: erase('model_id'),
  fan_memberships: erase('member_id', { about: 'model_id' }),
  fan_consents: retain('consent', 'member_id'),
  fan_posts: erase('model_id'),
  fan_post_thumbs: erase('user_id'),
  ai_personas: keep('impersonal', 'model_id', {
    blank: `username = 'deleted.' || id || '-ai', display_name = '', bio = '', instructions = '',
      appearance = '', is_active = false`,
  }),
  ai_exchanges: erase('user_id', { hide: 'context' }),

  private_messages: erase('sender_id recipient_id', { isEvidence: true }),
  conversations: erase('user_id', { about: 'other_id' }),
  friendships: erase('user_id', { about: 'other_id' }),
  user_blocks: erase('user_id', { about: 'blocked_id' }),
  online_friends: erase('', { about: 'user_id' }),
  notifications: erase('user_id', { about: 'model_id' }),
  notification_choices: erase('user_id'),
  push_subscriptions: erase('user_id', SECRET),
  phone_codes: erase('user_id', SECRET),
  // A mail or an alert is deleted once it is sent or given up.
  mail_queue: keep('impersonal'),
  alert_queue: keep('impersonal'),

  profiles: erase('model_id'),
  follows: erase('user_id', { about: 'model_id' }),
  first_follows: erase('', { about: 'user_id model_id' }),
  model_likes: erase('user_id', { about: 'model_id' }),
  view_history: erase('user_id', { about: 'model_id' }),
  swipe_libraries: erase('user_id'),
  like_winners: erase('model_id'),
  live_alerts: erase('', { about: 'model_id' }),
  room_referrals: erase('model_id'),
  room_features: erase('', { about: 'model_id' }),
  versus_wins: erase('model_id'),
  battles: keep('impersonal', 'host_id guest_id'),
  tournament_entrants: keep('impersonal', 'model_id'),
  collection_rooms: erase('', { about: 'model_id' }),
  featured_shows: erase('model_id'),
  listings: erase('', { about: 'model_id' }),
  listing_words: erase('', { about: 'model_id' }),

  brands: keep('impersonal'),
  banners: keep('impersonal'),
  guest_passes: erase('', { about: 'model_id' }),
  support_tickets: erase('user_id'),
  support_messages: erase('ticket_id', { hide: 'staff_id' }),
  mail_subscriptions: erase('user_id'),
  mail_clicks: erase('user_id'),

  match_queue: erase('user_id'),
  matches: erase('first_id second_id', { hide: '*', isEvidence: true }),
  match_bans: erase('user_id', SECRET),

  // An export must not reveal an investigation. Evidence has its own time limit.
  cases: keep('safety', '', { about: 'owner_id', blank: `title = 'Deleted account', path = null` }),
  case_reports: keep('safety', 'reporter_id', { hide: 'case_id receipt' }),
  case_history: keep('safety'),
  case_evidence: keep('safety'),
  authority_reports: keep('safety'),
  user_notes: erase('author_id', { about: 'subject_id' }),
  removed_profiles: erase('user_id'),
  autosilences: erase('user_id'),
};
