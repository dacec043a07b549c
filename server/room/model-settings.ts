import type { ModelSettings } from '#protocol/room/records.ts';
import { fileUrl, settingsOf, type User } from '#server/account/index.ts';
import { chatAllowedIn } from './records.ts';

const NOT_SOLD = { isEnabled: false, priceInToken: 0 };

/** Nothing is enabled here. The area that delivers a feature switches it on. */
export function modelSettingsOf(model: User): ModelSettings {
  const settings = settingsOf(model);
  const video = model.offline_video;
  return {
    private: {
      isEnabled: false,
      pricePerMinuteInToken: Number(settings.private_cost),
      exclusivePricePerMinuteInToken: 0,
      isRecordingEnabled: false,
      isPreTipEnabled: false,
      preTipCost: 0,
      isExclusiveEnabled: false,
      isWatchPornTogetherEnabled: false,
      privateMinimumDuration: 0,
      minimumTokenToStart: 0,
      discountPercent: 0,
      discountMinutes: 0,
      keepsMinimum: false,
    },
    tipSplit: { isEnabled: false },
    spy: {
      isEnabled: false,
      pricePerMinuteInToken: Number(settings.spy_cost),
      startupTipInToken: 0,
    },
    public_recording: {
      isEnabled: false,
      isRecording: false,
      pricePerMinuteInToken: 0,
      recordingEnd: null,
    },
    sharecam: {
      isAllowedInPrivate: false,
      isAllowedInPublic: false,
      pricePerMinuteInPublicInToken: 0,
    },
    fanclub: {
      enabled: false,
      description: '',
      mediaList: [],
      priceInsider: 0,
      priceLegend: 0,
      priceSupporter: 0,
    },
    pm: { allow: settings.pm_allow },
    sellAllMedia: NOT_SOLD,
    sellCustomMedia: { ...NOT_SOLD, durationInMinute: 0 },
    dickratingMedia: NOT_SOLD,
    easterEggSound: true,
    snapchat: {
      isEnabled: false,
      duration: settings.sell_snapchat_duration,
      priceInToken: Number(settings.sell_snapchat_price),
    },
    cam: { chatAllowed: chatAllowedIn(model) },
    offlineVideo: video && {
      videoUrl: fileUrl(video.file),
      videoWidth: video.width,
      videoHeight: video.height,
    },
    followEnabled: false,
    hasCamPassword: settings.cam_password !== '',
    aiBot: false,
    broadcastCategory: settings.broadcast_category,
    fans: { isShowButton: false },
  };
}

/** The account settings that {@link modelSettingsOf} reads. A room hears of no other. */
export const SHOWN_SETTINGS = [
  'private_cost',
  'spy_cost',
  'pm_allow',
  'sell_snapchat_duration',
  'sell_snapchat_price',
  'chat_allowed',
  'cam_password',
  'broadcast_category',
];
