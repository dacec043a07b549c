/** Where a lifecycle, or a part of one, is implemented. */
export type Home =
  /** A chart of the registry, with the ids of the states concerned. */
  | { chart: string; states: string[]; note?: string }
  /** An export that decides from the facts at hand, and so has no states to draw. */
  | { rule: string; file: string; why: string }
  /** What is missing, and the product area that will hold it. */
  | { notBuilt: string; area: string };

export interface Lifecycle {
  /** The part of the specification whose section "States and transitions" names it. */
  part: 1 | 2;
  name: string;
  homes: Home[];
}

const chart = (id: string, paths: string, note?: string): Home => ({
  chart: id,
  // A state that sets its own id is written with a "#", as in a machine.
  states: paths
    .split(/\s+/)
    .map((path) => (path.startsWith('#') ? path.slice(1) : `${id}.${path}`)),
  note,
});

const toCome = (area: string, notBuilt: string): Home => ({ notBuilt, area });

const accountsAndBilling: Record<string, Home[]> = {
  'Login state': [
    chart(
      'auth',
      'visitor.guest visitor.member visitor.loggingOut visitor.gone details.held details.reloading',
    ),
    chart('login', 'open submitting throttled loggedIn'),
    {
      rule: 'isLoggedIn',
      file: 'protocol/account/rules.ts',
      why: 'Whether a user counts as logged in follows from the username alone.',
    },
  ],
  'Media purchase': [chart('mediaPurchase', 'idle confirming buying')],
  'Fan club access': [
    chart('fanMembership', 'outside fan.renewing fan.ending'),
    {
      rule: 'reaches',
      file: 'protocol/fanclubs/rules.ts',
      why: 'What a fan may open follows from comparing two levels.',
    },
  ],
  'Token purchase flow': [
    chart(
      'purchase',
      'arriving onPostPay unverified sentToSignUp sentToTokensPage loading barred choosing.quick choosing.all charging attempting.declined attempting.paying paid',
    ),
    chart('payment', 'unpaid.pending unpaid.declined paid', 'The browser waits for the biller.'),
    chart(
      'order',
      'unpaid.pending unpaid.declined unpaid.expired paid',
      'The server credits the tokens.',
    ),
    chart(
      'subscription',
      'renewing.current cancelled.runningOut cancelled.ended',
      'A membership renews.',
    ),
  ],
  'Age-verification modal choice': [
    chart('ageVerification', 'arriving sentToSignUp routing card pending picking'),
  ],
  'Post-pay': [
    chart('postPay', 'off open charging failed', 'The server lends and collects.'),
    chart('creditWatch', 'enough low', 'The warning about low credit.'),
  ],
  'Private entry': [
    chart('reUp', 'off armed charging paused', 'What the re-up suggestion switches on.'),
    chart('standing', 'inside sentHome', 'A ban or a kick sends the viewer home.'),
    chart('private', 'waiting running running.ample running.low'),
  ],
  'Spy affordability': [
    chart('spy', 'watching.funded watching.lastTick watching.ending'),
    chart('meter', 'funding short', 'The server stops the video.'),
  ],
  'Promo modal': [chart('offer', 'waiting showing resting over')],
  'Guest overlay': [
    chart('streamStatus', 'status.guest_overlay', 'Its place among the stream statuses.'),
    chart('guestPass', 'watching over', 'The server keeps the time.'),
  ],
  'Avatar upload': [chart('avatar', 'idle uploading failed')],
  'Support chat': [
    chart('supportTicket', 'waiting answered solved closed'),
    {
      rule: 'mayChat',
      file: 'protocol/support/rules.ts',
      why: 'Who is offered the chat follows from their card, their studio and their country.',
    },
  ],
  'Push subscription': [
    chart('push', 'inspecting off.idle off.blocked registering on unregistering'),
  ],
  Toast: [
    chart('toasts', 'empty showing held'),
    toCome('site', 'logging a member’s toasts to the server.'),
  ],
  'Realtime connection': [
    chart(
      'lobbySocket',
      '#none #discovery socket.open.connecting socket.open.sent #joined outage.down.excused outage.down.reported',
    ),
    chart(
      'roomSocket',
      '#none #discovery discovery.waitingForLobby open.connecting open.sent #joined',
    ),
  ],
};

