import * as z from 'zod/mini';
import { SITE_LANGUAGES } from '../languages/rules.ts';

/** Every setting in the specification, with its default. */
export const DEFAULT_SETTINGS = {
  ai_bot_upgrade: '0',
  auto_re_ups: '{"disabled_by_user":false}',
  block_room_models: '0',
  broadcast_category: 'solo',
  browse_gender_hide: '',
  /** The language of the browser that was used last. */
  browser_language: 'en',
  cam2cam: '0',
  cam_password: '',
  can_change_username: '0',
  cc_required: '0',
  chat_allowed: 'all',
  chat_emoticons: 'YES',
  chat_notice: '1',
  chat_user_sort: 'tokens',
  daily_limit: '',
  /** Empty follows the device. */
  dark_mode_enabled: '',
  featured_show_notification: 'none',
  followed_web: '0',
  font_family: '',
  font_size: '11px',
  hide_linked_accounts: 'NO',
  home_custom: '',
  home_layout: 'classic',
  invisible_mode_level: '0',
  is_dickrating_media_enabled: '0',
  /** Empty follows the browser. */
  language: '',
  max_linked_accounts: '3',
  mod_expire: '14',
  offline_picture: '',
  pm_allow: 'all',
  pm_audio_notification: '1',
  postpay: '0',
  private_cost: '30',
  sell_snapchat: 'NO',
  sell_snapchat_duration: '1M',
  sell_snapchat_price: '250',
  sell_snapchat_username: '',
  show_home: 'YES',
  speeddate_is_enabled: '0',
  speeddate_started: '0',
  spy_cost: '12',
  standby_enabled: '0',
  standby_notifications_enabled: '0',
  streaming_partners_enabled: '0',
  swipe_to_browse_enabled: '1',
  text_color: '#333333',
  tikichat_is_enabled: '0',
  user_phone_number: '',
  versus_enabled: '0',
  versus_invite_gender_blocked: '',
  versus_only_higher_in_sort: '0',
  video_player_floating_enabled: 'YES',
  view_history_enabled: '1',
  volume_tip: '70',
};

export type SettingName = keyof typeof DEFAULT_SETTINGS;

/** A model's link to X. `is_enabled` shows it on their profile. */
export interface TwitterSetting {
  is_enabled: boolean;
  is_valid: boolean;
  username: string;
}
export type Settings = Record<SettingName, string> & { twitter?: TwitterSetting };

export const FONT_SIZES = ['9px', '10px', '11px', '14px', '18px'] as const;

export const CHAT_ALLOWED = ['all', 'tip_anytime', 'tip_recent', 'tokens'] as const;
export type ChatAllowed = (typeof CHAT_ALLOWED)[number];

const perMinute = z
  .string()
  .check(z.regex(/^([1-9]\d{0,3}|10000)$/, 'must be from "1" to "10000"'));

const onOff = z.enum(['0', '1']);

/** Takes any truthy or falsy value. */
const yesNo = z.pipe(
  z.unknown(),
  z.transform((value) =>
    !value || (typeof value === 'string' && /^(no|0|false)$/i.test(value)) ? 'NO' : 'YES',
  ),
);

/** The settings that their owner may change. The others belong to the server or to a flow. */
export const settingsChange = z.partial(
  z.strictObject({
    /** Empty removes it. What is stored, and read back, is only an id. */
    cam_password: z.string().check(z.maxLength(200)),
    private_cost: perMinute,
    spy_cost: perMinute,
    auto_re_ups: z
      .string()
      .check(
        z.maxLength(500),
        z.regex(/"disabled_by_user":\s*(true|false)/, 'must be JSON with disabled_by_user'),
      ),
    daily_limit: z
      .string()
      .check(z.regex(/^([1-9]\d{0,5})?$/, 'must be whole dollars, or empty for no limit')),
    broadcast_category: z.enum(['solo', 'group']),
    block_room_models: onOff,
    cam2cam: onOff,
    chat_emoticons: yesNo,
    chat_notice: onOff,
    featured_show_notification: z.enum(['none', 'email', 'sms', 'web']),
    followed_web: onOff,
    font_family: z.string().check(z.regex(/^[\w ,-]{0,60}$/, 'must be the name of a font')),
    font_size: z.enum(FONT_SIZES),
    hide_linked_accounts: yesNo,
    invisible_mode_level: z.enum(['0', '1', '2']),
    show_home: yesNo,
    text_color: z.string().check(z.regex(/^#[\da-fA-F]{6}$/, 'must be a colour such as #333333')),
    tikichat_is_enabled: onOff,
    video_player_floating_enabled: yesNo,
    cc_required: z.enum(['0', '1']),
    browse_gender_hide: z
      .string()
      .check(z.regex(/^([fmct](,[fmct]){0,3})?$/, 'must list f, m, c or t')),
    versus_enabled: z.enum(['0', '1']),
    versus_invite_gender_blocked: z
      .string()
      .check(z.regex(/^([fmct](,[fmct]){0,3})?$/, 'must list f, m, c or t')),
    versus_only_higher_in_sort: z.enum(['0', '1']),
    home_layout: z.enum(['classic', 'custom']),
    speeddate_is_enabled: z.enum(['0', '1']),
    swipe_to_browse_enabled: z.enum(['0', '1']),
    view_history_enabled: z.enum(['0', '1']),
    chat_allowed: z.enum(CHAT_ALLOWED),
    chat_user_sort: z.enum(['tokens', 'username']),
    dark_mode_enabled: z.enum(['', '0', '1']),
    language: z.enum(['', ...SITE_LANGUAGES]),
    browser_language: z.enum(SITE_LANGUAGES),
    pm_allow: z.enum(['all', 'fanclub', 'models', 'none']),
    pm_audio_notification: z.enum(['0', '1']),
    is_dickrating_media_enabled: z.enum(['0', '1']),
    sell_snapchat: yesNo,
    sell_snapchat_duration: z.enum(['1M', '6M', '1Y', 'FOREVER']),
    sell_snapchat_price: z
      .string()
      .check(z.regex(/^([1-9]\d{0,4}|100000)$/, 'must be from "1" to "100000"')),
    sell_snapchat_username: z
      .string()
      .check(z.regex(/^[\w.-]{0,30}$/, 'must be a Snapchat username')),
    mod_expire: z.string().check(z.regex(/^(0|[1-9]\d{0,2})$/, 'must be from "0" to "999"')),
    volume_tip: z.string().check(z.regex(/^(100|[1-9]?\d)$/, 'must be from "0" to "100"')),
  }),
);
export type SettingsChange = z.output<typeof settingsChange>;
