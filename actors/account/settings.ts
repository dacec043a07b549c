import { fromCallback, fromPromise } from 'xstate';
import type { App } from '#actors/shell/app.ts';
import { followLanguage } from '#actors/shell/language.ts';
import { recall, remember } from '#actors/shell/storage.ts';
import { applyTheme } from '#actors/shell/theme.ts';
import { settingsMachine, type SettingsEvent } from '#machines/account/settings.machine.ts';
import { accountEvents } from '#protocol/account/events.ts';
import { accountRoutes } from '#protocol/account/routes.ts';
import { isLoggedIn } from '#protocol/account/rules.ts';
import { settingsChange, type Settings, type SettingsChange } from '#protocol/account/settings.ts';
import type { Identity } from '#protocol/account/user.ts';

const guestChoices = (): SettingsChange => settingsChange.safeParse(recall('settings')).data ?? {};

const settingsOf = ({ user, settings }: Identity): Settings =>
  isLoggedIn(user) ? settings : { ...settings, ...guestChoices() };

export function bindSettings(app: App): typeof settingsMachine {
  async function save(change: SettingsChange): Promise<Settings> {
    if (isLoggedIn(app.identity().user)) {
      return (await app.api(accountRoutes.saveSettings, { body: change })).settings;
    }
    remember('settings', { ...guestChoices(), ...change });
    return { ...app.settings.getSnapshot().context.saved, ...change };
  }

  function hearChanges(send: (event: SettingsEvent) => void): () => void {
    const receive = (settings: Settings): void => send({ type: 'settings.received', settings });
    const theme = app.settings.subscribe(({ context }) =>
      applyTheme(context.values.dark_mode_enabled),
    );
    const stops = [
      followLanguage(app),
      () => theme.unsubscribe(),
      app.onLobbyEvent(accountEvents.settings, ({ settings }) => receive(settings)),
      app.onIdentity((identity, previous) => {
        // A theme or language chosen as a guest should not flip back on signing up.
        const { dark_mode_enabled, language } = guestChoices();
        const hasJoined = !isLoggedIn(previous.user) && isLoggedIn(identity.user);
        if (hasJoined && dark_mode_enabled && !identity.settings.dark_mode_enabled) {
          send({ type: 'settings.change', change: { dark_mode_enabled } });
        }
        if (hasJoined && language && !identity.settings.language) {
          send({ type: 'settings.change', change: { language } });
        }
        receive(settingsOf(identity));
      }),
    ];
    receive(settingsOf(app.identity()));
    return () => stops.forEach((stop) => stop());
  }

  return settingsMachine.provide({
    actors: {
      save: fromPromise(({ input }) => save(input)),
      hearChanges: fromCallback(({ sendBack }) => hearChanges(sendBack)),
    },
    actions: { toastFailure: (_, { error }) => app.toastFailure(error) },
  });
}
