import type { ActorRefFrom, InspectionEvent } from 'xstate';
import type { bindWallet } from '#actors/billing/wallet.ts';
import type { bindLobbySocket } from '#actors/realtime/lobby.ts';
import type { authMachine } from '#machines/account/auth.machine.ts';
import type { settingsMachine } from '#machines/account/settings.machine.ts';
import type { appMachine } from '#machines/shell/app.machine.ts';
import type { Modal, modalsMachine } from '#machines/shell/modals.machine.ts';
import type { ToastRequest, toastsMachine } from '#machines/shell/toasts.machine.ts';
import type { Identity } from '#protocol/account/user.ts';
import type { PayloadOf, SocketEvent } from '#protocol/event.ts';
import type { SiteLanguage } from '#protocol/languages/rules.ts';
import type { SiteConfig } from '#protocol/shell/routes.ts';
import type { Api } from './api.ts';

export type Unsubscribe = () => void;

/**
 * What every binder and view may use. Pages, the wallet and the lobby socket start only once the
 * configuration and the identity are known, and the actors below then last as long as the tab.
 */
export interface App {
  readonly api: Api;
  /** Pass it to every actor that has no parent. It does nothing outside the demo. */
  readonly inspect: (event: InspectionEvent) => void;
  /** The build that this tab runs. */
  readonly version: string;

  readonly root: ActorRefFrom<typeof appMachine>;
  readonly auth: ActorRefFrom<typeof authMachine>;
  /** Current settings are here: an identity has them as they were when it was fetched. */
  readonly settings: ActorRefFrom<typeof settingsMachine>;
  readonly wallet: ActorRefFrom<ReturnType<typeof bindWallet>>;
  readonly lobby: ActorRefFrom<ReturnType<typeof bindLobbySocket>>;
  readonly toasts: ActorRefFrom<typeof toastsMachine>;
  readonly modals: ActorRefFrom<typeof modalsMachine>;

  config: () => SiteConfig;
  identity: () => Identity;
  /** Hears each identity that the server sends after the first: a login, or `auth.reload`. */
  onIdentity: (listener: (identity: Identity, previous: Identity) => void) => Unsubscribe;
  onLobbyEvent: <E extends SocketEvent>(
    event: E,
    listener: (payload: PayloadOf<E>) => void,
  ) => Unsubscribe;

  toast: (toast: ToastRequest) => void;
  /** Explains a refusal or a failed call. */
  toastFailure: (error: unknown) => void;
  openModal: (modal: Modal) => void;
  navigate: (path: string, options?: { replace?: boolean }) => void;
  /** Downloads the language first, if need be. */
  showLanguage: (language: SiteLanguage) => Promise<void>;
  /** Reloads the page as soon as nothing holds it. */
  reloadPage: () => void;
  /** Puts off `reloadPage` until released, so that a broadcast or a paid show is never cut. */
  holdPage: () => Unsubscribe;
}