const roomsAndBrowsing: Record<string, Home[]> = {
  'Chat status and viewer mode': [
    chart(
      'transmission',
      'offline starting online reconnecting resuming',
      'The server’s view of a broadcast.',
    ),
    {
      rule: 'modeOf',
      file: 'protocol/shows/rules.ts',
      why: 'The mode follows from the status and the viewer’s seat.',
    },
    chart('toyControl', 'ready.idle ready.controlled', 'A change of mode resets toy control.'),
  ],
  'Stream status': [
    chart(
      'streamStatus',
      `status.user_error status.user_loading status.password_required status.offline
       status.guest_overlay status.cc_required status.connected status.limited status.private
       status.standby status.online`,
    ),
  ],
  'Private request': [
    chart('private', 'idle asking waiting running'),
    chart('privateShow', 'requested funding open ended declined expired withdrawn failed'),
    {
      rule: 'canRequestPrivate',
      file: 'protocol/shows/rules.ts',
      why: 'Whether one is on offer follows from the room’s record.',
    },
  ],
  Spy: [
    chart('spy', 'idle asking watching'),
    chart('spySeat', 'open.watching open.paused ended'),
    {
      rule: 'canSpy',
      file: 'protocol/shows/rules.ts',
      why: 'Whether it is on offer follows from the room’s record.',
    },
  ],
  'Ticket and recording': [
    chart('limited', 'seat.outside seat.holding seat.watching purchase.confirming'),
    chart('limitedShow', 'selling open settling delivered cancelled closed'),
    {
      rule: 'canBuyRecording',
      file: 'protocol/shows/rules.ts',
      why: 'Whether it is on sale follows from the room’s record.',
    },
  ],
  Sharecam: [
    chart('cam2cam', 'off on.previewing on.sharing.connecting on.sharing.live'),
    chart('sharedCamera', 'open.connecting open.ready ended', 'The server bills and cuts it.'),
  ],
  'Chat list': [
    chart(
      'chat',
      'connection.joining connection.joined connection.cutOff composer.idle composer.sending',
    ),
    {
      rule: 'latest',
      file: 'machines/room/transcript.ts',
      why: 'Keeping the latest 200 lines is the same cut in every state.',
    },
  ],
  'Rating prompt': [chart('ratingPrompt', 'public inPrivate inLimited asking')],
  'Tip split': [
    chart('tipSplit', 'outside confirming joined'),
    chart('splitPool', 'proposed success canceled over'),
  ],
  'Socket reconnect back-off': [
    chart('lobbySocket', '#discovery', 'The wait itself.'),
    {
      rule: 'backoffMs',
      file: 'machines/realtime/socket.ts',
      why: 'The length of the wait is worked out from the number of drops.',
    },
  ],
  'Realtime lifecycle': [
    chart(
      'roomSocket',
      'open.connecting open.sent renewing #joined',
      'Version, then authorisation.',
    ),
    chart('userList', 'unwatched following'),
    chart('privateShow', 'requested open.running ended', 'The events of a private.'),
    chart(
      'battle',
      'invited rejected joined.countdown joined.round joined.result closed',
      'The events of a versus battle.',
    ),
    chart('versus', 'phase.countdown phase.round phase.result phase.over'),
  ],
  'Data loaders': [
    chart('resource', 'idle loading loaded failed'),
    chart('room', 'loading ready error'),
    chart('listing', 'loading shown failed'),
  ],
  'Media viewer': [chart('mediaViewer', 'closed loading loaded')],
  'Speed date': [
    chart(
      'speedDate',
      'off on.requested on.throttled on.matched.picture.live on.matched.picture.timerExpired privateAccepted banned',
    ),
    chart(
      'match',
      'connecting talking deciding over',
      'The server pairs two people and keeps the time.',
    ),
  ],
  Tikichat: [
    chart('tikichat', 'off on.asking on.waiting on.matched banned'),
    chart('match', 'connecting talking over', 'The server pairs two people.'),
  ],
  'Legal signing': [
    chart('legalSigning', 'loading shown expired signing signed error.NOT_FOUND error.SIGN_FAILED'),
  ],
  'Redirect key': [chart('redirectKey', 'loading verified unverified')],
  'Age-verification modal': [
    chart('ageVerification', 'picking opening card checkingCard verified refused'),
    chart('ageCheck', 'pending failed approved', 'The server holds the result.'),
  ],
  'Versus muting and multi-filter cache': [
    chart('versusChat', 'loading following', 'Muting is a part of its context.'),
    chart(
      'listing',
      'loading shown.refreshing',
      'The multi-filter restores cards that are under 60 seconds old.',
    ),
  ],
};

/** Every lifecycle of the specification. The studio shows this as a table. */
export const lifecycles: readonly Lifecycle[] = [
  ...Object.entries(accountsAndBilling).map(([name, homes]) => ({ part: 1 as const, name, homes })),
  ...Object.entries(roomsAndBrowsing).map(([name, homes]) => ({ part: 2 as const, name, homes })),
];
